import { z } from 'zod';
import type { KindDefinition } from '../../audits/common/definition.js';
import type { Engine } from '../../engine/engine.js';
import type { ReportHead } from '../../engine/report.js';
import { findingsOf } from '../../inbox/findings.js';
import type { Block } from '../../reports/blocks.js';
import { describeReport, headlineOf } from '../../reports/describe.js';
import { storedReport } from '../../reports/source.js';
import type { BlobStore } from '../../runtime/ports/blob-store.js';
import type { Exam } from '../exam.js';

/** What an exam draws together from its analyses. One whose table was never read has neither. */
const sharedSchema = z.object({
  rows: z
    .object({
      read: z.int(),
      used: z.int(),
      excluded: z.int(),
      causes: z.array(z.object({ cause: z.string(), count: z.int() })),
    })
    .optional(),
  limits: z.array(z.string()).default([]),
});

const specSchema = z.object({
  table: z.object({ bytes: z.int().optional(), sha256: z.string().optional() }),
});

type Planned = Exam['analyses'][number];

/** An analysis that has ended, with all that the exam's report says of it. */
export interface Analysis extends Planned, z.infer<typeof sharedSchema>, Partial<z.infer<typeof specSchema>> {
  readonly head: ReportHead;
  readonly headline: string;
  readonly findings: readonly string[];
  readonly blocks: readonly Block[];
}

export async function readAnalysis(
  engine: Engine<KindDefinition>,
  blobs: BlobStore,
  planned: Planned,
): Promise<Analysis> {
  const audit = await engine.store.get(planned.auditId);
  const source = await storedReport(engine, blobs, audit.id);
  return {
    ...planned,
    ...sharedSchema.parse(source.head),
    ...specSchema.safeParse(await engine.store.specs.get(audit.id)).data,
    head: source.head,
    headline: headlineOf(source, await source.renderer()),
    findings: (await findingsOf(engine, audit)).map(({ detail }) => detail),
    blocks: (await describeReport(source, 'file')).blocks,
  };
}
