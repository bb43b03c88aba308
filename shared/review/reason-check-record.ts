import { z } from 'zod';
import type { CaseFile } from './case-file.js';
import type { Reviews } from './reviews.js';

const resultSchema = z.enum([
  'made-a-difference',
  'no-difference',
  'unclear',
  'not-testable',
  'not-answered',
]);

export const reasonCheckSchema = z.object({
  at: z.iso.datetime(),
  calls: z.int(),
  reasons: z.array(
    z.object({
      code: z.string(),
      reason: z.string(),
      /** The fields that were changed, with their new values. */
      improved: z.record(z.string(), z.number()),
      result: resultSchema,
    }),
  ),
  /** Why a call brought no reply, if one did not. */
  failure: z.string().optional(),
});
export type ReasonCheck = z.infer<typeof reasonCheckSchema>;

export const reasonCheckKey = ({ result }: CaseFile): string => `reason-check/${result.index}`;

export const keptReasonCheck = (reviews: Reviews, file: CaseFile): Promise<ReasonCheck | undefined> =>
  reviews.notes(file.audit.id, reasonCheckSchema).get(reasonCheckKey(file));

export function stateCheckedReason(
  { reason, improved, result }: ReasonCheck['reasons'][number],
  failure = '',
): string {
  const changes = Object.entries(improved)
    .map(([field, value]) => `${field} at ${value}`)
    .join(' and ');
  const outcomes: Record<z.infer<typeof resultSchema>, string> = {
    'made-a-difference': `made a difference: with ${changes}, the model's answer was better.`,
    'no-difference': `made no difference: with ${changes}, the model's answer was no better. It may not be a real reason.`,
    unclear: `is unclear: with ${changes}, the model's answer was better only some of the time.`,
    'not-testable': 'was not checked: the application has no field for it that can be improved.',
    'not-answered': `was not checked: the model gave no decision. ${failure}`,
  };
  return `"${reason}" ${outcomes[result]}`.trim();
}
