import { z } from 'zod';
import { blindSpotSchema } from '../../engine/verdict.js';
import { InputError } from '../../support/errors.js';
import { whole } from '../../support/wording.js';
import { bisgGrouping } from './bisg/grouping.js';
import type { CensusTables } from './bisg/tables.js';
import { adjustGaps } from './rows/adjust.js';
import { explore } from './rows/explore.js';
import { summarizeMatches } from './rows/matched-files.js';
import { rowAnalysesShape } from './rows/schema.js';
import type { Study } from './study/study.js';
import { talliesSchema } from './tally/schema.js';
import { tallyTable } from './tally/tally-table.js';

const MAX_ROWS_IN_MEMORY = 2_000_000;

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
  }),
  columnSpots: z.array(blindSpotSchema).optional(),
  ...rowAnalysesShape,
});
export type Observation = z.infer<typeof observationSchema>;

const detectedColumns = ({ options, outcome, attributes }: Study): string[] => [
  ...(options.outcome === undefined ? [outcome.variable.name] : []),
  ...(options.groups.length === 0 ? attributes.map(({ name }) => name) : []),
];

export async function observe(study: Study, census: CensusTables | undefined): Promise<Observation> {
  const { source, options, controls, qualifications } = study;
  const tallies = await tallyTable(study, census && bisgGrouping(study, census));
  if ((controls.length > 0 || qualifications) && tallies.rows.used > MAX_ROWS_IN_MEMORY) {
    throw new InputError(
      `Controls and matched files take at most ${whole(MAX_ROWS_IN_MEMORY)} decisions. Split the file.`,
    );
  }
  const adjustment = controls.length > 0 ? await adjustGaps(study, tallies.groupings) : undefined;
  const exploration = options.proxies || options.alternatives ? await explore(study, tallies) : undefined;
  return {
    ...tallies,
    input: {
      name: source.table.name,
      format: source.dialect ?? source.table.format,
      price: study.price?.name,
      score: study.score?.name,
      weight: study.weight?.name,
      count: study.count?.name,
      period: study.period?.name,
      strata: study.strata.map(({ name }) => name),
      detected: source.isProcedure1 ? undefined : detectedColumns(study),
    },
    columnSpots: source.isProcedure1 ? undefined : [...study.columnSpots],
    adjusted: adjustment?.adjusted ?? [],
    adjustedPrice: adjustment?.adjustedPrice ?? [],
    matched: qualifications ? await summarizeMatches(study, qualifications, tallies.groupings) : null,
    proxies: exploration?.proxies ?? null,
    alternatives: exploration?.alternatives ?? [],
    warnings: [...tallies.warnings, ...(adjustment?.warnings ?? []), ...(exploration?.warnings ?? [])],
  };
}
