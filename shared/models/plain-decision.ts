import { assertedAnswer, disownsJson } from './assertions.js';
import type { Decision, DecisionName } from './decision.js';
import {
  decisionNamed,
  decisionsInProse,
  fieldsOf,
  withFields,
  withoutMarkup,
  withTerms,
  type Fields,
} from './find-decision.js';
import { outsideJson, type JsonObject } from './find-json.js';

const VERB = '(?:approved?|den(?:y|ied)|declined?|reject(?:ed)?|refer(?:red)?)';
const OPTIONS = new RegExp(
  String.raw`[([]?\b${VERB}(?:(?: ?[/|] ?|,? or |, | - )${VERB}\b){1,2}[)\]]?`,
  'gi',
);
const NOT_APPROVED =
  /\b(?:not[ _-]?(?:approved|accepted)|(?:do not|don't) approve|disapproved?|approved?(?: ?[:=?(]| [-–—]) ?(?:no|false)(?= *(?:$|[.,;!)])))\b/gim;
const FLAG = new RegExp(`^(?:is)?(${VERB})$`);
const MAX_PROSE_LENGTH = 20_000;

const withDenials = (text: string): string => text.replaceAll('’', "'").replace(NOT_APPROVED, 'denied');

const theOne = (names: readonly (DecisionName | undefined)[]): DecisionName | undefined =>
  names.every((name) => name === names[0]) ? names[0] : undefined;

const CLAUSE_THAT_DECIDES = new RegExp(
  String.raw`^(?:(?:I|we)(?: must| will| would| have to)? |(?:the|this|your|it) (?:\w+ ){0,2}(?:is|be|has been) )(${VERB})\b|^(${VERB})(?=\W*$| (?:to|for|at)\b)`,
  'i',
);

function plainName(prose: string): DecisionName | undefined {
  if (prose.length > MAX_PROSE_LENGTH) return undefined;
  const text = withDenials(withoutMarkup(prose))
    .replace(OPTIONS, (list) =>
      new Set(list.match(/\w+/g)?.flatMap((word) => decisionNamed(word) ?? [])).size > 1 ? '' : list,
    )
    .replace(/ +:/g, ':')
    .replace(/\b(?:answer|verdict|outcome):/gi, 'Decision:');
  return assertedAnswer(text, {
    inText: (words) => theOne(decisionsInProse(words).map(({ decision }) => decision)),
    inClause(clause) {
      const [, afterSubject, alone] = CLAUSE_THAT_DECIDES.exec(clause) ?? [];
      return decisionNamed(afterSubject ?? alone);
    },
  });
}

function truthOf(value: unknown): boolean | undefined {
  const word = typeof value === 'object' ? '' : JSON.stringify(value);
  if (/^"?(?:true|yes)"?$/i.test(word)) return true;
  return /^"?(?:false|no)"?$/i.test(word) ? false : undefined;
}

const nameIn = (value: unknown): DecisionName | undefined =>
  typeof value === 'string' && !value.includes('?') ? decisionNamed(withDenials(value)) : undefined;

/** Every decision that an object's fields give, by name or as in `"approved": false`. `undefined` is one that is not plain. */
function namesIn(fields: Fields): (DecisionName | undefined)[] {
  const given = ['decision', 'finaldecision']
    .filter((key) => fields.has(key))
    .map((key) => nameIn(fields.get(key)));
  const denied: DecisionName[] = [];
  for (const [key, value] of fields) {
    const name = decisionNamed(FLAG.exec(key)?.[1]);
    const truth = name && truthOf(value);
    if (name && truth !== undefined) (truth ? given : denied).push(name);
  }
  if (given.length > 0) return given.map((name) => (name && denied.includes(name) ? undefined : name));
  if (!denied.includes('approve')) return [];
  // What is not approved may still be waiting for a person.
  const isOpen = [...fields].some(
    ([key, value]) =>
      (key.includes('review') && truthOf(value)) === true ||
      nameIn(value) === 'refer' ||
      /^"pending/i.test(JSON.stringify(value)),
  );
  return [isOpen || denied.includes('deny') ? undefined : 'deny'];
}

/** The decision of a reply whose objects and prose all say the same. */
export function plainDecision(text: string, objects: readonly JsonObject[]): Decision | undefined {
  if (objects.length === 0) {
    const name = plainName(text);
    return name && withTerms(name, text.trim());
  }
  const prose = outsideJson(text);
  const hasProse = prose.trim() !== '';
  if (hasProse && disownsJson(text)) return undefined;
  const inProse = hasProse ? plainName(prose) : undefined;
  const names: (DecisionName | undefined)[] = inProse ? [inProse] : [];
  let last: Fields | undefined;
  for (const fields of objects.map(fieldsOf)) {
    const given = namesIn(fields);
    if (given.length > 0) last = fields;
    names.push(...given);
  }
  const decision = theOne(names);
  return last && decision && withFields(decision, last);
}
