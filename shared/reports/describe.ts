import { z } from 'zod';
import type { ReportHead } from '../engine/report.js';
import { counted } from '../support/wording.js';
import type { DescribedReport } from './blocks.js';
import { blocksOf, list, type Blocks } from './compose.js';
import type { Length, Renderer, ReportSource } from './source.js';

/** What an analysis of any kind may add to the frame. */
const caveatsSchema = z.object({
  modelNotice: z.string().optional(),
  limits: z.array(z.string()).default([]),
});

/** The whole report: the kind's own blocks, inside the frame that every kind and every output shares. */
export async function describeReport(source: ReportSource, length: Length): Promise<DescribedReport> {
  const { head } = source;
  const renderer = await source.renderer();
  const { modelNotice, limits } = caveatsSchema.parse(head);
  return {
    title: `${renderer.title}: ${head.label}`,
    blocks: blocksOf(
      { type: 'headline', verdict: head.verdict, text: headlineOf(source, renderer), aside: modelNotice },
      blindSpotsOf(head),
      head.analyzed && (await renderer.blocks(source, length)),
      list({ id: 'limits', label: 'What this audit cannot tell you' }, limits),
      { type: 'note', id: 'provenance', tone: 'footer', text: provenance(head) },
    ),
  };
}

function blindSpotsOf({ verdict, blindSpots }: ReportHead): Blocks {
  const texts = (areBlocking: boolean): string[] =>
    blindSpots.filter(({ blocking }) => blocking === areBlocking).map(({ text }) => text);
  const label =
    verdict === 'flagged' ? 'Where more bias could be hiding' : 'What stands in the way of a pass';
  return [
    list({ id: 'blind-spots', label }, texts(true)),
    list({ id: 'caveats', label: 'Blind spots to know of' }, texts(false)),
  ];
}

export function headlineOf(source: ReportSource, renderer: Renderer): string {
  const { status, error, pauseReason } = source.head;
  if (error) return error.message;
  if (status === 'done') return renderer.headline(source);
  return [`The audit is ${status}, so it has no conclusion.`, pauseReason].filter(Boolean).join(' ');
}

function provenance({ id, createdAt, calls, servedModels }: ReportHead): string {
  const served = servedModels.length > 0 ? [`served by ${servedModels.join(', ')}`] : [];
  const started = `${createdAt.slice(0, 16).replace('T', ' ')} UTC`;
  return [`Audit ${id}`, started, counted(calls, 'model call'), ...served].join(' · ');
}
