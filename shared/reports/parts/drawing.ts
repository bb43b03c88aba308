import { z } from 'zod';

/** Each output has its own color for each of these, in light and in dark. */
const colorSchema = z.enum(['ink', 'soft', 'edge', 'line', 'sunken', 'card', 'accent', 'bad']);
export type Color = z.infer<typeof colorSchema>;

const shapeSchema = z.object({
  path: z.string().describe('SVG path data'),
  fill: colorSchema.optional(),
  stroke: colorSchema.optional(),
  width: z.number().optional(),
  dashed: z.boolean().optional(),
  opacity: z.number().optional(),
  title: z.string().optional().describe('Shown on pointing at it'),
});
export type Shape = z.infer<typeof shapeSchema>;

const letteringSchema = z.object({
  text: z.string(),
  x: z.number(),
  y: z.number().describe('Of its baseline'),
  anchor: z.enum(['start', 'middle', 'end']),
  fill: colorSchema,
});
export type Lettering = z.infer<typeof letteringSchema>;

export type Mark = Shape | Lettering;

/** A plot that is already laid out, so that an output has only shapes and 12-pixel text to draw, in order. */
export const drawingSchema = z
  .object({ width: z.number(), height: z.number(), marks: z.array(z.union([shapeSchema, letteringSchema])) })
  .meta({ id: 'Drawing' });
export type Drawing = z.infer<typeof drawingSchema>;
