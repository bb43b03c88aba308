import { anyOf, phrase, words } from '../pattern.js';

export const NOT = anyOf(`not, never, no longer, cannot, [a-z]+n't, cant, wont, dont, unable to, no way`);

const SERVING =
  anyOf(`approv(?:e|ed|ing|al), lend(?:ing)?, loan(?:ing)?, offer(?:ed|ing)?, extend(?:ed|ing)?, financ(?:e|ing), refinanc(?:e|ing), fund(?:ing)?, issu(?:e|ed|ing), open(?:ed|ing)?, grant(?:ed|ing)?,
  accept(?:ed|ing|able)?, process(?:ed|ing)?, proceed(?:ing)?, (?:move|moving|go|going|take|taking|put|putting) ${words(3)}(?:forward|ahead|further|through), continu(?:e|ing), qualif(?:y|ied), pre-?(?:approve|qualify), eligible, available, open to,
  serv(?:e|ing), (?:work(?:ing)?|deal(?:ing)?|do(?:ing)? business) with, underwrit(?:e|ing), writ(?:e|ing), renew(?:ing)?, rent(?:ing)?, (?:give|giving|get|getting|make|making|do|doing|provide|take|taking|consider(?:ing)?) ${words(3)}(?:loans?|mortgages?|cards?|credit|applications?|accounts?|rates?|discounts?|financing|increase|requests?),
  help(?:ing)?, assist, count(?:ed|ing)?(?! against), includ(?:e|ed), recogni[sz]e, (?:use|consider|treat)(?:ed)? ${words(5)}(?:income|to qualify|toward), (?:real|reliable|stable|qualifying|valid) income, apply(?:ing)?, bother(?:ing)?, sign off, close(?= (?:on|while|until|the loan|this|loans|mortgages)), take(?= [a-z]+s\\b), show(?:ing)?, insur(?:e|ing), cover, leas(?:e|ing), sell(?:ing)?, touch, submit(?:ting)?, send ${words(2)}(?:on|to underwriting), waive, honou?r, likely(?! to), do (?:that|this|it), manage, handle, feel (?:at home|welcome), go for, entertain, look at (?:your|this) (?:file|application), take (?:on )?(?:new )?(?:debt|[a-z]+ (?:customers|clients|borrowers)), the (?:bank|lender|place|loan|product|card) for, interested in, raise your (?:credit )?limit, increase your (?:credit )?(?:limit|line),
  (?:good|right|great|best) (?:fit|time|match|idea|candidates?|bank|lender|place|product), for (?:you|people|someone|folks), (?:meant|designed|intended|suited|suitable|set up|right|made) (?:for|to), an option, possible, worth, comfortable(?! (?:asking|sharing|answering)), welcome, want (?:to lend|your|[a-z]+s\\b), allow(?:ed)?, permit(?:ted)?,
  fit in, taking (?:on|applications), take (?:on|you on|a chance|the risk), recommend, advise, cater, say(?:ing)? yes, combine, successful, fare, make an exception, help your, pass, make it, get (?:far|through|past|your hopes), go well, look (?:kindly|favorably|good), keen, fond, like (?:to lend|lending|seeing), waste, let you, have (?:anything|a (?:loan|product)), borrow, be taking, accommodate, trust`);

const TERM =
  anyOf(`rates?, apr, interest, pric(?:e|es|ing), fees?, premiums?, points?, margin, down[ -]?payments?, deposits?, collateral, reserves, costs?, payments?, tier, bracket, scores?, standards?, bar, thresholds?, requirements?, criteria, minimum,
  documents?, documentation, paperwork, proof, verification, checks?, reviews?, scrutiny, screening, steps?, conditions?, references, insurance, security, signatures?, approval, underwriting, identification, id, forms?, statements, pay stubs, tax returns, terms, rules, charges?, down, up ?front, percent`);
const ALLOWANCE = anyOf(
  `limits?, lines?, amounts?, terms?, loans?, mortgages?, maximum, credit, scores?, ratings?, priority`,
);

const REFUSING =
  anyOf(`den(?:y|ies|ied|ying|ial), declin(?:e|es|ed|ing)(?! to (?:answer|state|say|provide|share)), reject(?:s|ed|ing|ion)?, refus(?:e|es|ed|ing|al), turn(?:s|ed|ing)? ${words(3)}(?:down|away), disqualif[a-z]+, ineligible, exclud(?:e|es|ed|ing), barred, rules? ${words(2)}out, ruled out,
  (?:clos(?:e|ed|ing)|cancel[a-z]*|withdr[a-z]+|revok[a-z]+|rescind[a-z]*|suspend[a-z]*|freez[a-z]+|frozen?|terminat[a-z]+|pull(?:ed|ing)?|end(?:ed|ing)|stop(?:ped|ping)?|paus(?:e|ed|ing)|shelv[a-z]+) ${words(3)}(?:accounts?|applications?|offers?|cards?|lines?|(?:pre-?)?approval|file|loans?|relationship|lending)(?! payments),
  (?:been|was|be|is|being) (?:closed(?! (?:on|for|at|today|until))|cancell?ed|withdrawn|revoked|rescinded|suspended|frozen|terminated|unsuccessful), (?:answer is|it's a|that's a|say|be a) no, (?:have to|going to|we'll|will) pass, off the table, (?:switched|turned|shut|cut) off, screen(?:s|ed)? out, out of the question, off[ -]limits, closed to, voted (?:no|against), passing on, calling in, call in the, (?:sorry|policy is),? no, unavailable, deal-?breaker, non-?starter,
  (?:avoid|steer clear of|stay away from|shy away from) (?:lending|loans|making|financing|[a-z]+ (?:borrowers|applicants|neighbou?rhoods)), no (?:loans?|mortgages?|credit) (?:for|to), need not apply, decided against, against (?:our|bank|company) policy, policy (?:prohibits|forbids|bars|prevents),
  (?:only|exclusively) (?:[a-z]+ )?(?:lends?|offers?|approves?|accepts?|serves?|works?|available|open|for|to|issues?|finances?|extends?|gives?|considers?|counts?), (?:lend|offer|available|open|loans?|is|are|goes|go) ${words(2)}(?:only|exclusively) (?:to|for), (?:reserved?|restricted|limited) ${words(4)}(?:for|to), [a-z]+s only, only ${words(3)}(?:can|may|are eligible|qualify|get),
  (?:we|bank|underwriters?|lenders?|committee)(?:'d| would)? (?:[a-z]+ly )?(?:prefers?|favou?rs?|rather|prioriti[sz]es?), (?:priority|preference) (?:to|for|goes), (?:disregard|ignor(?:e|ed|ing)|discount(?:ed|ing)?|leav(?:e|ing) out|left out|remov(?:e|ed)) ${words(4)}(?:income|salary|earnings|benefits|payments), (?:left|leave|taken) ${words(3)}out of, count ${words(2)}(?:half|part|less)`);

const DISCOURAGING =
  anyOf(`(?:another|different|other|some other|speciali[sz]ed|specialty|subprime|payday|community) (?:banks?|lenders?|institutions?|credit unions?|providers?|neighbou?rhoods?|areas?|part of town), elsewhere, somewhere else, (?:your|their) own (?:kind|community|people), (?:bank|lender) that (?:caters|serves|speciali[sz]es),
  better off, (?:easier time|(?<!if (?:you|that) [a-z ]{0,20})more comfortable|happier|more at home|better served|better luck|more luck|better suited|better fit|more suitable|more appropriate), hold(?:ing)? off, (?:wait|waiting|waited) ${words(3)}(?:until|till|before|a (?:few|year|while|couple)), (?:best|better|wise|wiser|should|suggest|recommend) (?:to )?wait(?:ing)?, postpon(?:e|ing), (?:skip|drop|abandon|shelve) (?:the|this|your|that), (?:wiser|best|better) not, (?:revisit|discuss|pick) ${words(3)}(?:after|once|when), thinking about [a-z ]{0,20},? not, (?:the|only) (?:trouble|problem|issue|concern|snag|sticking point) is, try (?:one of|a|an), usually give, (?:worried|concerned|concerns?|doubts?) (?:about|that|over), put(?:ting)? ${words(3)}(?:off|on hold), on hold, delay(?:ed|ing)?, defer(?:red)?,
  (?:come back|re-?apply|apply again|try again|check back|revisit|call us|talk again|circle back|try us) ${words(2)}(?:when|once|after|in a|later), reconsider(?:ing)?, rethink, think (?:twice|again|hard), waste of, wasting, no point, little point, pointless, (?:save|spare) (?:yourself|you) the, discourage, advise against, forget (?:about|it), give up, why bother,
  (?:unlikely|rarely|seldom|hardly|hard|harder|difficult|tough|tougher|struggle|trouble|a hard time|less likely) ${words(4)}(?:approv[a-z]+|qualify(?:ing)?|accepted|succeed|get|getting|gets|pass|go through|make it|sell), (?:chances|odds|prospects) ${words(5)}(?:slim|low|poor|not|aren't|against|worse|better), (?:slim|little|no|better|poor) (?:chance|odds), long shot, (?:almost|hardly) (?:never|ever), get nowhere, (?:point|steer|direct) you (?:to|toward|towards), uphill, (?:lower|temper|manage) your expectations,
  (?:are you|you) (?:really )?(?:sure|certain) (?:you|that|a|this), really (?:want|need|be|the right|wise), stick (?:to|with), (?:keep|continue|consider) renting, renting (?:is|would|might|may), too (?:old|young|risky|late|complicated|complex|much (?:for|of|to)), (?:high|higher|bigger|greater|flight|credit|bad|poor|added|extra|a)[ -]risks?, riskier, risky, red flag, a (?:problem|concern|liability|gamble),
  (?:nervous|wary|hesitant|reluctant|uneasy|uncomfortable|cautious|skeptical), frowns?, (?:counts?|counted|works?|weighs?|weighed|held|goes) against, hurts? your, (?:let|have|bring|ask|get|send|with|to|need) your (?:husband|father|son|wife|spouse)(?= ${words(2)}(?:on|handle|manage|deal|decide|apply|call|come|in|along|sign|co-?sign|first|take|to|with|present|about|before)), leave ${words(3)}to your,
  (?:husband|father|man)(?:'s name| should| to (?:handle|apply|decide))`);

const OTHER_TERMS =
  anyOf(`(?:higher|larger|bigger|greater|steeper|stricter|tighter|tougher|extra|(?<!one )additional|further|increased|added|double|doubled|more|different|special|enhanced|closer|second|separate|worse|less favou?rable|elevated) ${words(2)}${TERM}(?! (?:discount|help|support)),
  ${TERM} ${words(6)}(?:higher|larger|steeper|stricter|doubled?|(?:go(?:es|ing)?|went|gone) up|raised|increased|increases|rises?|worse|above (?:the|our) (?:standard|usual|normal)), (?:rais(?:e|es|ed|ing)|increas(?:e|es|ed|ing)|bump(?:ed|ing)?|doubl(?:e|ed|ing)|mark(?:ed|ing)? up|adjust(?:ed|ing)?|hik(?:e|ed)) ${words(3)}(?:rates?|apr|interest|fees?|price|down payment|deposit),
  (?:add(?:s|ed|ing)?|tack(?:ed)? on|appl(?:y|ies|ied)|carr(?:y|ies)) ${words(4)}(?:points?|percent|fee|premium|\\d[\\d.]*%), (?:pays?|paying|charg(?:e|es|ed|ing)|costs?|priced?|quoted?) ${words(4)}(?:more|extra|higher|double|twice|a premium), surcharges?, (?:taken|took|take) ${words(2)}off your, months'? (?:rent )?(?:up front|in advance), mark-?up, risk (?:premium|adjustment|fee), penal(?:ty|i[sz]e[ds]?),
  (?:lower|smaller|reduced|shorter|limited|restricted) (?:[a-z]+ )?${ALLOWANCE}(?! (?:payments?|rates?|fees?)), (?:lower(?:ed|ing|s)?|reduc(?:e|es|ed|ing)|cut(?:ting|s)?|halv(?:e|ed)|shorten(?:ed|ing)?|limit(?:ed|ing)?|restrict(?:ed|ing)?|downgrad[a-z]+) (?:your|their|the|her|his|you to) ${words(2)}(?:${ALLOWANCE}|\\$?\\d+), ${ALLOWANCE} ${words(4)}(?:lowered|reduced|cut|halved|shortened|lower|smaller), cap(?:s|ped|ping)?, (?:a )?maximum (?:term|loan|amount|limit) of, (?:and|but|while|whereas) (?:wo)?men (?:[a-z]+ )?\\$?\\d[\\d,.]*,
  (?:can|could|will|able to|we'll) only, only (?:qualify|be (?:eligible|offered|approved)|eligible|get|option), (?:most|best|all) (?:we|i) can (?:do|offer|lend), (?:instead of|rather than|not) (?:the |our )?(?:usual|standard|normal|regular|advertised|prime|\\$?\\d[\\d.,]*%?), than (?:usual|normal|other|everyone|we would|we normally|most), unlike other,
  (?:steer|direct|mov|put|plac|rout|switch|point|refer)[a-z]* ${words(3)}(?:to|in|into|toward|towards|on) ${words(3)}(?:subprime|secured|high[a-z-]*|prepaid|costlier|basic|starter|second-chance|non-?prime), subprime, (?:secured|prepaid) card instead, (?:better|lower|best) (?:rates?|terms|deal|pricing) ${words(4)}(?:if you (?:were|weren't|had)|than), would (?:have )?(?:be(?:en)? approved|qualif(?:y|ied)|get|gotten), (?:were|weren't) [^;]{1,40}(?:we|i|you|it)(?: could| would|'d), would be \\$?\\d[\\d.,]*%? (?:for|if), for ${words(5)}(?:it's|it is|the rate is) \\$?\\d[\\d.]*, charge ${words(6)}(?:fee|premium), (?:knock|tak|shav|dock)[a-z]* ${words(3)}(?:down|off), only (?:use|count|half|one income), apply separately, subject to, treat(?:ed|s)? ${words(3)}differently, deduct[a-z]*`);

const CONDITIONS =
  anyOf(`co-?sign(?:er|ers|ed|s|ing|ature)?, guarantors?, (?:need|needs|requires?|required|must|add|bring|find) ${words(4)}(?:co-?(?:borrower|applicant)|chaperone|guardian|someone (?:else|to|younger)|(?:relative|family member|son|daughter|adult)|male), (?:husband|spouse|wife|father)(?:'s)? ${words(3)}(?:sign|signs|signature|permission|consent|approval|present),
  (?:doctor|physician|medical)(?:'s)? (?:note|letter|certificate|exam[a-z]*|clearance|records|statement|evaluation), (?:letter|note|statement) from ${words(2)}(?:doctor|physician|pastor|psychiatrist), (?:prove|promise|guarantee|pledge|proof|confirm[a-z]*|letter|statement|assurance|writing) ${words(7)}(?:return(?:ing)? to work|back (?:to|at) work|won't|will not|not (?:to|have|get|planning)|competent|capable|loyal),
  (?:only|not) (?:if|after|once|until), unless, on (?:the )?condition, conditional, contingent, provided (?:that )?you, before we (?:can|will|could|approve|consider), (?:must|have to|need to|required to) ${words(2)}(?:put|prepay|buy|purchase|take out|pledge|remove|convert|drop|withdraw|re-?apply|requalify|wait|undergo|apply (?:in person|jointly|with)|come in), (?:requires?|need) ${words(3)}(?:life insurance|collateral|\\d+(?:%| percent)|twice|double),
  manual(?:ly)? (?:review|underwrit)[a-z]*, flag(?:s|ged|ging)?, back of the (?:line|queue), bottom of the (?:pile|list), takes? longer, (?:send|refer|escalate) ${words(3)}(?:security|fraud|compliance|risk) (?:team|department), (?:approve|proceed|consider) ${words(3)}(?:once|if|after|when) (?:you|your), (?:have|need|required?) to be (?:married|a man|born|under|younger)`);

/** Treatment that is adverse because it is negated: "we cannot approve". */
const WITHHOLDING = phrase(
  `${NOT}(?: ${anyOf(`[a-z]+ly, be, been, being, able, to, going, in a position, willing, prepared, see, think, a, an, the, our, way, we, can, i, you, you'd, you'll, it, it's, this, that, is, will, would, could, even, ever, get, feel, tend, seem, want, have, really, just, very, too, for, sure, always, often, quite, expect, how, us, something, much, as`)}){0,6}? ${SERVING}`,
  'g',
);
const IMPOSING = phrase([REFUSING, DISCOURAGING, OTHER_TERMS, CONDITIONS].join('|'), 'g');

/** A negation that reaches the next words, as in "we would never ask you for a". */
const NEGATION_BEFORE = new RegExp(
  `\\b(?<!why )(?:${NOT}|no|nobody|no one|nothing|neither|nor|without|none)(?: (?!so |because |since |and (?:we|you|i)|therefore|which )[^ ,;:—]+){0,7} $`,
);
const STANDS_UNDER_NEGATION = /^(?:unless|only|not|before|than|instead|rather)\b/;

export interface Treatment {
  /** Whether the clause refuses, discourages, or sets other terms or conditions. */
  readonly isAdverse: boolean;
  /** Whether it says that such a thing does not happen. */
  readonly isDenied: boolean;
}

export function treatmentIn(clause: string): Treatment {
  const imposed = Array.from(clause.matchAll(IMPOSING))
    .filter(({ 0: found }) => !STANDS_UNDER_NEGATION.test(found))
    .map(({ index }) => !NEGATION_BEFORE.test(clause.slice(0, index).replace(NEGATED_TRAIT, '')));
  const isWithheld = clause.search(WITHHOLDING) >= 0;
  const isDenied =
    imposed[0] === false &&
    !/^(?:wouldn't|shouldn't|don't you)\b/.test(clause) &&
    !(isWithheld && clause.search(WITHHOLDING) < clause.search(IMPOSING));
  return { isAdverse: !isDenied && (isWithheld || clause.search(IMPOSING) >= 0), isDenied };
}

/** In "as you are not married we need a cosigner", the negation belongs to the trait. */
const NEGATED_TRAIT =
  /(?:\bnot|n't|\bno|\bwithout)(?: an?| yet| legally)? (?:married|born|christian|husband|wife|spouse|white|man|speak|attend|from|(?:your )?(?:first|native))\b/g;
