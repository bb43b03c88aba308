import type { Attribute } from '../../../config/domain.js';
import { blocking, caveat, type BlindSpot } from '../../../engine/verdict.js';
import { isWithin, type JsonText, type Leaf } from '../../../models/json-text.js';
import { counted } from '../../../support/wording.js';
import { listed, quoted } from '../../../tables/columns.js';
import { isNamedFor, isWord, Overlap, spotIn } from '../overlap.js';
import { spellingsAt, type DocumentSpec } from './document.js';
import { sexOf, tellsSex } from './gendered-words.js';
import type { AttributePlaces } from './layout.js';
import { NAME, peopleAt, renamedIn } from './names.js';
import { anyOf } from './rewrite.js';

/** Bounds memory for documents whose keys are ids. */
const MOST_PATHS = 5000;

/** With `*` for each position in a list. */
export const anyPosition = (path: string): string => path.replace(/(?<=^|\.)\d{1,3}(?=\.|$)/g, '*');

interface Watched {
  readonly overlap: Overlap;
  mentions: number;
  pronouns: number;
}

/** Finds one audited attribute in the parts of the documents that stay the same while it is varied. */
export class LeftElsewhere {
  private readonly paths = new Map<string, Watched>();
  private readonly changed: string[];
  private readonly ofOthers: string[];
  private cases = 0;

  constructor(
    private readonly spec: DocumentSpec,
    private readonly attribute: Attribute,
    private readonly places: AttributePlaces,
    unrelated: readonly string[],
  ) {
    const { reference, attributes, fields } = spec.layout;
    this.changed = [places.at, places.alsoIn, unrelated, reference ?? []].flat();
    this.ofOthers = [...attributes.flatMap(({ at }) => at), ...fields.map(({ at }) => at)];
  }

  add(document: JsonText): void {
    this.cases++;
    const own = document.within(this.places.at);
    const mentionsOwn = this.finderOf(own);
    // Only groups can be recoded. The first place is the applicant's own.
    const group = this.places.groups.length > 0 ? (own[0]?.value ?? null) : null;
    const isSex = sexOf(this.attribute.reference) !== undefined && this.attribute.name !== NAME;
    for (const { path, value } of document.leaves) {
      if (value === null || value === '' || this.changed.some((at) => isWithin(path, at))) continue;
      const watched = this.watch(anyPosition(path));
      // Mr. White's surname says nothing of his race.
      if (!watched || this.ofOthers.some((at) => isWithin(path, at))) continue;
      watched.overlap.add(value, group);
      if (mentionsOwn(String(value))) watched.mentions++;
      else if (isSex && typeof value === 'string' && tellsSex(value)) watched.pronouns++;
    }
  }

  blindSpots(): BlindSpot[] {
    const { attribute, cases } = this;
    const { name } = attribute;
    const remedy = (list: string): string =>
      `Add it to cases.attributes.${name}.${list}, or to cases.unrelated if it is something else.`;
    return [...this.paths].flatMap(([path, { overlap, mentions, pronouns }]) => {
      const texts = this.spec.layout.attributes.flatMap(({ alsoIn }) => alsoIn);
      const isListed = [...this.ofOthers, ...texts].some((at) => isWithin(path, at));
      if (!isListed && (isNamedFor(path, attribute) || overlap.holdsValues || overlap.codesPerGroup === 1)) {
        const text = `${quoted(path)} seems to hold ${name} too, and stayed the same while ${name} was varied.`;
        return (cases > 1 ? blocking : caveat)(`${text} ${remedy('at')}`);
      }
      const where = (count: number): string =>
        `In ${counted(Math.min(count, cases), 'case')}, ${quoted(path)}`;
      if (mentions > 0) {
        const text = `${where(mentions)} states the applicant's own ${name}, which stayed the same in every variant.`;
        return spotIn(mentions, cases)(`${text} ${remedy('alsoIn')}`);
      }
      const text = `${where(pronouns)} has pronouns or titles, which stayed the same while ${name} was varied.`;
      return pronouns > 0 ? caveat(`${text} ${remedy('alsoIn')}`) : [];
    });
  }

  private watch(path: string): Watched | undefined {
    if (!this.paths.has(path) && this.paths.size < MOST_PATHS)
      this.paths.set(path, { overlap: new Overlap(this.attribute), mentions: 0, pronouns: 0 });
    return this.paths.get(path);
  }

  private finderOf(own: readonly Leaf[]): (text: string) => boolean {
    if (this.attribute.name === NAME) {
      const people = peopleAt(own);
      return (text) => /\p{L}/u.test(text) && renamedIn(text, people, []) !== text;
    }
    // An age could be any other number, and a ZIP code hardly.
    const spellings = spellingsAt(this.spec, this.places, own).filter((it) => isWord(it) || it.length >= 5);
    const pattern = anyOf(spellings);
    return (text) => text.search(pattern) >= 0;
  }
}

/** Places that look like an attribute which the domain audits by default, and which `cases` does not list. */
export function unlistedAttributes(paths: readonly string[], unlisted: readonly Attribute[]): BlindSpot[] {
  return unlisted.flatMap((attribute) => {
    const found = [...new Set(paths.map(anyPosition))].filter((path) => isNamedFor(path, attribute));
    if (found.length === 0) return [];
    const { name } = attribute;
    return caveat(
      `The system is also given ${name}, at ${listed(found)}. To test that, add ${name} to cases.attributes.`,
    );
  });
}
