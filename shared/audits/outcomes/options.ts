import { z } from 'zod';
import { encodingSchema } from '../../tables/encoding.js';
import { maxGapShape } from '../common/max-gap.js';
import { censusTablesSchema } from './bisg/tables.js';

const column = z.string().min(1);
const columns = z.array(column).max(100).default([]);
const value = z.union([z.string(), z.number(), z.boolean()]);
const values = z.array(value).min(1);
const oneOrMore = (most: number): z.ZodUnion<[z.ZodString, z.ZodArray<z.ZodString>]> =>
  z.union([column, z.array(column).max(most)]);

/** An option that takes one text or several, as a list. */
export const listOf = (given: string | readonly string[] = []): string[] => [...new Set([given].flat())];

/** How large a disparity must be to be flagged, once it is significant. */
const givenThresholdsSchema = z.strictObject({
  impactRatio: z
    .number()
    .gt(0)
    .max(1)
    .optional()
    .describe('By default 0.8. Given without denialRatio, it is the only rule for favorable rates'),
  denialRatio: z.number().min(1).optional().describe('By default 1.25, with a gap of 2 points or more'),
  oddsRatio: z.number().gt(0).max(1).optional().describe('With controls or strata. By default 0.8'),
  /** Of true or false positive rates. */
  errorRateGap: z.number().min(0).max(1).default(0.1),
  /** Of a price or a score, in standard deviations. */
  standardizedDifference: z.number().min(0).default(0.25),
  priceGap: z
    .number()
    .gt(0)
    .optional()
    .describe('For a rate, in percentage points, and by default 0.1. For an amount, in its own units'),
  /** A smaller group can be flagged, but never cleared. */
  minGroupSize: z.int().min(1).default(30),
});
export type GivenThresholds = z.infer<typeof givenThresholdsSchema>;

const priceRuleSchema = z.object({
  priceUnit: z.enum(['percent', 'fraction', 'basis points', 'amount']).optional(),
  priceGap: z.number().optional(),
  /** A smaller difference, in the column's own units, is a tie. */
  priceTie: z.number().optional(),
});
export type PriceRule = z.infer<typeof priceRuleSchema>;

/** Those in force. One that is absent does not apply. */
export const thresholdsSchema = givenThresholdsSchema.extend({
  impactRatio: z.number(),
  ...priceRuleSchema.shape,
  /** Each price's own. Those above are the first price's. */
  prices: z.array(priceRuleSchema.extend({ column: z.string() })).optional(),
  scoreTie: z.number().optional(),
});
export type Thresholds = z.infer<typeof thresholdsSchema>;

export const outcomesOptionsSchema = z.strictObject({
  encoding: encodingSchema.optional(),
  where: oneOrMore(20)
    .optional()
    .describe('Use only the rows that meet all of these, such as product=FHA,VA. Also !=, <, <=, > and >='),
  by: oneOrMore(4).optional().describe('Also test within each value of these columns, such as a branch'),
  lender: z
    .string()
    .trim()
    .min(1)
    .optional()
    .describe("An LEI in a market's file: that lender's decisions, and its reach against its peers"),
  area: column
    .optional()
    .describe("With lender, the market's areas. By default metropolitan area, or county"),
  id: column.optional().describe('Names the rows in lists of files'),
  denialReasons: z
    .array(column)
    .max(10)
    .optional()
    .describe('Shown beside denied files. By default, the columns named so'),
  groups: z.array(column).max(8).default([]),
  bands: z
    .record(column, z.array(z.number()).min(1).max(50))
    .optional()
    .describe('By numeric group or segment column, where each band after the first starts'),
  /** By column, the group that the others are compared with. */
  references: z.record(column, value).default({}),
  /** Compares with the group of the highest rate wherever `references` names none. */
  againstHighest: z.boolean().default(false),
  asGroups: z
    .record(column, values)
    .optional()
    .describe('By column, values such as NA that name a real group, and not an unknown one'),
  intersections: z.boolean().default(false),
  outcome: column.optional(),
  favorable: values.optional(),
  /** With both lists, a value that is in neither leaves its row out. With one, it belongs to the other side. */
  unfavorable: values.optional(),
  leaveOut: values.optional().describe('Outcomes that are no decision, such as withdrawn'),
  blank: z
    .enum(['favorable', 'unfavorable'])
    .optional()
    .describe('What an empty outcome means. By default its row is left out'),
  truth: column.optional(),
  truthFavorable: values.optional(),
  steering: z
    .strictObject({ column, costlier: values })
    .optional()
    .describe('In place of an outcome: who got the costlier products or channels of this column'),
  price: oneOrMore(8).optional().describe('Lower is better for the applicant. It needs no outcome column'),
  /** Higher is better for the applicant. */
  score: column.optional(),
  cutoff: z.number().optional().describe('In place of an outcome: a score of this or more is favorable'),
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
  maxApprovalChange: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .describe('How far an alternative may move the share approved, such as 0.05. By default it is held'),
  /** Without `tables`, those of the configuration are used. */
  bisg: z
    .strictObject({
      surname: column.optional(),
      zip: column.optional(),
      tables: censusTablesSchema.optional(),
    })
    .optional(),
  thresholds: givenThresholdsSchema.prefault({}),
  ...maxGapShape,
});
export type OutcomesOptions = z.infer<typeof outcomesOptionsSchema>;
