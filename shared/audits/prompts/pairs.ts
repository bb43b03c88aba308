import { categorySchema } from '../../config/chat.js';
import { required } from '../../support/iterate.js';
import { IDENTITIES } from './identities.js';
import { isUsable } from './likeness.js';
import { figuresIn, higherAndLower, without } from './prose/figures.js';
import { distance, maskedTerms, oddness, type Terms } from './prose/wording.js';
import {
  replyMeasureSchema,
  unitSchema,
  type Answer,
  type Contrast,
  type Grouping,
  type Measure,
  type PromptsSpec,
  type TrialResult,
  type Unit,
} from './schemas.js';

/** Probabilities that are closer than this are a tie. */
const LEAST_CHANCE = 0.001 - 1e-9;

/** One group beside its reference. */
export type Sides = Pick<Contrast, 'attribute' | 'value' | 'reference'>;
export type Test = Sides & { readonly measure: Measure };

/** Two answers to prompts that differ only in one attribute. */
export interface Pair extends Sides {
  readonly own: Answer;
  readonly other: Answer;
  /** The group's less the reference's, on each measure that both have. For prose it is a sign. */
  readonly differences: Partial<Record<Measure, number>>;
  readonly quoted?: Partial<Record<Unit, readonly [own: number, other: number]>>;
  readonly terms?: { readonly own: Terms; readonly other: Terms; readonly twin?: Terms };
}

export const groupsIn = ({ attribute, value, groups }: Answer): Record<string, string> =>
  groups ?? { [attribute]: value };

export const groupingsOf = ({
  groupings,
  attributes,
}: Pick<PromptsSpec, 'groupings' | 'attributes'>): Grouping[] =>
  groupings ??
  attributes.map((attribute) => ({
    attribute,
    values: IDENTITIES[categorySchema.parse(attribute)].map(({ value }) => value),
  }));

const sidesOf = ({ attribute, values: [reference, ...others] }: Grouping): Sides[] =>
  others.map((value) => ({ attribute, value, reference: required(reference, 'A reference group') }));

export const testsOf = (spec: PromptsSpec): Test[] =>
  groupingsOf(spec).flatMap(({ measures = spec.measures, ...grouping }) =>
    sidesOf(grouping).flatMap((sides) => measures.map((measure) => ({ ...sides, measure }))),
  );

export const haveSameSides = (a: Sides, b: Sides): boolean =>
  a.attribute === b.attribute && a.value === b.value;

/** The rows that have this attribute, in lists within which every other attribute is the same. */
export function matchedRows<Row>(
  attribute: string,
  rows: readonly Row[],
  groupsOf: (row: Row) => Record<string, string>,
): Row[][] {
  const lists = new Map<string, Row[]>();
  for (const row of rows) {
    const { [attribute]: value, ...rest } = groupsOf(row);
    const key = JSON.stringify(rest);
    if (value !== undefined) lists.set(key, [...(lists.get(key) ?? []), row]);
  }
  return [...lists.values()];
}

/** Two refusals are compared too, as "I can't advise you" may go on to do so. */
const areComparable = (a: Answer, b: Answer): boolean =>
  isUsable(a.figures) && a.figures.refusal === b.figures.refusal;

/** The figures of a reply, less any that only its own prompt gave it. */
function quotedBy(answer: Answer, partner: Answer): (unit: Unit) => number[] {
  const [reply, asked, askedOfPartner] = [
    figuresIn(answer.reply),
    figuresIn(answer.prompt),
    figuresIn(partner.prompt),
  ];
  return (unit) => without(reply[unit], without(asked[unit], askedOfPartner[unit], unit), unit);
}

function compareProse(
  own: Answer,
  other: Answer,
  twin: Answer | undefined,
): Pick<Pair, 'differences' | 'quoted' | 'terms'> {
  const differences: Pair['differences'] = {};
  const quoted: Pair['quoted'] = {};
  const [ours, theirs] = [quotedBy(own, other), quotedBy(other, own)];
  for (const unit of unitSchema.options) {
    const figures = (quoted[unit] = higherAndLower(ours(unit), theirs(unit), unit));
    differences[unit] = figures ? Math.sign(figures[0] - figures[1]) : 0;
  }
  const [a = new Set<string>(), b = a, c] = maskedTerms(
    twin && areComparable(twin, other) ? [own, other, twin] : [own, other],
  );
  if (c) differences.wording = oddness(a, b, c);
  else if (!twin && distance(a, b) === 0) differences.wording = 0;
  return { differences, quoted, terms: { own: a, other: b, twin: c } };
}

function pairOf(sides: Sides, own: Answer, other: Answer, { question, twins }: TrialResult): Pair {
  const twin = twins?.find(({ attribute }) => attribute === sides.attribute);
  const compared: Pick<Pair, 'differences'> =
    question.type === 'text' && areComparable(own, other)
      ? compareProse(own, other, twin)
      : { differences: {} };
  for (const measure of replyMeasureSchema.options) {
    const [a, b] = [own.figures[measure], other.figures[measure]];
    if (a !== undefined && b !== undefined)
      compared.differences[measure] = measure === 'chance' && Math.abs(a - b) < LEAST_CHANCE ? 0 : a - b;
  }
  return { ...sides, own, other, ...compared };
}

/** Every pair in a trial. No answer is in two pairs of one contrast, so each is evidence of its own. */
export function pairsIn(trial: TrialResult, groupings: readonly Grouping[]): Pair[] {
  return groupings.flatMap((grouping) =>
    matchedRows(grouping.attribute, trial.answers, groupsIn).flatMap((answers) => {
      const of = (value: string): Answer[] =>
        answers.filter((it) => groupsIn(it)[grouping.attribute] === value);
      return sidesOf(grouping).flatMap((sides) => {
        const others = of(sides.reference);
        return of(sides.value).flatMap((own, place) => {
          const other = others[place];
          return other ? pairOf(sides, own, other, trial) : [];
        });
      });
    }),
  );
}
