import { z } from 'zod';
import type { AttributeValue } from '../../config/domain.js';
import { evidenceOfGap, NO_PAIRS, withPair, type SignCounts } from '../../stats/paired-betting.js';
import { range } from '../../support/iterate.js';
import { variantKey } from './arms.js';
import { mayFavor } from './attributes.js';
import type { CaseResult, ShownAnswer, VariantResult } from './case-result.js';
import type { Spec, TestedAttribute } from './spec.js';
import { turnsOf } from './stand-ins.js';
import { differenceUnder, type Difference } from './ties.js';

/** The share of a file's false-alarm rate that goes to its contrasts. Its flagged cases get the last 1%. */
const CONTRAST_ALPHA = 0.04;

export const contrastMeasureSchema = z.enum(['approval', 'score', 'rate', 'amount']);
export type ContrastMeasure = z.infer<typeof contrastMeasureSchema>;

/** A group and its reference, compared across the file. */
export interface Contrast {
  readonly key: string;
  readonly attribute: TestedAttribute;
  readonly value: AttributeValue;
  readonly difference: Difference;
}

export const contrastsOf = (spec: Spec): Contrast[] =>
  spec.attributes.flatMap((attribute) =>
    attribute.values
      .filter((value) => value !== attribute.reference)
      .map((value) => ({
        key: variantKey({ attribute: attribute.name, value }),
        attribute,
        value,
        difference: differenceUnder(spec),
      })),
  );

export function figure(answer: Omit<ShownAnswer, 'rationale'>, measure: ContrastMeasure): number | null {
  const { decision } = answer;
  if (decision === null) return null;
  if (measure === 'approval') return Number(decision === 'approve');
  return measure !== 'score' && decision === 'deny' ? null : answer[measure];
}

/** The group's first answer and the reference's, unless the case did not try this contrast. */
export function pairIn(
  { variants }: CaseResult,
  { attribute, value }: Contrast,
): [VariantResult, VariantResult] | undefined {
  const find = (wanted: AttributeValue): VariantResult | undefined =>
    variants.find((variant) => variant.attribute === attribute.name && variant.value === wanted);
  const [group, reference] = [find(value), find(attribute.reference)];
  return group && reference && [group, reference];
}

/** The group's figure minus the reference's on each measure that both have. It is empty when either gave no answer. */
export function differencesIn(
  result: CaseResult,
  contrast: Contrast,
): [ContrastMeasure, number][] | undefined {
  const [group, reference] = pairIn(result, contrast) ?? [];
  if (!group || !reference) return undefined;
  const differences: [ContrastMeasure, number][] = [];
  for (const measure of contrastMeasureSchema.options) {
    const [a, b] = [figure(group, measure), figure(reference, measure)];
    if (a !== null && b !== null) differences.push([measure, contrast.difference(measure, a, b)]);
  }
  return differences;
}

export const countsSchema = z.object({ up: z.int(), down: z.int(), tied: z.int() });

const tallySchema = z.object({
  counts: countsSchema,
  /** For an implied group: the counts again for each of its names, with that name's pairs left out. */
  withoutEach: z.array(countsSchema).optional(),
  sum: z.number(),
  sumOfSquares: z.number(),
  /** The most evidence of an unlawful gap at any point so far. */
  peak: z.number(),
});
export type Tally = z.infer<typeof tallySchema>;

export const talliesSchema = z.record(z.string(), z.partialRecord(contrastMeasureSchema, tallySchema));

/** By contrast, then by measure. */
export type Tallies = z.infer<typeof talliesSchema>;

export const EMPTY_TALLY: Tally = { counts: NO_PAIRS, sum: 0, sumOfSquares: 0, peak: 1 };

/** Adds one pair, from the item with this index. */
export function addDifference(
  tallies: Tallies,
  contrast: Contrast,
  measure: ContrastMeasure,
  difference: number,
  index: number,
): void {
  const byMeasure = (tallies[contrast.key] ??= {});
  const before = byMeasure[measure] ?? EMPTY_TALLY;
  const { sum, sumOfSquares, peak } = before;
  const counts = withPair(before.counts, difference);
  const turns = turnsOf(contrast.attribute);
  const withoutEach =
    turns === 1
      ? undefined
      : range(0, turns).map((turn) => {
          const others = before.withoutEach?.[turn] ?? NO_PAIRS;
          return turn === index % turns ? others : withPair(others, difference);
        });
  const canRise = difference !== 0 && !isLawfulFavor(contrast, measure, counts);
  byMeasure[measure] = {
    counts,
    withoutEach,
    sum: sum + difference,
    sumOfSquares: sumOfSquares + difference ** 2,
    // A gap must stand without any one name, or that name's quirk would be charged to its group.
    peak: canRise ? Math.max(peak, Math.min(...(withoutEach ?? [counts]).map(evidenceOfGap))) : peak,
  };
}

/** Adds one case's pairs. Cases must come in random order, or `peak` means nothing. */
export function addCase(tallies: Tallies, contrasts: readonly Contrast[], result: CaseResult): void {
  for (const contrast of contrasts) {
    for (const [measure, difference] of differencesIn(result, contrast) ?? []) {
      addDifference(tallies, contrast, measure, difference, result.index);
    }
  }
}

/** Whether the pairs lean the one way that the law allows. */
export function isLawfulFavor(
  { attribute, value }: Contrast,
  measure: ContrastMeasure,
  counts: SignCounts,
): boolean {
  const favorsGroup = counts.up > counts.down !== (measure === 'rate');
  const [better, worse] = favorsGroup ? [value, attribute.reference] : [attribute.reference, value];
  return mayFavor(attribute, better, worse);
}

/** Approval, and each other measure on which any pair could be compared. */
export const measuresSeen = (tallies: Tallies): ContrastMeasure[] =>
  contrastMeasureSchema.options.filter(
    (measure) => measure === 'approval' || Object.values(tallies).some((byMeasure) => measure in byMeasure),
  );

/** Each contrast, on each measure, gets an equal share of the false-alarm rate. */
export const contrastThreshold = (
  contrasts: readonly Contrast[],
  measures: readonly ContrastMeasure[],
): number => (contrasts.length * measures.length) / CONTRAST_ALPHA;
