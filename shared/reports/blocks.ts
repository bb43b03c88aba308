// What a report is made of. It is plain JSON, so a file, the terminal and the console all draw the same thing.
import { z } from 'zod';
import { drawingSchema } from './parts/drawing.js';

const status = z.string().optional().describe('A verdict or the like, drawn as a badge');

const richCellSchema = z.object({
  text: z.string(),
  value: z.number().nullable().optional().describe('The number behind the text, as in the JSON report'),
  interval: z.tuple([z.number(), z.number()]).optional().describe("The value's 95% interval"),
  aside: z.string().optional().describe('Smaller text that goes with it, such as the interval in words'),
  status,
  shade: z.number().optional().describe('In a heat map: from -1, far below the rest, to 1, far above'),
  drawing: drawingSchema.optional(),
});
export type RichCell = z.infer<typeof richCellSchema>;

const cellSchema = z.union([z.string(), richCellSchema]).meta({ id: 'Cell' });
export type Cell = z.infer<typeof cellSchema>;

const detail = z.boolean().optional().describe('Detail for a page, which the terminal leaves out');

const captionSchema = z.object({
  id: z
    .string()
    .optional()
    .describe('A stable name, for a link or a screen to find it by. `method` starts the closing matter'),
  label: z.string().optional().describe('Says what it is, without its context'),
  explanation: z.string().optional().describe('How to read it, in plain words. A page shows it'),
  status,
  detail,
});
export type Caption = z.infer<typeof captionSchema>;

const leafSchema = z.discriminatedUnion('type', [
  captionSchema
    .extend({
      type: z.literal('headline'),
      verdict: z.string(),
      text: z.string(),
      aside: z.string().optional(),
    })
    .describe('The verdict and its grounds'),
  captionSchema
    .extend({ type: z.literal('figures'), items: z.array(richCellSchema.extend({ label: z.string() })) })
    .describe('A few figures, set large'),
  captionSchema
    .extend({ type: z.literal('facts'), items: z.array(z.object({ label: z.string(), text: z.string() })) })
    .describe('Named statements, such as what was read'),
  captionSchema.extend({ type: z.literal('list'), items: z.array(cellSchema) }),
  captionSchema.extend({
    type: z.literal('table'),
    columns: z.array(
      z.object({
        label: z.string(),
        numeric: z.boolean(),
        detail,
        axis: drawingSchema.optional().describe('Heads a column of drawings, in place of its label'),
      }),
    ),
    rows: z.array(z.array(cellSchema)),
    notes: z.array(z.string()).describe('Go under the table, in every output'),
  }),
  captionSchema
    .extend({ type: z.literal('plot'), description: z.string(), drawing: drawingSchema })
    .describe('Its description is read aloud in its place, and a table nearby has its figures'),
  captionSchema
    .extend({
      type: z.literal('text'),
      text: z.string(),
      spans: z.array(z.object({ start: z.int(), end: z.int(), note: z.string() })),
      suggestion: z.string().optional().describe('A rewrite of it'),
    })
    .describe("Someone's own words, with passages marked"),
  captionSchema.extend({
    type: z.literal('note'),
    text: z.string(),
    tone: z.enum(['plain', 'quiet', 'warning', 'footer']),
  }),
]);

export interface Section extends Caption {
  type: 'section';
  blocks: Block[];
  /** It shows its label and explanation, and a page opens the rest on request. */
  folded?: boolean;
  /** A thumbnail, as a data URL. */
  picture?: string;
}

/** Sections that a screen shows one at a time, and a file one after another. */
export interface Tabs extends Caption {
  type: 'tabs';
  id: string;
  label: string;
  sections: Section[];
  /** The id of the section that a screen opens at, if not the first. */
  initial?: string;
}

export interface SideBySide extends Caption {
  type: 'side-by-side';
  sections: Section[];
}

export type Block = z.infer<typeof leafSchema> | Section | Tabs | SideBySide;
export type BlockOf<Type extends Block['type']> = Extract<Block, { type: Type }>;

const sectionSchema: z.ZodType<Section> = captionSchema
  .extend({
    type: z.literal('section'),
    blocks: z.array(z.lazy(() => blockSchema)),
    folded: z.boolean().optional(),
    picture: z.string().optional(),
  })
  .meta({ id: 'Section' });

const blockSchema: z.ZodType<Block> = z
  .union([
    ...leafSchema.options,
    sectionSchema,
    captionSchema.extend({
      type: z.literal('tabs'),
      id: z.string(),
      label: z.string(),
      sections: z.array(sectionSchema),
      initial: z.string().optional(),
    }),
    captionSchema.extend({ type: z.literal('side-by-side'), sections: z.array(sectionSchema) }),
  ])
  .meta({ id: 'Block' });

export const describedReportSchema = z.object({ title: z.string(), blocks: z.array(blockSchema) });
export type DescribedReport = z.infer<typeof describedReportSchema>;
