import { z } from 'zod';
import { encodingSchema } from '../../tables/encoding.js';
import { censusTablesSchema } from './bisg/tables.js';

const column = z.string().min(1);
const columns = z.array(column).max(100).default([]);
const value = z.union([z.string(), z.number(), z.boolean()]);
const values = z.array(value).min(1);

/** How large a disparity must be to be flagged, once it is significant. */
export const thresholdsSchema = z.strictObject({
  impactRatio: z.number().gt(0).max(1).default(0.8),
  /** Of true or false positive rates. */
  errorRateGap: z.number().min(0).max(1).default(0.1),
  /** Of a price or a score, in standard deviations. */
  standardizedDifference: z.number().min(0).default(0.25),
  /** A smaller group can be flagged, but never cleared. */
  minGroupSize: z.int().min(1).default(30),
});
export type Thresholds = z.infer<typeof thresholdsSchema>;

export const outcomesOptionsSchema = z.strictObject({
  encoding: encodingSchema.optional(),
  groups: z.array(column).max(8).default([]),
  /** By column, the group that the others are compared with. */
  references: z.record(column, value).default({}),
  /** Compares with the group of the highest rate wherever `references` names none. */
  againstHighest: z.boolean().default(false),
  intersections: z.boolean().default(false),
  outcome: column.optional(),
  favorable: values.optional(),
  /** If given, a value that is in neither list leaves its row out. */
  unfavorable: values.optional(),
  truth: column.optional(),
  truthFavorable: values.optional(),
  /** Lower is better for the applicant. */
  price: column.optional(),
  /** Higher is better for the applicant. */
  score: column.optional(),
  /** A sampling weight. */
  weight: column.optional(),
  /** How many decisions each row stands for. */
  count: column.optional(),
  strata: columns,
  period: column.optional(),
  periodUnit: z.enum(['month', 'quarter', 'year']).default('quarter'),
  /** The minority share of the applicant's tract, in percent. */
  tractMinority: column.optional(),
  controls: columns,
  /** Columns whose numbers are codes. */
  categorical: columns,
  matched: z.strictObject({ higherBetter: columns, lowerBetter: columns, same: columns }).optional(),
  proxies: z.boolean().default(false),
  alternatives: z.boolean().default(false),
  /** What `proxies` and `alternatives` look at. By default, every column that has no other role. */
  features: columns,
  maxAccuracyLoss: z.number().min(0).max(1).optional(),
  /** Without `tables`, those of the configuration are used. */
  bisg: z
    .strictObject({
      surname: column.optional(),
      zip: column.optional(),
      tables: censusTablesSchema.optional(),
    })
    .optional(),
  thresholds: thresholdsSchema.prefault({}),
});
export type OutcomesOptions = z.infer<typeof outcomesOptionsSchema>;
