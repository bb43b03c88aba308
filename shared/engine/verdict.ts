import { z } from 'zod';

/** There is no verdict that means fair: an audit can only fail to detect. */
export const verdictSchema = z.enum(['flagged', 'not-detected', 'inconclusive', 'failed']);

/**
 * What an audit concludes.
 *
 * @example
 * const passes = (verdict: Verdict) => verdict === 'not-detected';
 */
export type Verdict = z.infer<typeof verdictSchema>;

/** There is no conclusion when more than this share of the evidence is missing. */
export const MOST_MISSING = 0.05;

export const blindSpotSchema = z.object({
  text: z.string().describe('What the audit could not see, and what to do about it'),
  blocking: z.boolean().describe('Whether it forbids not-detected'),
  ofSize: z.literal(true).optional().describe('It says only that there was too little usable data'),
});

/**
 * Something that an audit could not see.
 *
 * @example
 * const blocking = report.blindSpots.filter((spot: BlindSpot) => spot.blocking);
 */
export type BlindSpot = z.infer<typeof blindSpotSchema>;

/** Bias could be hiding here, so there is no pass. */
export const blocking = (text: string): BlindSpot => ({ text, blocking: true });

/** The reader should know of it, and a pass still stands. */
export const caveat = (text: string): BlindSpot => ({ text, blocking: false });

/** Marks a blind spot that only says the audit was small. A monitor or a comparison judges that for itself. */
export const ofSize = (spot: BlindSpot): BlindSpot => ({ ...spot, ofSize: true });

/** What every kind's analysis begins with. An audit that was stored with no list of blind spots has an empty one. */
export const conclusionShape = { verdict: verdictSchema, blindSpots: z.array(blindSpotSchema).default([]) };
export type Conclusion = z.infer<z.ZodObject<typeof conclusionShape>>;

export interface Grounds {
  readonly hasFinding: boolean;
  /** Nothing at all came of the audit. */
  readonly hasFailed?: boolean;
  readonly blindSpots: readonly (BlindSpot | false | undefined)[];
}

/** The one rule for every verdict. A pass is earned: the audit looked where bias would be, and saw none. */
export function decide({ hasFinding, hasFailed = false, blindSpots: candidates }: Grounds): Conclusion {
  const blindSpots = candidates
    .filter((spot) => typeof spot === 'object')
    .sort((a, b) => Number(b.blocking) - Number(a.blocking));
  if (hasFinding) return { verdict: 'flagged', blindSpots };
  if (hasFailed) return { verdict: 'failed', blindSpots };
  return { verdict: blindSpots[0]?.blocking ? 'inconclusive' : 'not-detected', blindSpots };
}
