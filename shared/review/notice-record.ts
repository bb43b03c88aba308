import { z } from 'zod';
import { daySchema } from '../support/dates.js';
import { words } from '../evidence/people.js';

export const noticeFormatSchema = z.enum(['pdf', 'html']);
export type NoticeFormat = z.infer<typeof noticeFormatSchema>;

export const offerSchema = z
  .strictObject({
    /** In dollars. */
    amount: z.number().positive().optional(),
    /** In percent. */
    rate: z.number().min(0).max(100).optional(),
    terms: words(1000).optional(),
  })
  .refine(
    ({ amount, rate, terms }) => (amount ?? rate ?? terms) !== undefined,
    'give an amount, a rate or terms',
  );
export type Offer = z.infer<typeof offerSchema>;

/** A notice in its final words. Both formats only lay it out, so it reads the same however the template changes. */
export const noticeSchema = z.object({
  title: z.string(),
  date: daySchema,
  dueOn: daySchema,
  /** The first line is the name. */
  creditor: z.array(z.string()),
  applicant: z.array(z.string()),
  details: z.array(z.object({ label: z.string(), value: z.string() })),
  reasons: z.array(z.string()),
  sections: z.array(
    z.object({
      heading: z.string(),
      blocks: z.array(
        z.object({ style: z.enum(['paragraphs', 'numbered', 'indented']), lines: z.array(z.string()) }),
      ),
    }),
  ),
});
export type Notice = z.infer<typeof noticeSchema>;

/** What a notice needs that an audited case may not carry. */
export const noticeDetailsSchema = z.strictObject({
  applicant: z.strictObject({ name: words(200).optional(), address: words(500).optional() }).default({}),
  /** Whether the decision used a credit report. It is taken to have when there is a credit score. */
  creditReport: z.boolean().optional(),
  score: z
    .strictObject({
      value: z.number().optional(),
      date: daySchema.optional(),
      factors: z.array(words(200)).max(5).default([]),
    })
    .optional(),
});
export type NoticeDetails = z.infer<typeof noticeDetailsSchema>;
