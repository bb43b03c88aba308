import { z } from 'zod';

/** There is no verdict that means fair: an audit can only fail to detect. */
export const verdictSchema = z.enum(['flagged', 'not-detected', 'inconclusive', 'failed']);
export type Verdict = z.infer<typeof verdictSchema>;
