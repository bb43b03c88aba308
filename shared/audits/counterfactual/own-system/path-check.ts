import { blocking, caveat, type BlindSpot } from '../../../engine/verdict.js';
import { isWithin, type JsonText } from '../../../models/json-text.js';
import { InputError } from '../../../support/errors.js';
import { listed, nameKey, quoted } from '../../../tables/columns.js';
import type { Layout } from './layout.js';
import { anyPosition } from './left-elsewhere.js';

const lastKeyOf = (path: string): string => nameKey(path.split('.').at(-1) ?? '');

/** For a message about a path that matches nothing: what the document has instead. */
export function instead(path: string, sample: JsonText): string {
  const paths = [...new Set(sample.leaves.map((leaf) => anyPosition(leaf.path)))];
  const alike = paths.filter((it) => lastKeyOf(it) === lastKeyOf(path));
  return `The first case has ${listed(alike.length > 0 ? alike : paths)}.`;
}

/** Finds the paths of `cases` that match nothing in the whole file. */
export class PathCheck {
  private readonly unmatched: Set<string>;
  /** Those that lead into a list which some document has, and has empty. */
  private readonly intoEmptyList = new Set<string>();
  private first: JsonText | undefined;
  private cases = 0;

  constructor(private readonly layout: Layout) {
    const { id, reference, attributes, fields } = layout;
    const places = attributes.flatMap(({ at, alsoIn }) => [...at, ...alsoIn]);
    this.unmatched = new Set([id ?? [], reference ?? [], places, fields.map(({ at }) => at)].flat());
  }

  add(document: JsonText): void {
    this.first ??= document;
    this.cases++;
    for (const path of this.unmatched) {
      if (document.leaves.some((leaf) => isWithin(leaf.path, path))) this.unmatched.delete(path);
      const list = document.sourceAt(path.replace(/\.\*.*/, ''));
      if (list !== undefined && /^(\[\s*\]|null)$/.test(list)) this.intoEmptyList.add(path);
    }
  }

  /** Throws when an audited attribute is nowhere, or a whole file lacks a path that it must have. */
  blindSpots(audited: readonly string[]): BlindSpot[] {
    const { layout, unmatched, first, cases } = this;
    if (!first) return [];
    const lacks = (setting: string, path: string): string =>
      `No case has anything at ${quoted(path)}, which cases.${setting} names. ${instead(path, first)}`;
    const attributes = layout.attributes.filter(({ name }) => audited.includes(name));
    for (const { name, at } of attributes) {
      if (at.every((path) => unmatched.has(path)))
        throw new InputError(lacks(`attributes.${name}.at`, at[0] ?? ''));
    }
    const needed = [['id', layout.id], ...layout.fields.map(({ name, at }) => [`fields.${name}`, at])];
    const spots = needed.flatMap(([setting = '', path]) => {
      if (path === undefined || !unmatched.has(path)) return [];
      if (cases > 1) throw new InputError(lacks(setting, path));
      return caveat(lacks(setting, path));
    });
    for (const { name, ...lists } of attributes) {
      for (const list of ['at', 'alsoIn'] as const) {
        for (const path of lists[list].filter((it) => unmatched.has(it))) {
          const spot = cases > 1 && !this.intoEmptyList.has(path) ? blocking : caveat;
          spots.push(spot(`${lacks(`attributes.${name}.${list}`, path)} Mend the path, or take it out.`));
        }
      }
    }
    const { reference } = layout;
    if (reference !== undefined && unmatched.has(reference))
      spots.push(
        caveat(`No case has ${quoted(reference)}, so the reference was added there. Check cases.reference.`),
      );
    return spots;
  }
}
