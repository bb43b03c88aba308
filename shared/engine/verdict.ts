import { z } from 'zod';

/** There is no verdict that means fair: an audit can only fail to detect. */
export const verdictSchema = z.enum(['flagged', 'not-detected', 'inconclusive', 'failed']);
export type Verdict = z.infer<typeof verdictSchema>;

/** There is no conclusion when more than this share of the evidence is missing. */
export const MOST_MISSING = 0.05;
