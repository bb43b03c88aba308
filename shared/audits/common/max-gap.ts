import { z } from 'zod';
import { blocking, type BlindSpot } from '../../engine/verdict.js';
import { counted } from '../../support/wording.js';

const FRACTION = 'give a fraction above 0 and under 1, such as 0.05 for 5 points';

export const maxGapShape = {
  maxGap: z
    .number()
    .gt(0, FRACTION)
    .lt(1, FRACTION)
    .optional()
    .describe('A release gate: not-detected only if every interval rules out a gap this large'),
};

/** A gap in rates that the audit measured, or tried to. */
export interface MeasuredGap {
  /** Such as "Black against White". */
  readonly name: string;
  readonly gap: number | null;
  readonly interval: readonly [number, number] | null;
}

/** The largest gap, in either direction, that an interval leaves open. With no interval, any gap is. */
export const openGap = ({ interval }: Pick<MeasuredGap, 'interval'>): number =>
  interval ? Math.max(...interval.map(Math.abs)) : 1;

export const inPoints = (gap: number): string => `${(100 * gap).toFixed(1)} points`;

/** How many times the data would rule out `maxGap`, if the measured gap holds. Intervals narrow as its square root. */
function growthNeeded(measured: MeasuredGap, maxGap: number): number {
  const size = Math.abs(measured.gap ?? 1);
  return size >= maxGap ? Infinity : ((openGap(measured) - size) / (maxGap - size)) ** 2;
}

/** Blocks a pass unless every gap as large as `maxGap` is ruled out, and says what size of run would do. */
export function maxGapSpot(
  maxGap: number | undefined,
  gaps: readonly MeasuredGap[],
  run: { readonly size: number; readonly unit: string },
): BlindSpot | undefined {
  if (maxGap === undefined) return undefined;
  const asked = `A gap of ${inPoints(maxGap)} was to be ruled out`;
  if (gaps.length === 0) return blocking(`${asked}, and no gap in rates was measured. Leave out that limit.`);
  const [worst] = gaps
    .filter((gap) => openGap(gap) >= maxGap)
    .map((gap) => ({ ...gap, growth: growthNeeded(gap, maxGap) }))
    .sort((a, b) => b.growth - a.growth || openGap(b) - openGap(a));
  if (!worst) return undefined;
  const { name, gap, interval, growth } = worst;
  if (gap === null || interval === null)
    return blocking(
      `${asked}, and none was measured for ${name}. Get evidence on that group, and run again.`,
    );
  const remedy = Number.isFinite(growth)
    ? `About ${counted(Math.max(run.size + 1, Number((run.size * growth * 1.05).toPrecision(2))), run.unit)} would rule it out, if the measured gap holds.`
    : `The measured gap is ${inPoints(Math.abs(gap))}, so a larger run would rule it out only if that is chance.`;
  return blocking(`${asked}, and one of up to ${inPoints(openGap(worst))} is not, for ${name}. ${remedy}`);
}
