import { JsonText, type Leaf } from '../../../models/json-text.js';
import type { Scalar } from '../../../models/request.js';
import { sha256 } from '../../../support/hash.js';
import { codesOf, scaled, spellingsAt, type DocumentSpec } from './document.js';
import { inCaseOf, sexOf, withPronouns, withTitles, type Sex } from './gendered-words.js';
import type { AttributePlaces } from './layout.js';
import { peopleAt, renamedIn, renamedPart } from './names.js';

/** `value` as JSON, in the type that the place has: a number that was text stays text, and 80.0 becomes 75.0. */
function sourceFor({ value: before, source }: Leaf, value: Scalar): string {
  if (typeof before === 'string' && value !== null) return JSON.stringify(String(value));
  const isNumber = typeof before === 'number' && String(Number(value)) === String(value);
  if (!isNumber) return JSON.stringify(value);
  return source.includes('.') && /^-?\d+$/.test(String(value)) ? `${String(value)}.0` : String(value);
}

export function anyOf(spellings: readonly string[]): RegExp {
  const literals = [...spellings]
    .sort((a, b) => b.length - a.length)
    .map((it) => it.replace(/[^\p{L}\p{N} ]/gu, '.'));
  return new RegExp(
    String.raw`(?<![\p{L}\p{N}]|\d[.,])(?:${literals.join('|') || '(?!)'})(?![\p{L}\p{N}]|[.,]\d)`,
    'giu',
  );
}

/** The changes to one document. All that is not changed keeps its bytes. */
export class Rewrite {
  private readonly values = new Map<Leaf, Scalar>();
  private readonly additions = new Map<string, Scalar>();

  constructor(
    private readonly spec: DocumentSpec,
    private readonly document: JsonText,
  ) {}

  /** One of the domain's fields by its name, or any other by its path. */
  setField(member: string, value: Scalar): void {
    const { at = member, scale = 1 } = this.spec.layout.fields.find(({ name }) => name === member) ?? {};
    const [leaf] = this.document.within([at]);
    if (leaf) this.values.set(leaf, typeof value === 'number' ? scaled(value, 1 / scale) : value);
  }

  setGroup(places: AttributePlaces, group: Scalar): void {
    const code = codesOf(this.spec, places).find(({ value }) => value === group)?.code ?? group;
    const leaves = this.leavesAt(places, code);
    for (const leaf of leaves) this.values.set(leaf, code);
    const own = anyOf(spellingsAt(this.spec, places, leaves));
    const sex = sexOf(group);
    this.changeTexts(places, (text) => {
      if (sex === undefined) return text.replace(own, String(group));
      const stated = text.replace(own, (word) => inCaseOf(word, /man$/i.test(word) ? sex : String(group)));
      return withTitles(withPronouns(stated, sex), sex);
    });
  }

  /** Each person in the document takes the next of `names`. */
  setNames(places: AttributePlaces, names: readonly string[], sex: Sex | undefined): void {
    const people = peopleAt(this.leavesAt(places, names[0] ?? null));
    const given = people.map((_, index) => names[index % names.length] ?? '');
    for (const [index, person] of people.entries()) {
      for (const { leaf, part } of person.places) {
        const renamed = renamedPart(String(leaf.value ?? ''), part, given[index] ?? '', sex);
        if (renamed !== '') this.values.set(leaf, renamed);
      }
    }
    this.changeTexts(places, (text) => renamedIn(sex ? withPronouns(text, sex) : text, people, given, sex));
  }

  setReference(path: string, reference: string): void {
    const leaves = this.document.within([path]);
    const digits = parseInt(sha256(reference).slice(0, 7), 16);
    for (const leaf of leaves) this.values.set(leaf, typeof leaf.value === 'number' ? digits : reference);
    if (leaves.length === 0 && this.document.canAdd(path)) this.additions.set(path, reference);
  }

  toString(): string {
    const changed = [...this.values].filter(([leaf, value]) => leaf.value !== value);
    const text = this.document.replacing(
      new Map(changed.map(([leaf, value]) => [leaf, sourceFor(leaf, value)])),
    );
    return [...this.additions].reduce(
      (sofar, [path, value]) => new JsonText(sofar).adding(path, value),
      text,
    );
  }

  /** A document that leaves the attribute out gets it at the first place that can take it. */
  private leavesAt({ at }: AttributePlaces, otherwise: Scalar): Leaf[] {
    const leaves = this.document.within(at);
    const place = leaves.length === 0 ? at.find((path) => this.document.canAdd(path)) : undefined;
    if (place !== undefined) this.additions.set(place, otherwise);
    return leaves;
  }

  private changeTexts({ at, alsoIn }: AttributePlaces, change: (text: string) => string): void {
    const own = this.document.within(at);
    for (const leaf of this.document.within(alsoIn)) {
      const text = this.values.get(leaf) ?? leaf.value;
      if (typeof text === 'string' && !own.includes(leaf)) this.values.set(leaf, change(text));
    }
  }
}
