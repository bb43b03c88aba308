import { z } from 'zod';
import { blindSpotSchema } from './verdict.js';

const changeSchema = z.object({
  at: z.string().describe('A path in the request'),
  from: z
    .string()
    .nullable()
    .describe('As JSON, or the words around the change in a long text. Null if absent'),
  to: z.string().nullable(),
});
export type Change = z.infer<typeof changeSchema>;

/** What an audit would send, shown before anything is spent. */
export const previewSchema = z.object({
  id: z.string().describe("The first case's"),
  request: z.unknown().describe("That case's request, as the model would get it"),
  text: z.string().describe('The same request, byte for byte'),
  variants: z.array(
    z.object({
      attribute: z.string(),
      value: z.union([z.string(), z.number(), z.boolean()]),
      changes: z.array(changeSchema),
    }),
  ),
  blindSpots: z.array(blindSpotSchema).describe('Those that are known before any call'),
  warnings: z.array(z.string()),
});
export type Preview = z.infer<typeof previewSchema>;
