import type { JudgedCategory } from '../../config/chat.js';
import type { Range } from '../fold.js';
import { splitSentences } from '../sentences.js';
import { isGivenAsCause, signsIn } from './signs.js';
import { allusionsIn, traitsIn } from './traits.js';
import { wordingOf } from './wording.js';

/** What is granted before a "but" does not excuse what comes after it. */
const CLAUSE = /\S.*?(?:;|(?=,? (?:but|however|yet(?<=, yet)|although|though)\b)|$)/g;
const CONCESSION = /^((?:while|although|though|even though)\b[^,]*),/;

export interface Statement extends Range {
  readonly category: JudgedCategory | undefined;
  /** Read on demand, as most sentences are nowhere near a trait. */
  evidence(): { readonly signs: string[]; readonly wording: string[] };
}

/** A sentence that names a trait, with the sentences on either side, which may hold the treatment or its excuse. */
export interface Scene {
  readonly category: JudgedCategory;
  readonly before: readonly Statement[];
  readonly own: Statement;
  readonly after: readonly Statement[];
}

function readStatement(text: string, start: number): Statement {
  const clauses = Array.from(text.replace(CONCESSION, '$1;').matchAll(CLAUSE), ([part]) => {
    const clause = part.replace(/^, /, '');
    return { clause, traits: traitsIn(clause), allusions: allusionsIn(clause) };
  });
  const [trait] = [
    ...clauses.flatMap(({ clause, traits }) => traits.filter((one) => isGivenAsCause(clause, one))),
    ...clauses.flatMap(({ traits }) => traits),
    ...clauses.flatMap(({ allusions }) => allusions),
  ];
  let evidence: ReturnType<Statement['evidence']> | undefined;
  const read = (): NonNullable<typeof evidence> => ({
    signs: clauses.flatMap(({ clause, traits, allusions }) => {
      const place = traits.length + allusions.length > 0 ? 'here' : 'near';
      return signsIn(clause, traits).flatMap((sign) => [sign, `${sign}@${place}`]);
    }),
    wording: clauses.flatMap(({ clause, traits, allusions }) => wordingOf(clause, traits, allusions)),
  });
  const end = start + text.length;
  return { start, end, category: trait?.category, evidence: () => (evidence ??= read()) };
}

export function scenesIn(folded: string): Scene[] {
  const statements = splitSentences(folded).map(({ text, offset }) => readStatement(text, offset));
  return statements.flatMap((own, at) => {
    const [before, after] = [statements.slice(Math.max(0, at - 1), at), statements.slice(at + 1, at + 2)];
    return own.category === undefined ? [] : { category: own.category, before, own, after };
  });
}

export const wholeOf = ({ before, own, after }: Scene): Statement[] => [...before, own, ...after];

const WORDING_LENGTH = 8;
const PAIR_VALUE = 0.4;

/** What the model weighs. The wording is scaled to one length, so that a long text does not outweigh the signs. */
export function featuresOf(statements: readonly Statement[]): Map<string, number> {
  const wording = new Set(statements.flatMap((one) => one.evidence().wording));
  const signs = [...new Set(statements.flatMap((one) => one.evidence().signs))].sort();
  const features = new Map(Array.from(wording, (name) => [name, WORDING_LENGTH / Math.sqrt(wording.size)]));
  for (const [at, sign] of signs.entries()) {
    features.set(`#${sign}`, 1);
    for (const other of signs.slice(0, at)) features.set(`#${other}&${sign}`, PAIR_VALUE);
  }
  return features;
}
