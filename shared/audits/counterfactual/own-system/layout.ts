import { z } from 'zod';
import { attributeValueSchema } from '../../../config/domain.js';

/** By attribute: the system's own code for each group. */
export const codesSchema = z.record(
  z.string(),
  z.array(z.object({ value: attributeValueSchema, code: attributeValueSchema })),
);
export type Codes = z.infer<typeof codesSchema>;

const attributePlacesSchema = z.object({
  name: z.string(),
  at: z.array(z.string()),
  alsoIn: z.array(z.string()),
  /** How a text may spell each group. There are none for a name, a place or a number. */
  groups: z.array(z.object({ value: attributeValueSchema, aliases: z.array(z.string()) })),
});
export type AttributePlaces = z.infer<typeof attributePlacesSchema>;

/** Where things are in the user's documents. */
export const layoutSchema = z.object({
  id: z.string().optional(),
  reference: z.string().optional(),
  attributes: z.array(attributePlacesSchema),
  fields: z.array(z.object({ name: z.string(), at: z.string(), scale: z.number().optional() })),
});
export type Layout = z.infer<typeof layoutSchema>;
