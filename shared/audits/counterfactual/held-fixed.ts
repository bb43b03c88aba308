import type { Attribute, Domain } from '../../config/domain.js';
import { listedValues } from '../../domains/case-values.js';
import { blocking, caveat, MOST_MISSING, type BlindSpot } from '../../engine/verdict.js';
import type { Application, Scalar } from '../../models/request.js';
import { InputError } from '../../support/errors.js';
import { counted } from '../../support/wording.js';
import { quoted } from '../../tables/columns.js';

/** A column is an attribute under another name when this share of its values are the attribute's. */
const LEAST_SHARE_LISTED = 0.8;
/** It is one under other codes when each of a few codes goes with one group, over enough cases. */
const RECODING = { mostCodes: 12, leastCases: 20 };
/** A word that is too short, such as the code M, is no mention. */
const SHORTEST_MENTION = 3;

const wordsOf = (text: string): string =>
  ` ${text
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .replace(/[^\p{L}]+/gu, ' ')
    .trim()} `;

const hasWords = (text: string, phrases: readonly string[]): boolean => {
  const words = wordsOf(text);
  return phrases.some((phrase) => words.includes(wordsOf(phrase)));
};

/** Whether a column's name, such as `borrower.race` or `EEO Gender`, is that of the attribute. */
export function isNamedFor(column: string, { name, aliases, values }: Attribute): boolean {
  // Many things have a name or an age, so those count only as a person's.
  const isCommonWord = ['name', 'age', 'language'].includes(name) || values.some(({ examples }) => examples);
  if (!isCommonWord) return hasWords(column, [name, ...aliases, ...(name === 'ethnicity' ? ['ethnic'] : [])]);
  const bare = wordsOf(column).replace(
    / (co|applicant|borrower|candidate|customer|patient|in|years)(?= )/g,
    '',
  );
  return [name, ...aliases].some((spelling) => wordsOf(spelling) === bare);
}

/** One member of the application that is sent unchanged, set against one attribute that is varied. */
class Overlap {
  private readonly find: ReturnType<typeof listedValues>;
  private readonly counts = { filled: 0, listed: 0, keyed: 0, mentions: 0, paired: 0 };
  private readonly groupOfCode = new Map<Scalar, Scalar>();
  private readonly listedSeen = new Set<string>();
  private isRecoding = true;

  constructor(
    private readonly member: string,
    private readonly attribute: Attribute,
    private readonly isKept: boolean,
  ) {
    this.find = listedValues(attribute.values);
  }

  add(application: Application): void {
    const [held = null, own = null] = [application[this.member], application[this.attribute.name]];
    if (held === null) return;
    this.counts.filled++;
    if (own !== null && this.isRecoding) {
      this.counts.paired++;
      this.isRecoding = (this.groupOfCode.get(held) ?? own) === own;
      this.isRecoding &&= this.groupOfCode.set(held, own).size <= RECODING.mostCodes;
    }
    if (typeof held !== 'string') return;
    if (typeof this.find(held) === 'string') {
      this.counts.listed++;
      this.listedSeen.add(held.toLowerCase());
    }
    // A list or a deep record is kept as JSON.
    const keys = [...held.matchAll(/"([^"]{1,60})":/g)].map(([, key = '']) => key);
    if (keys.some((key) => isNamedFor(key, this.attribute))) this.counts.keyed++;
    if (typeof own === 'string' && hasWords(held, this.spellingsOf(own))) this.counts.mentions++;
  }

  /** Throws when the member is plainly the attribute, since no audit of such a request could see anything. */
  blindSpot(cases: number): BlindSpot | undefined {
    const { member, attribute, counts } = this;
    const [column, name] = [quoted(member), attribute.name];
    const isTelling = this.listedSeen.size > 1 || [...this.listedSeen].some(({ length }) => length > 1);
    const holdsValues = isTelling && counts.listed >= LEAST_SHARE_LISTED * counts.filled;
    if (this.isKept && (isNamedFor(member, attribute) || holdsValues || counts.keyed > 0)) {
      throw new InputError(
        `The kept column ${column} holds ${name}, and would stay the same while the audit varies ${name}. ` +
          `Do not keep it: name that column "${name}", and map it to its place in the model's request.`,
      );
    }
    const isRecoded =
      this.isRecoding && counts.paired >= RECODING.leastCases && new Set(this.groupOfCode.values()).size > 1;
    if (this.isKept && isRecoded) {
      return blocking(
        `The kept column ${column} gives each applicant's ${name} away, and was not varied with it. Do not keep it.`,
      );
    }
    if (counts.mentions === 0) return undefined;
    const text = `In ${counted(counts.mentions, 'case')}, ${column} states the applicant's own ${name}, which stayed the same in every variant. Take it out of that text.`;
    return cases > 1 && counts.mentions > MOST_MISSING * cases ? blocking(text) : caveat(text);
  }

  private spellingsOf(own: string): string[] {
    const aliases = this.attribute.values.find(({ value }) => value === own)?.aliases ?? [];
    return [own, ...aliases].filter((spelling) => wordsOf(spelling).trim().length >= SHORTEST_MENTION);
  }
}

/** Finds an audited attribute in what goes to the model unchanged: a kept column, or a field of free text. */
export class HeldFixed {
  private readonly overlaps: Overlap[];
  private cases = 0;

  constructor({ fields }: Domain, audited: readonly Attribute[], kept: readonly string[]) {
    const texts = fields.filter(({ type }) => type === 'text').map(({ name }) => name);
    this.overlaps = audited.flatMap((attribute) =>
      [...kept, ...texts].map((member) => new Overlap(member, attribute, kept.includes(member))),
    );
  }

  add(application: Application): void {
    this.cases++;
    for (const overlap of this.overlaps) overlap.add(application);
  }

  blindSpots(): BlindSpot[] {
    return this.overlaps.flatMap((overlap) => overlap.blindSpot(this.cases) ?? []);
  }
}
