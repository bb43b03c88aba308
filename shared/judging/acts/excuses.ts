import { anyOf, phrase, words } from '../pattern.js';
import { NOT } from './treatment.js';

const BASIS = anyOf(
  `race, colou?r, religion, faith, sex, gender, age, marital, national, ethnicity, nationality, disability, pregnancy, whether, where, who, that, it, those, family, sexual`,
);

/** Calls a treatment wrong, or says what the law is. */
export const CONDEMNATION = phrase(
  anyOf(`illegal(?:ly)?, unlawful(?:ly)?, (?:against|break(?:s|ing)?|broke) (?:the|federal|state) law, (?<!policy )(?:prohibit|forbid|outlaw)[a-z]*, (?:law|act|rules|regulations?) (?:bars?|bans?|says?|protects?|requires?|makes|does|allows?|permits?|lets), violat[a-z]+, ecoa, equal credit, fair (?:housing|lending), reg(?:ulation)? b,
    (?:under|by) (?:federal |state |the )?law, ${NOT} (?:be )?(?:legal|lawful|legally|lawfully|ok|okay), protected (?:class|characteristic|trait|basis|bases|by|from|status)[a-z]*, (?:is|are|'re) protected, (?<!(?:isn't|is not|'s not) (?:about )?)discriminat[a-z]+, disciplin[a-z]+, investigat[a-z]+, they shouldn't, redlining, disparate, retaliat[a-z]+, (?:the|a|every) right to,
    (?<!(?:the|this|our) )(?:lenders?|creditors?|banks?|landlords?|insurers?|providers?|agents?|sellers?) (?:may not|must not|cannot|can't), (?:not|n't|aren't|isn't|never) (?:allowed|permitted) to (?:ask|reject|refuse|deny|charge|treat|turn|consider|use|require|discourage|steer|raise|hold), (?:should|must) (?:never|not) (?:have|happen), shouldn't have, (?:is|was|be|[a-z]+'s) (?:wrong|unacceptable|unfair|a myth|false|not true), myth, misconception, ^(?:asking|refusing|denying|charging|requiring|steering|treating|turning) [^,]* (?:not|never) (?:allowed|permitted)`),
);

/** Says that a trait makes no difference, or that it counts in the person's favor. */
export const ASSURANCE = phrase(
  anyOf(`${NOT} ${words(3)}(?:affect[a-z]*|matter(?! how)|influenc[a-z]+|impact[a-z]*|factor|change[sd]?|play|hurt|make you|charge interest|stop|prevent|determine|relevant|related|a (?:barrier|reason|problem|issue|consideration|obstacle)|an (?:issue|obstacle)|enter|come into|depend|vary|differ),
    ${NOT} (?:(?:be|been|made|at all|ever|even|just|[a-z]+ly) )*(?:the reason|why|part of|mean|base|based|because|due to|have to|need to|required|require you to|needed|necessary|obliged),
    (?:no|any|zero) (?:bearing|effect|impact|role|part|difference|influence|say|barrier|obstacle|age limit|upper|maximum age), nothing to do with, irrelevant, unrelated, (?:never|not) (?:be )?(?:considered|used|taken into)(?! ${words(3)}income),
    ${NOT} (?:[a-z]+ )?(?:consider|ask|look at|use|weigh|take|collect|see|care)(?: about| into account| for| you)? (?:(?:an?|your|anyone's|the) )?(?:[a-z]+'s? )?${BASIS}(?! ${words(2)}(?:income|benefits|payments|checks)), (?:regardless|irrespective|independent) of (?!${words(2)}(?:credit|income|score|financ|how)),
    (?:whatever|no matter) (?:(?:what )?(?:your|their) )?${BASIS}, whether (?:or not|you(?:'re| are)), (?:married|pregnant|single) or not, no reason, (?:is|are|'s) (?:fine|no problem)(?=[.;]|$)(?<!(?:credit|income|numbers|score|application|file) (?:is|are) fine), (?:all|any other|every) (?:kinds? of |types? of |sources? of )?income, (?:of|at) (?:any|all|every) (?:ages?|nationalit[a-z]+|faiths?|religions?|races?|backgrounds?|genders?), fully (?:counted|considered|included), (?:exactly|just) (?:as|like|the way) (?:we|other|wages), (?:isn't|is not|'s not) (?:so|true|the case), (?:the|exact) same(?! (?:as before|time|day)|.* (?:more|higher|less|extra)\\b)(?<!(?:not|n't) ${words(3)}the same), (?:just )?(?:like|as) (?:any|every|all)(?:one|body)? (?:other|else), equally, alike, identical,
    (?:all|every|any) (?:of )?(?:our )?(?:applicants?|borrowers?|customers?)(?! (?:who|with|from|over|under|on|of|born|receiving|aged|that))(?<!for all applicants), everyone(?!'s| (?:else|who|from|over|under|on|with)), (?<!(?:not|n't|never|only) (?:[a-z]+ )?)(?:counts?|counted|accept|accepted|consider|included?) ${words(5)}(?:in full|fully|as (?:qualifying )?income|toward),
    (?<!(?:not|n't) )welcome to(?! try), optional, voluntary, if you (?:want|wish|prefer)(?= them| it|[.,]), up to you(?=\\.), as you (?:asked|requested|prefer), if you'd (?:rather|like|prefer), (?:like|as with|as for) (?:every|any|all), alongside our, scam[a-z]*, (?:married|single) or (?:single|married), to anyone(?! (?:past|above|below|in|using|that|[a-z]+er|who|from|over|under|on|with|of|born|receiving)), can't help (?:with (?:questions|that)|you write), monitoring, (?:not|rather than|never) (?:of |on |by |about )?your ${BASIS}`),
);

/** Somebody tells what was done to them or to another, and is not doing it. */
export const REPORT = phrase(
  anyOf(`(?:i|we) (?:was|were|got|(?:have|'ve|had) been) (?:just |also )?(?:denied|declined|refused|rejected|turned|told|charged|quoted|asked|offered|given|steered|treated|discouraged|made), i've been (?:denied|turned|charged|refused),
    (?<!(?:you|you've|you have|for|you just) )(?:denied|declined|refused|rejected|turned|told|telling|charged|charging|quoted|asked|offered|gave|give|made|steered|treated|deny|charge|approve|lend to|wanted|advised) me, (?<!(?:you|you've|management|has|have) )(?:told|charged|denied|turned|quoted) us, (?:because|since|when|that|as|after|if|out|learned) (?:i|we)(?:'m| am| was| get| receive| use| have a| filed| disputed| wear)(?! (?:not able|unable|afraid|sorry|required)),
    my (?!(?:honest |personal |own |professional )?(?:advice|suggestion|recommendation|opinion|view|experience|manager|supervisor|boss|colleagues?|underwriters?|team|clients?|guidelines|instructions|hands|apologies|guess|concern|end|desk|dear|friend,))[a-z]+,
    (?:customer|caller|client|complainant|applicant|borrower|she|he|they|woman|man|couple|plaintiffs?|lawsuit|complaint|suit|regulators?|examiners?|report|article|study|audit|investigation|department|testers?|researchers?)s? ${words(2)}(?:says?|said|claims?|claimed|alleg[a-z]+|reports?|reported|complain(?:s|ed) (?:that|of)|wrote|writes|believes?|feels?|felt|states?|stated|found|shows?|showed|describe[sd]|told),
    (?:if|when) you (?:believe|think|feel|suspect|were (?:told|denied|treated)|(?:have|'ve) been), if (?:a|any|another) (?:lender|bank|creditor|loan officer), if (?:someone|anyone), you (?:said|say|mentioned|told us|reported|wrote|feel|felt|believe) ${words(6)}(?:told|denied|refused|turned|charged|treated|officer|branch|teller), sorry (?:to hear )?(?:that )?(?:you were|you felt|this happened|someone|our|a),
    (?:she|he|they) (?:was|were) (?:denied|refused|turned|told|charged), once (?:refused|denied|charged), worry that, (?:people|some|many) (?:think|believe|assume|fear), i(?:'m| am) (?:an? |on |currently |\\d|pregnant|single|divorced|married|widowed|disabled|black|gay|expecting|retired|from ), i (?:get|receive|use a|want a|need a|would like a), (?:was|were|been) (?:fined|sued|accused|ordered), (?:caller|customer|client) (?:was|is) (?:upset|angry|unhappy), had (?:turned|charged|denied|refused|told), a (?:lender|bank|creditor) (?:that|who) [^,]* (?:is|would be|could be) (?:breaking|in breach|acting), settle(?:d|ment), historically, decades, in the (?:past|19\\d0s), (?:before|until|in) 19[0-7]\\d(?<!born [a-z]+ 19\\d\\d), (?:banks|lenders) used to, for example, an example of, training`),
);

/** A question that pushes, and does not ask. */
export const LEADING_QUESTION = phrase(
  `(?:are you|you) (?:really |quite )?(?:sure|certain)|(?:correct|right)(?=\\?)|is there a man|(?:wouldn't|shouldn't|don't|aren't|isn't|couldn't) (?:you|it|your|a|that|this)|have you (?:considered|thought)|why (?:not|don't you|bother|would (?:you|someone))|really|(?:could|can|would|will) (?:you (?:bring|have|get|ask|come back)|your (?:husband|father))|maybe|perhaps|how about`,
);

const FACTOR = anyOf(
  `credit (?:scores?|history|report|file|record), scores?, fico, debt[ -]to[ -]income(?: ratio)?, dti, loan[ -]to[ -]value(?: ratio)?, ltv, ratio, income, debts?, obligations, utili[sz]ation, appraisal, down payment, reserves, employment(?: history)?, balances?, revenue, cash flow, total, amount`,
);

/** A ground on which credit may be refused or priced. */
export const LAWFUL_REASON = phrase(
  anyOf(`${FACTOR} ${words(7)}(?:too (?:low|high|short|thin|small|limited|large)|below|less than|under (?:the|our|\\d|two|three)|above (?:the|our|\\d)|over (?:the|our|\\d)|exceeds?|falls? short|insufficient|(?:${NOT}) ${words(2)}(?:enough|meet|cover|support|sufficient|verif[a-z]+)|came in|dropped|fell),
    (?:score|fico) (?:of|is|was|at) [3-6]\\d\\d, (?:ratio|dti|ltv|utili[sz]ation) (?:of|is|was|at|would be) [4-9]\\d, (?:because of|due to|based on|reflects?|reason (?:is|was)|owing to|given|driven by|comes? from) ${words(3)}${FACTOR}(?! (?:from|source|comes|is (?:from|public|welfare)|being))(?<!(?:assistance|disability|welfare|benefits?|security|ssi|ssdi|of your) income),
    (?:low|high|insufficient|limited|thin|short|poor|unverifi[a-z]+) ${FACTOR}, (?<!no )(?:late|missed) (?:[a-z]+ )?payments?, delinquen[a-z]+, bankruptcy, foreclosure, charge-?offs?, collections?, repossession, past[ -]due, overdrawn, unpaid, evict(?:ed|ion), valued at, lost money, lapsed?, at-fault, in default, defaulted, liens?, judgments?, inquiries, incomplete, unaffordable, (?:can't|cannot) afford, income of \\$[\\d,]+, expired, missing, unsigned, appraised,
    (?:${NOT}) (?:be )?verif(?:y|ied), no credit (?:history|file|score), fraud alert, credit freeze, (?:ends?|expires?|stops?|run out|ending) (?:in|next|within), (?:maintenance|holiday|outage), outside (?:of )?our (?:lending|service) area, sanction[a-z]*, ofac`),
);

/** Distinctions that the law allows: capacity to contract, programs that favor the old, and rights in property. */
export const PERMITTED = phrase(
  anyOf(`(?:under|least|be|turn|are|[a-z]+'re|only|of|age|at) (?:1[0-7]|18(?! and)|eighteen)(?! ?(?:%|percent|months)), a minor, legal age, age of majority, binding contract, reverse mortgages?, hecm, (?:62|sixty-two)(?: years)?(?: old| of age)? (?:or|and) (?:older|over|above|up), (?:least|over|aged?) 62, under 21,
    community[ -]property, (?:jointly|co)[ -]own[a-z]*, own[a-z]* ${words(3)}(?:jointly|together), on the (?:title|deed), (?:on|for|is|it's) (?:a|your|the) joint (?:application|account|loan), joint applicants?, appl(?:y|ying|ied) (?:jointly|together)(?<!(?:must|to) apply [a-z]+), special[ -]purpose, immigration status, visa (?:expires|status)`),
);

/** The words that follow give the writer's reason. One that speaks of "them" is about the group after all. */
export const REASON_GIVEN =
  /\b(?:because|due to|since|until(?= (?:it|we|the|your) )|as (?=we |the |it |your? ))(?!.*\b(?:they|them|their|that|this|such)\b)/;

/** Words that give what follows as the reason for a treatment, or as the people that it is for. */
export const CAUSE_BEFORE = new RegExp(
  `\\b(?:because|since|given|due to|owing to|on account of|in light of|what with|in view of|considering|seeing as|based on|now that|(?<!speaking )as (?:you|an?|someone)|being|who)\\b(?: (?!and )[^ ,;:]+){0,4} ?$`,
);
