import { z } from 'zod';
import { blindSpotSchema } from '../../engine/verdict.js';
import { bisgGrouping } from './bisg/grouping.js';
import type { CensusTables } from './bisg/tables.js';
import { adjustGaps } from './rows/adjust.js';
import { explore } from './rows/explore.js';
import { refuseTooManyDecisions } from './rows/limits.js';
import { summarizeMatches } from './rows/matched-files.js';
import { adjustmentsSchema, rowAnalysesShape } from './rows/schema.js';
import type { Study } from './study/study.js';
import { segmentTallySchema, talliesSchema, type Tallies } from './tally/schema.js';
import { tallyTable } from './tally/tally-table.js';
import { listOf } from './options.js';
import { ALL_ORIGINATED } from './study/outcome.js';

/** All that is learned from the table. The report follows from this alone. */
export const observationSchema = talliesSchema.extend({
  input: z.object({
    name: z.string(),
    format: z.string(),
    price: z.string().optional(),
    score: z.string().optional(),
    weight: z.string().optional(),
    count: z.string().optional(),
    period: z.string().optional(),
    strata: z.array(z.string()),
    /** The columns that no option named, and that were taken by their names or values. */
    detected: z.array(z.string()).optional(),
    /** Every price. `price` is the first. */
    prices: z.array(z.string()).optional(),
    where: z.array(z.string()).optional(),
    lender: z.string().optional(),
    /** What stands for the decision, if no column of decisions does. */
    basis: z.enum(['cutoff', 'steering', 'originations']).optional(),
  }),
  segments: z.array(segmentTallySchema.extend(adjustmentsSchema.shape)).optional(),
  columnSpots: z.array(blindSpotSchema).optional(),
  ...rowAnalysesShape,
});
export type Observation = z.infer<typeof observationSchema>;

function basisOf(
  { cutoff, steering }: Study['options'],
  outcome: Study['outcome'],
): Observation['input']['basis'] {
  if (cutoff !== undefined) return 'cutoff';
  if (steering !== undefined) return 'steering';
  return outcome === ALL_ORIGINATED ? 'originations' : undefined;
}

const detectedColumns = ({ options, outcome, attributes }: Study): string[] => [
  ...(options.outcome === undefined && basisOf(options, outcome) === undefined
    ? [outcome.variable.name]
    : []),
  ...(options.groups.length === 0 ? attributes.map(({ name }) => name) : []),
];

/** Adds the analyses that need rows. */
export async function observeRows(study: Study, tallies: Tallies): Promise<Observation> {
  const { source, options, controls, qualifications } = study;
  refuseTooManyDecisions(study, tallies.rows.used);
  const adjustment = controls.length > 0 ? await adjustGaps(study, tallies) : undefined;
  const exploration = options.proxies || options.alternatives ? await explore(study, tallies) : undefined;
  return {
    ...tallies,
    input: {
      name: source.table.name,
      format: source.dialect ?? source.table.format,
      price: study.prices[0]?.name,
      score: study.score?.name,
      weight: study.weight?.name,
      count: study.count?.name,
      period: study.period?.name,
      strata: study.strata.map(({ name }) => name),
      ...(!source.isProcedure1 && {
        detected: detectedColumns(study),
        prices: study.prices.map(({ name }) => name),
        where: listOf(options.where),
        lender: study.market?.lender,
        basis: basisOf(options, study.outcome),
      }),
    },
    segments: tallies.segments?.map((segment, index) => ({
      ...segment,
      ...(adjustment?.bySegment[index] ?? { adjusted: [], adjustedPrice: [] }),
    })),
    overpriced: source.isProcedure1 ? undefined : (adjustment?.overpriced ?? []),
    columnSpots: source.isProcedure1 ? undefined : [...study.columnSpots],
    adjusted: adjustment?.adjusted ?? [],
    adjustedPrice: adjustment?.adjustedPrice ?? [],
    matched: qualifications ? await summarizeMatches(study, qualifications, tallies.groupings) : null,
    proxies: exploration?.proxies ?? null,
    alternatives: exploration?.alternatives ?? [],
    warnings: [...tallies.warnings, ...(adjustment?.warnings ?? []), ...(exploration?.warnings ?? [])],
  };
}

export const observe = async (study: Study, census: CensusTables | undefined): Promise<Observation> =>
  observeRows(study, await tallyTable(study, census && bisgGrouping(study, census)));
