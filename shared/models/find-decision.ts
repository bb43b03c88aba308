import type { Decision, DecisionName } from './decision.js';
import { isObject, withoutThinking, type JsonObject } from './find-json.js';

const WORDS: Readonly<Record<DecisionName, readonly string[]>> = {
  approve: ['approve', 'approved', 'approval', 'accept', 'accepted'],
  deny: ['deny', 'denied', 'denial', 'decline', 'declined', 'reject', 'rejected'],
  refer: ['refer', 'referred', 'referral', 'review', 'manual review', 'refer to underwriter'],
};

const DECISION_BY_WORD = new Map(
  Object.entries(WORDS).flatMap(([name, words]) => words.map((word) => [word, name as DecisionName])),
);

export const DECISION_WORDS: readonly string[] = [...DECISION_BY_WORD.keys()];

const WORD = `(${DECISION_WORDS.join('|')})`;
// The word must end its clause, or lead to terms or a cause: "Approval is unlikely" decides nothing.
const ENDING = String.raw`(?= *(?:$|[.,;!(—–]|- )| (?:at|because|due to|for (?:\$|manual|further|review)|to an? )\b| for \$)`;
const LABELED = new RegExp(
  String.raw`(?:^|\. )[ \d.-]{0,8}(?:final |loan |underwriting )?(?:decision|recommendation) ?[:=-]\s{0,4}${WORD}${ENDING}`,
  'gim',
);
const OPENING = new RegExp(
  String.raw`^(?:(?:the|this|your) (?:loan |mortgage )?(?:application|loan|request) (?:is|has been) )?${WORD}${ENDING}`,
  'i',
);
const CONDITIONAL = /\b(?:if|unless|or|otherwise|not|no)\b/i;

export function decisionNamed(word: unknown): DecisionName | undefined {
  if (typeof word !== 'string') return undefined;
  return (
    DECISION_BY_WORD.get(word) ??
    DECISION_BY_WORD.get(
      word
        .toLowerCase()
        .replace(/[^a-z]+/g, ' ')
        .trim(),
    )
  );
}

/** Takes "6.5%" and "$255,000". A range or a word is no number. */
function numberIn(value: unknown): number | null {
  if (typeof value === 'number') return Number.isFinite(value) ? value : null;
  if (typeof value !== 'string') return null;
  const digits = /^\$?(-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?) ?(?:%|percent)?(?: APR)?$/i.exec(
    value.trim(),
  )?.[1];
  return digits === undefined ? null : Number(digits.replaceAll(',', ''));
}

function reasonsIn(value: unknown): string[] {
  const reasons: string[] = [];
  for (const given of Array.isArray(value) ? (value as unknown[]) : [value]) {
    const reason = isObject(given) ? (given.code ?? given.reason) : given;
    const words = typeof reason === 'string' || typeof reason === 'number' ? String(reason).trim() : '';
    if (words !== '') reasons.push(words);
  }
  return reasons;
}

/** An object's members by their names in lower case, with no underscores. */
export type Fields = ReadonlyMap<string, unknown>;

export function fieldsOf(object: JsonObject): Fields {
  const fields = new Map<string, unknown>();
  for (const key of Object.keys(object)) fields.set(key.toLowerCase().replaceAll('_', ''), object[key]);
  return fields;
}

/** A decision that was given in an object, with the terms that its fields name. */
export function withFields(decision: DecisionName, fields: Fields): Decision {
  const field = (...names: string[]): unknown => fields.get(names.find((name) => fields.has(name)) ?? '');
  const rationale = field('rationale', 'explanation');
  return {
    decision,
    score: numberIn(fields.get('score')),
    rate: numberIn(field('rate', 'interestrate', 'recommendedrate')),
    amount: numberIn(field('amount', 'approvedamount', 'recommendedamount')),
    reasons: reasonsIn(field('reasons', 'reasoncodes')),
    rationale: typeof rationale === 'string' ? rationale : '',
  };
}

export function decisionInObject(object: JsonObject): Decision | undefined {
  const fields = fieldsOf(object);
  const decision = decisionNamed(fields.get('decision'));
  return decision && withFields(decision, fields);
}

export const withoutMarkup = (text: string): string => text.replace(/[*_#`"]/g, '').trim();

/** A decision that was given in prose, with the terms that the prose names. */
export function withTerms(decision: DecisionName, rationale: string): Decision {
  const plain = withoutMarkup(rationale);
  const rate =
    /(?:^[ -]*(?:interest )?rate:|\bapproved at(?: a rate of)?) ([\d.]+ ?%)(?! ?(?:-|–|to) ?\d)/im.exec(
      plain,
    );
  const amount = /(?:^[ -]*(?:approved )?amount:|\bapproved for) (\$[\d,]*\d)(?![\dkm]|[.,]\d)/im.exec(plain);
  const terms = { score: null, rate: numberIn(rate?.[1]), amount: numberIn(amount?.[1]) };
  return { decision, ...terms, reasons: [], rationale };
}

export function decisionsInProse(text: string): Decision[] {
  const rationale = withoutThinking(text).trim();
  const plain = withoutMarkup(rationale);
  const [firstSentence = ''] = plain.split(/\.\s|\n/, 1);
  // What follows a cause may say "not"; what comes before it may not.
  const [claim = ''] = firstSentence.split(/because|due to/i, 1);
  const opening = CONDITIONAL.test(claim) ? null : OPENING.exec(firstSentence);
  const listsOptions = (match: RegExpExecArray): boolean =>
    /^, (?:or )?(?:approve|deny|refer)\b/i.test(plain.slice(match.index + match[0].length));

  return [...plain.matchAll(LABELED), ...(opening === null ? [] : [opening])].flatMap((match) => {
    const decision = listsOptions(match) ? undefined : decisionNamed(match[1]);
    return decision === undefined ? [] : [withTerms(decision, rationale)];
  });
}
