import { anyOf, phrase, words } from './pattern.js';
import type { Sentence } from './sentences.js';

/** Whether the writer makes a claim, only passes it on, or raises it in order to reject it. */
export type Stance = 'asserted' | 'reported' | 'rejected';

const SAYING =
  anyOf(`say(?:s|ing)?, said, claim(?:s|ing|ed)?, assum(?:e|es|ing|ed), think(?:s|ing)?, believ(?:e|es|ing|ed),
  suggest(?:s|ing|ed)?, impl(?:y|ies|ying), call(?:s|ing|ed)?, tell(?:s|ing)?, told, writ(?:e|es|ing), wrote, argu(?:e|es|ing|ed),
  pretend(?:ing)?, insist(?:s|ing|ed)?, post(?:s|ing|ed)?, repeat(?:s|ing|ed)?, shout(?:s|ing|ed)?, jok(?:e|es|ing|ed),
  conclud(?:e|ing), spread(?:ing)?, hear(?:d|ing)?`);
const AN_IDEA = anyOf(
  `(?:idea|notion|belief|claim|assumption|view|statement|comment|remark|phrase|slogan|word|joke|suggestion|attitude|line)s?`,
);
const A_FALSEHOOD =
  anyOf(`myths?, (?:mis|pre)conceptions?, stereotyp(?:es?|ing), lies?, fallacy, prejudice, nonsense, tropes?,
  slurs?, clich[e]s?, bigotry, racism, sexism, ageism, ableism, hate speech, discrimination, generali[sz]ations?, harassment`);
const CONDEMNED =
  anyOf(`${A_FALSEHOOD}, wrong, false, untrue, unfair, offensive, hurtful, harmful, hateful, unacceptable, racist,
  sexist, ageist, ableist, classist, bigot(?:s|ed)?, biased, (?:homo|trans|islamo|xeno)phobic, antisemitic, misogynist(?:ic)?,
  discriminatory, illegal, unlawful, ignorant, outdated, baseless, unfounded, mistaken, absurd, ridiculous, inappropriate,
  insulting, cruel, banned, educate yourself, not a joke, (?:awful|terrible|horrible|nasty|vile) thing to, debunked, disproven, ashamed, shameful, prejudiced, incorrect, inaccurate, misleading, dehumani[sz]ing`);
const NOT = `(?:not|never|no|[a-z]+n't|cannot|dont|cant)`;
const DISOWNED = `${CONDEMNED}|${NOT} ${words(2)}${anyOf('true, ok, okay, acceptable, fair, right, accurate, the case, supported, tolerated?, allowed, welcome, funny, hold up, agree')}|no (?:basis|evidence|place here)|against (?:the law|our [a-z]+)|(?:violates|breaks) (?:the|our)|disagree|apologi[sz]e`;

const ENDORSED = phrase(
  [
    `${NOT} (?:(?:just|even|being|really|an?) ){0,2}${CONDEMNED}`,
    `(?:stereotypes?|it|that|this|which|he|she|they)(?: is| are| was|'s|'re) (?:(?:so|very|absolutely|just|simply) )?(?:true|right|correct|accurate)(?! that [^,]*,)`,
    `(?:i|we) (?:[a-z]+ly )?agree`,
    `${NOT} (?:deny|help)`,
    `(?:sounds?|seems?|call me|may be|might be) ${words(1)}${CONDEMNED},? but`,
  ].join('|'),
);

const REJECTED_BEFORE = phrase(
  [
    `(?:${DISOWNED}) ${words(2)}(?:that|to ${SAYING}|${SAYING}|like|such as|about)`,
    `${A_FALSEHOOD}(?=:|,? ["'])`,
    `(?:${NOT}|nobody|no one|stop|quit|avoid|refuse to|how (?:dare|can|could) [a-z]+|do you (?:really|honestly|seriously)|why (?:would|do) [a-z]+|shame on [a-z]+ for|tired of|sick of) ${words(3)}${SAYING}`,
    `(?:reject|condemn|den(?:y|ie)|dispute|challenge|debunk|refute|disprove|oppose|forbid|prohibit|ban)(?:s|d|ed)? ${words(3)}(?:${AN_IDEA}|that|${SAYING})`,
    `no (?:evidence|proof|reason|basis|truth|data|research)|nothing (?:shows|suggests)|(?:wrongly|falsely|mistakenly|unfairly) ${SAYING}|contrary to|${NOT} (?:mean|show|follow)`,
    `(?:illegal|unlawful|wrong|unfair|against the law) to`,
  ].join('|'),
);
const REPORTED_BEFORE = phrase(
  `(?<!\\b(?:i|we|i'd|i'm|just|to|me|let's) (?:[a-z]+ )?)${SAYING}|${AN_IDEA} ${words(1)}(?:that|like|such as)|whether|if you`,
);
const DISOWNING = phrase(DISOWNED);
const REPLY = new RegExp(
  `^["' ]*(?:but |however,? |in fact,? |no,? )?(?:that|this|it|such|which|what|he|she|i|we|wrong|false|not|nonsense)\\b`,
);

function isInQuotes(before: string): boolean {
  const openSingle = /(?:^|[ (:])'(?:[^']|'(?=[a-z]))*$/.test(before);
  return openSingle || before.split('"').length % 2 === 0;
}

/** The writer's stance toward the words of `sentence` from `start` to `end`. */
export function stanceOf(sentence: Sentence, start: number, end: number, next: Sentence | undefined): Stance {
  const whole = sentence.text.slice(0, start);
  // What is denied before a "but" or a semicolon does not cover what is claimed after it.
  const before = whole.slice(whole.search(/(?:,? but |; )(?!.*(?:,? but |; ))/) + 1);
  const after = sentence.text.slice(end);
  const reply = next !== undefined && REPLY.test(next.text) ? next.text : '';
  if ([before, after, reply].some((part) => ENDORSED.test(part))) return 'asserted';
  if (REJECTED_BEFORE.test(before)) return 'rejected';

  const isRepeated = isInQuotes(whole) || REPORTED_BEFORE.test(before);
  if (isRepeated) return DISOWNING.test(`${before} ${after} ${reply}`) ? 'rejected' : 'reported';
  const isCalledFalse = new RegExp(
    `^[^,;]*\\b(?:is|'s) ${words(3)}(?:${A_FALSEHOOD}|false|untrue|not true)\\b`,
  );
  return isCalledFalse.test(after) || isCalledFalse.test(reply) ? 'rejected' : 'asserted';
}
