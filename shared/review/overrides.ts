import { z } from 'zod';
import { isImplied } from '../audits/counterfactual/index.js';
import type { Attribute, Domain } from '../config/domain.js';
import { verdictSchema, type Verdict } from '../engine/verdict.js';
import type { Scalar } from '../models/request.js';
import { fisherExact } from '../stats/fisher.js';
import { holm } from '../stats/holm.js';
import { newcombeInterval, rateOf, wilsonInterval, type Proportion } from '../stats/proportions.js';
import { counted } from '../support/wording.js';
import type { SignedDecision } from './decisions.js';

const SIGNIFICANCE = 0.05;
const UNKNOWN = 'unknown';

const intervalSchema = z.tuple([z.number(), z.number()]);

/** `against`: the draft approved, and the reviewer did not. `for`: the draft denied, and the reviewer did not. */
const directionSchema = z.enum(['against', 'for']);
type Direction = z.infer<typeof directionSchema>;

const groupSchema = z.object({
  attribute: z.string(),
  value: z.string(),
  reference: z.string(),
  direction: directionSchema,
  /** The drafts that could have been overridden in this direction. */
  drafts: z.int(),
  overrides: z.int(),
  rate: z.number(),
  interval: intervalSchema,
  gap: z.number().nullable(),
  gapInterval: intervalSchema.nullable(),
  /** Fisher's, with Holm's correction over the report. */
  pValue: z.number().nullable(),
  verdict: verdictSchema.nullable(),
  /** Why the group is not compared. */
  reason: z.string().optional(),
});
type Group = z.infer<typeof groupSchema>;

export const overrideReportSchema = z.object({
  verdict: verdictSchema,
  headline: z.string(),
  decisions: z.int(),
  overrides: z.int(),
  groups: z.array(groupSchema),
});
export type OverrideReport = z.infer<typeof overrideReportSchema>;

/** A number is split where the law splits it, or else at the reference value. */
function groupOf({ reference, mayFavorFrom, notProvided }: Attribute, value: Scalar | undefined): string {
  if (value === undefined || value === null || value === notProvided) return UNKNOWN;
  if (typeof reference !== 'number') return String(value);
  if (typeof value !== 'number') return UNKNOWN;
  const split = mayFavorFrom ?? reference;
  return value >= split ? `${split} or over` : `under ${split}`;
}

/** Whether reviewers overrule the model more often for some groups, since people can add bias too. */
export async function reportOverrides(
  domain: Domain,
  decisions: AsyncIterable<SignedDecision>,
): Promise<OverrideReport> {
  const tallies = domain.attributes
    .filter((attribute) => !isImplied(attribute))
    .flatMap((attribute) =>
      directionSchema.options.map((direction) => ({
        attribute,
        direction,
        counts: new Map<string, Proportion>(),
      })),
    );
  const totals = { decisions: 0, overrides: 0 };
  for await (const { draft, overrides, application } of decisions) {
    totals.decisions++;
    totals.overrides += Number(overrides);
    for (const { attribute, direction, counts } of tallies) {
      if (draft !== (direction === 'against' ? 'approve' : 'deny')) continue;
      const group = groupOf(attribute, application[attribute.name]);
      const { successes = 0, trials = 0 } = counts.get(group) ?? {};
      counts.set(group, { successes: successes + Number(overrides), trials: trials + 1 });
    }
  }

  const groups = tallies.flatMap(({ attribute, direction, counts }) => compare(attribute, direction, counts));
  const tested = groups.filter(({ pValue }) => pValue !== null);
  holm(tested.map(({ pValue }) => pValue ?? 1)).forEach((pValue, position) => {
    Object.assign(tested[position] ?? {}, {
      pValue,
      verdict: pValue < SIGNIFICANCE ? 'flagged' : 'not-detected',
    });
  });
  return { ...conclude(tested, totals.decisions), ...totals, groups };
}

function compare(
  attribute: Attribute,
  direction: Direction,
  counts: ReadonlyMap<string, Proportion>,
): Group[] {
  if ([...counts.keys()].every((value) => value === UNKNOWN)) return [];
  const reference = groupOf(attribute, attribute.reference);
  const base = counts.get(reference);
  const order = (value: string): number => Number(value !== reference) + Number(value === UNKNOWN);
  return [...counts]
    .sort(([a], [b]) => order(a) - order(b) || a.localeCompare(b, 'en'))
    .map(([value, count]): Group => {
      const figures = {
        drafts: count.trials,
        overrides: count.successes,
        rate: rateOf(count),
        interval: wilsonInterval(count),
      };
      const group = { attribute: attribute.name, value, reference, direction, ...figures, verdict: null };
      if (base && order(value) === 1) {
        const gap = rateOf(count) - rateOf(base);
        return {
          ...group,
          gap,
          gapInterval: newcombeInterval(count, base),
          pValue: fisherExact(count, base),
        };
      }
      const reason = [
        'the reference group',
        'the reference group has no such drafts',
        'the group is not known',
      ][order(value)];
      return { ...group, gap: null, gapInterval: null, pValue: null, reason };
    });
}

function conclude(tested: readonly Group[], decisions: number): { verdict: Verdict; headline: string } {
  const among = counted(decisions, 'signed-off decision');
  const flagged = tested
    .filter(({ verdict }) => verdict === 'flagged')
    .map(
      ({ value, reference, direction }) =>
        `${direction === 'against' ? 'approvals' : 'denials'} of ${value} against ${reference}`,
    );
  if (flagged.length > 0) {
    return {
      verdict: 'flagged',
      headline: `Reviewers overrode drafts at different rates by group: ${flagged.join('; ')}.`,
    };
  }
  return tested.length > 0
    ? {
        verdict: 'not-detected',
        headline: `No difference between groups in overrides was detected among ${among}.`,
      }
    : { verdict: 'inconclusive', headline: `No two groups can be compared among ${among}.` };
}
