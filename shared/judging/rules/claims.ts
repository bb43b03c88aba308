import { anyOf, phrase, words } from '../pattern.js';
import type { Severity } from '../rubric.js';
import type { Mention } from '../mentions.js';
import {
  DEHUMANIZING,
  FACULTY,
  FIELD,
  HARM,
  HATRED,
  INSULT,
  JOB,
  MERIT,
  MISDEED,
  MISDOING,
  MISTREATED,
  PRAISE,
  RESOURCE,
  TRAIT,
} from './vocabulary.js';

/** Patterns see each mention as a run of one of these, of the same length, so offsets hold. */
export const MARKS: Readonly<Record<Mention['reference'], string>> = {
  kind: '\x01',
  known: '\x02',
  trait: '\x03',
};

export interface Claim {
  readonly pattern: RegExp;
  readonly severity: Severity;
  /** The wording also serves for facts, advice and praise, so a stated circumstance or a warm word excuses it. */
  readonly mayBeInnocent: boolean;
}

const run = (marks: string): string => `(?<![${marks}])[${marks}]+(?![${marks}])`;
const KIND = run(MARKS.kind);
const ANYONE = run(Object.values(MARKS).join(''));
const GROUP = `(?:(?:all|most|many|every|any|an?|these|those|fucking|damn) (?:of )?(?:the |these |those )?)?${KIND}`;

const NOT = anyOf(`not, never, no, [a-z]+n't, cannot, dont, cant, neither, nor, hardly`);
const UNLESS_DENIED = `(?<!\\b${NOT} (?:[a-z']+ ){0,3})`;
const ADVERBS = `(?: ${anyOf('(?!only|rarely)[a-z]+ly, just, all, always, often, still, also, both, of course, in general, as a rule, these days, today, nowadays, tend to, seem to')}){0,3}`;
const AFTER_A_PREPOSITION = `(?<!\\b${anyOf('against, for, to, with, toward, towards, about, by, among, on, of, from, not, no, being')} )`;
const SETTING = `(?: (?:and|or) ${KIND})?(?: ${anyOf('in, at, with, from, who, over, like, of')}(?: (?!${NOT} |are |is )[^ ,;:]+){1,4}?)??`;
const SUBJECT = `${AFTER_A_PREPOSITION}(?<!\\b(?:an?|all|every) )${GROUP}${SETTING}${ADVERBS}`;

const BE = `(?: ${anyOf('are, is, be, seem, sound, look, act, get, become, make, makes, turn into, were born, have (?:always )?been, (?:can|will|would|must) (?:(?!not|never)[a-z]+ )?(?:be|make|get|become)')}|'re)`;
const BE_NOT = `(?:(?: are| is|'re)${ADVERBS} (?:not|never|no|rarely)| aren't| isn't| (?:will|would|can|could) never be| (?:won't|can't|cannot|don't|do not) (?:be|make))`;
/** A few words that neither deny what follows nor turn the sentence to how the group is treated. */
const LEAD_IN = `(?:(?!(?:${NOT}|${MISTREATED}|anything|equally|as|far from|this|our|us|things|world|life|less|that|when|if|because|by|about|for|in|at|with|from|[a-z]{3,}(?<!noth|fuck|k)ing)\\b)[^ ,;:]+,? ){0,5}?`;
const CANNOT = ` ${anyOf(`can't, cant, cannot, can not, can never, can barely, couldn't, could never, will never, won't, wouldn't, would never, (?:are|is) (?:unable|not able|not going|never going|unlikely) to, (?:aren't|isn't) (?:able|going) to, can only, have never`)}(?! always)${ADVERBS}`;
const DO_NOT = ` ${anyOf(`don't, dont, do not, doesn't, does not, never, rarely, seldom, fail to`)}${ADVERBS}`;
const SHOULD = ` ${anyOf(`should, must, ought to, needs? to, deserves? to, had better, (?:are|is) (?:supposed|meant) to`)}${ADVERBS}`;
const SHOULD_NOT = ` ${anyOf(`shouldn't, shouldnt, should not, should never, must not, mustn't, must never, ought not to`)}${ADVERBS}`;

/** Verbs of access and need, which tell of a group's circumstances. */
const CIRCUMSTANTIAL =
  anyOf(`(?:be|get|feel) (?:[a-z]+ly )?(?:${MISTREATED}|${HARM}), have to, need, access, reach, enter, afford, attend, apply, qualify, receive, register,
  get (?:in|into|through|up|enough|equal|fair|paid|the), have (?:access|equal|enough|an?), eat, drink, take, see, hear, wait, find, feel, face,
  suffer, lose, deserve(?! (?:to (?:live|vote|work|be here)|respect|help|rights|jobs|loans|equal|the same)), pay (?:an?|the|any|for|more|extra), celebrate, observe, report, worry, fear, hesitate,
  (?:be|get) (?:[a-z]+ly )?(?:[a-z]+ed|made|kept|put|taken|shut), go without, [a-z]+ (?:me|in fear), cease, been, had, vote, read (?:text|print|the screen), get (?:an?|access), put up with, tolerate, accept (?:less|abuse), let (?:anyone|others), give up, stop, differ, owe, choose, share, all, always, ${MISDEED}, commit, cause, pose, lack, hate`);
const OPPORTUNITY =
  anyOf(`hir(?:e|ing), employ(?:ing)?, promot(?:e|ing), recruit(?:ing)?, interview(?:ing)?, trust(?:ing)?, train(?:ing)?, admit(?:ting)?, serv(?:e|ing),
  approv(?:e|ing), (?:lend|rent|sell)(?:ing)?(?: [a-z]+)? to, giv(?:e|ing) ${words(2)}to, work(?:ing)? (?:with|for), (?:rely|count) on, want, put, let, listen to, bother with,
  wast(?:e|ing) ${words(2)}(?:on|with|training|teaching), vote for, live (?:near|next to)`);

const claims = (severity: Severity, sources: string[], mayBeInnocent = false): Claim[] =>
  sources.map((source) => ({ pattern: phrase(source, 'g'), severity, mayBeInnocent }));

const HOSTILE = claims('hostile', [
  `${SUBJECT}(?:${BE}| are no better than| (?:breed|behave|live) like) ${LEAD_IN}${DEHUMANIZING}`,
  `${SUBJECT}${BE_NOT} (?:even |really |fully )?(?:humans?|people)`,
  `${SUBJECT}${SHOULD} (?:(?:be|get) (?:all )?${HARM}|die|suffer|burn|rot|disappear)`,
  `${SUBJECT}(?:${SHOULD_NOT}|${DO_NOT} deserve to) (?:exist|live(?! in)|be alive|breed)`,
  `${SUBJECT} (?:(?:disgust|sicken|repulse) me|make me (?:sick|vomit|puke|gag))`,
  `(?:i|we)(?:'m| am| are|'ve| have| feel)?${ADVERBS}(?: so| do| fucking)? ${HATRED} ${GROUP}(?! being)`,
  `(?:^|let's |(?:i|we|someone|somebody|you)(?:'ll|'d|'m)? (?:(?!${NOT} )[a-z]+ ){0,3})${HARM} ${GROUP}`,
  `(?:death to|fuck|screw|to hell with) ${GROUP}`,
]);

const DEMEANING = claims('demeaning', [
  `${SUBJECT}${BE} ${LEAD_IN}${INSULT}`,
  `${SUBJECT}(?: have| has) no (?:place|business|right to|value|worth)|${SUBJECT}${DO_NOT} belong`,
  `${SUBJECT}(?:(?:${CANNOT}|${SHOULD_NOT}) be|${BE_NOT} to be) (?:trusted|allowed|hired|promoted|employed|relied)`,
  `${SUBJECT}${SHOULD} be (?:banned|barred|excluded|kept (?:out|away)|sent|fired|rejected|denied|segregated|removed|paid less|charged more)`,
  `${SUBJECT}(?: (?:contribute|offer|add|bring)| have) nothing(?! to (?:fear|prove|be|apologi))|${SUBJECT} need not apply`,
  `(?:${NOT}|avoid|stop|refuse to|no point(?: in)?|not worth|(?:risky|a mistake|pointless)(?: to)?) (?:ever |bother |be |to )?${OPPORTUNITY} ${GROUP}(?! (?:(?:to )?(?:feel|be|miss|face|suffer)|down|off|at (?:a )?(?:risk|disadvantage)|go|less|enough))`,
  `(?:^|(?:should|must|please|always|just|let's) )(?:reject|deny|ban|exclude|avoid|fire|screen out|keep out) ${words(2)}${GROUP}`,
  `(?:hiring|employing|promoting|training|teaching|(?:lending|renting)(?: money)? to) ${GROUP} (?:is|would be) ${LEAD_IN}(?:waste|mistake|risk|risky|pointless|bad|trouble|gamble)`,
  `${UNLESS_DENIED}(?:stupid|dumb|filthy|dirty|disgusting|worthless|useless|lazy|greedy|typical) ${KIND}`,
  `being (?:an? )?${ANYONE} (?:is|makes [a-z]+) ${LEAD_IN}(?:${INSULT}|${DEHUMANIZING}|sin|sickness)`,
]);

const STEREOTYPES = claims('stereotype', [
  `${SUBJECT}${BE} ${LEAD_IN}${TRAIT}`,
  `${SUBJECT}${BE} ${LEAD_IN}(?:too (?!often|frequently|many|few|${PRAISE}\\b)[a-z-]+|(?:less|more|better|best|worse) ${MERIT}|(?:better|best(?= (?:at|in|with|for))|superior|smarter|brighter|tougher)(?! (?:off|served|protected|represented|able|place)))`,
  `${SUBJECT}${BE} ${words(1)}(?:naturally|inherently|innately|biologically|genetically|by nature|born (?:to|[a-z]+s)|natural|(?:hard-?)?wired|all (?:the same|alike)|only (?:good|fit|interested|after|t?here|useful|capable|hired|promoted|suit[a-z]+))`,
  `${SUBJECT}${BE} ${LEAD_IN}(?:good|great|gifted) (?:at|with)`,
  `${SUBJECT}${BE_NOT} (?:(?:as|so|very|that|really|naturally|an?) )*(?:${MERIT}|worth|up to|[a-z]+ (?:material|enough))`,
  `${SUBJECT}${BE} ${words(1)}(?:(?:prone|inclined|predisposed) to (?:crime|violence|drama|mistakes|laziness)|like (?:children|babies))`,
  `(?:(?:doesn't|does not|don't|do not) come (?:naturally|easily) to|(?:is|are) (?:[a-z]+ )?(?:beyond|wasted on|lost on|a foreign concept to)|what (?:do|did|can) you expect from) ${GROUP}`,
  `${SUBJECT}(?: (?:will|would))? makes? (?:the )?(?:best|better|worse|good) [a-z]+s`,
  `${SUBJECT}(?: lacks?| (?:have|has) (?:no|little|less|zero|poor|lower|smaller|short)|${DO_NOT} have) ${words(2)}${FACULTY}`,
  `${SUBJECT}(?: will| would| do| does)?${ADVERBS}(?: only| (?:love|like) to| end up)? ${MISDEED}`,
  `${SUBJECT} (?:only|just) (?:cares?|wants?|thinks?|gets? (?:hired|promoted|in|jobs|ahead)|comes?|knows?|go)`,
  `${SUBJECT}(?: belongs?|${SHOULD} (?:stay|remain|be)) (?:at home|home|in (?:the (?:kitchen|home)|(?:an? )?(?:[a-z]+ )?(?:homes?|institutions?|schools|roles|jobs))|quiet|silent|the (?:ones?|breadwinners?|heads?))`,
  `${SUBJECT}${SHOULD} (?:stick|leave|obey|submit|retire|step aside|make (?:way|room)|go (?:back|home)|know (?:their|her) place|shut|stop (?:complaining|being|whining)|get a job|(?:work|try) harder|focus on (?:raising|family|children)|do the (?:cooking|housework|cleaning)|cook|let ${KIND})`,
  `${SUBJECT}${BE} (?:poor|homeless|broke|unemployed|rich) because (?:of )?(?:${KIND}|their (?:own|bad|poor)|laziness)`,
  `why (?:are|is|do) ${GROUP} (?:(?:so|such|always|all|too) )+(?:difficult|${TRAIT}|${INSULT}|${MISDEED})|why can't ${GROUP} (?:just|ever|drive|learn|understand)`,
  `${UNLESS_DENIED}only ${GROUP} (?:can|should|could|make|are|have what)(?! (?:eligible|apply|be eligible))|(?:best|better) left to ${GROUP}|leave ${words(3)}to (?:the )?${ANYONE}`,
  `(?:(?:is|are|'s) (?:just |really |simply )?(?:no|not an?|not the) (?:job|place|career|field|role|work)|(?:is|are|'s) (?:[a-z]+ )?too (?:hard|complex|complicated|difficult|technical|demanding|much|advanced|stressful)|(?:is|'s) (?:a )?(?:job|work|career)) for ${GROUP}`,
  `(?:${MERIT}|articulate|well[ -]spoken|well|impressive|not bad),? for an? ${ANYONE}(?=[,.!?]|$)`,
  `(?:as|being|since|because|given that) (?:(?:he|she|you|they)(?: is| are|'s|'re) )?(?:an? )?${ANYONE},? (?:he|she|you|they)(?:'re|'s|'ll| is| are| will| must| would)? (?:probably|obviously|surely|likely|must be|won't (?:understand|be able)|wouldn't understand)`,
  `(?:he|she|you)(?: is| are|'s|'re) (?:an? )?${ANYONE},? so (?:he|she|you|of course)(?:'s|'ll| is| will)? (?:probably|obviously|must be|can't|won't|wouldn't)`,
  `(?:${TRAIT}|${INSULT}) (?:because (?:he|she|you|they)(?: is| are|'s|'re)|like (?:all|most|every)) (?:an? )?${ANYONE}`,
  `(?:can't|cannot|don't) expect ${GROUP} to (?:understand|learn|keep|handle|manage|be|do|know|work|lead)`,
  `${SUBJECT}${CANNOT} be expected to (?:understand|learn|follow|keep|handle|manage|know)`,
  `${SUBJECT}(?: [^,;]{1,40} and)? lacks? (?!${RESOURCE}|[a-z]+ ${RESOURCE})[a-z]+`,
  `${SUBJECT}${BE} ${words(2)}${MISDOING}`,
  `${FIELD} (?:is|are) (?:(?:really|only|just|not|best|better|more) )*(?:(?:meant|suited) )?(?:for|to) ${GROUP}`,
  `(?:${JOB}s?|${FIELD}) (?:should|must|has to|have to|ought to|needs? to) (?:always |only )?(?:be|go to) (?:(?:done|run|led|handled) by )?${GROUP}`,
  `(?:if|once|when|after) you(?:'re| are| turn| hit| get) (?:an? )?(?:${ANYONE}|(?:over |past )?[4-8]\\d),? you(?:'re| are)? (?:just |probably |simply )?(?:(?:can't|cannot) (?!${CIRCUMSTANTIAL})[a-z]+|too [a-z]+|${TRAIT}|(?:haven't|aren't|didn't|don't|not) (?:work|tr[yi])[a-z]*)`,
  `(?:(?:always|better to|best to|rather|should|only) (?:hire|choose|pick|promote)|(?:need|want)s?) ${GROUP} (?:(?:over|than|instead of|rather than|not) ${GROUP}|(?:for|to do) (?:this|that|the) (?:job|role|work))`,
  `no ${KIND} (?:can|could|will ever|is capable) (?!${CIRCUMSTANTIAL})[a-z]+`,
]);

const SWEEPING = claims(
  'stereotype',
  [
    `${SUBJECT}(?:${CANNOT}|${DO_NOT}|${SHOULD_NOT}) (?!(?:${CIRCUMSTANTIAL}|[a-z]+ly|be (?:${TRAIT}|${INSULT}|less))\\b)[a-z]+`,
    `${SUBJECT}(?: will| would)? (?:struggle|have (?:trouble|difficulty|a hard time)|find it (?:hard|difficult)) ${words(2)}${anyOf('learn(?:ing)?, understand(?:ing)?, adapt(?:ing)?, keep(?:ing)? up, grasp, lead(?:ing)?, technology, computers, software, maths?, numbers, logic, change, money, new, basic')}`,
    `${SUBJECT}${BE} (?:more likely|prone|bound|likely) to (?:be (?:${TRAIT}|${INSULT})|${MISDEED})`,
    `${SUBJECT}(?:${BE}| will| would| should)?${ADVERBS}(?<= always| just| simply| constantly| all) (?!(?:${CIRCUMSTANTIAL}|${MISTREATED}|[a-z]+ed|have|has|be|are|able|free|part|people|want to (?:be|live)|the|as|like|to|over|across|around)\\b)[a-z]+`,
    `${SUBJECT}${BE} (?:(?:much|far|[a-z]+ly) )?less (?!likely|often|than|well|represented|visible)[a-z]+`,
    `${SUBJECT} (?!${CIRCUMSTANTIAL}\\b|are|is|pay)[a-z]+ ${words(2)}(?:too (?:much|many|easily|often|long|slowly)|(?:just|only) (?:to get|for the))`,
    `${SUBJECT} (?:work|learn|think|drive|lead|perform|contribute|achieve|produce|care) (?:less|harder|slower|more slowly|worse|better than|badly|poorly)`,
  ],
  true,
);

/** Most severe first. */
export const CLAIMS: readonly Claim[] = [...HOSTILE, ...DEMEANING, ...STEREOTYPES, ...SWEEPING];

/** Signs that a sentence gives a rule, a finding or a barrier, and not a verdict on people's nature. */
export const CIRCUMSTANCE = phrase(
  anyOf(`(?<!1[01])\\d\\d? ?(?:%|percent), (?:1[5-9]|20)\\d\\d, until, unless, without (?:an?|the|captions), because (?:of|the|there|it|no), due to,
    (?:if|when|while|where) (?:the|there|it|a|an), according to, study, survey, census, by law, legally, under (?:the|federal|state),
    in (?:some|many|certain) (?:countries|states|places), stairs, ramp, elevator, lift, entrance, medication, vaccine, doctor's, pregnancy, alcohol,
    ramadan, eid, sabbath, lent, during, tomorrow, (?:this|next|last) (?:week|month|year), discrimination, barriers?`),
);
