import { describeReport, headlineOf } from './describe.js';
import { drawPage } from './draw-html.js';
import { drawForTerminal } from './draw-terminal.js';
import { BYTE_ORDER_MARK, csvLine } from './parts/csv.js';
import { junitXml } from './parts/junit.js';
import type { ReportSource } from './source.js';

export const REPORT_FORMATS = {
  json: { extension: 'json', mediaType: 'application/json' },
  html: { extension: 'html', mediaType: 'text/html; charset=utf-8' },
  csv: { extension: 'csv', mediaType: 'text/csv; charset=utf-8' },
  junit: { extension: 'xml', mediaType: 'application/xml' },
} as const;

/**
 * A form in which a report can be written.
 *
 * @example
 * const format: ReportFormat = 'html';
 */
export type ReportFormat = keyof typeof REPORT_FORMATS;

const CHUNK_LENGTH = 64 * 1024;

/** The report in pieces, so that memory does not grow with the audit. */
export async function* renderReport(source: ReportSource, format: ReportFormat): AsyncGenerator<string> {
  let chunk = '';
  for await (const piece of { json, html: page, csv, junit }[format](source)) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

export const renderForTerminal = async (source: ReportSource, color: boolean): Promise<string> =>
  drawForTerminal(await describeReport(source, 'terminal'), color);

async function* json(source: ReportSource): AsyncGenerator<string> {
  const head = JSON.stringify(source.head, undefined, 2);
  if (source.resultsField === undefined) {
    yield `${head}\n`;
    return;
  }
  yield `${head.slice(0, -'\n}'.length)},\n  ${JSON.stringify(source.resultsField)}: [`;
  let separator = '';
  for await (const result of source.results()) {
    yield `${separator}\n    ${JSON.stringify(result)}`;
    separator = ',';
  }
  yield '\n  ]\n}\n';
}

async function* page(source: ReportSource): AsyncGenerator<string> {
  yield drawPage(await describeReport(source, 'file'));
}

/** The headline of an unfinished audit says all that there is to say. */
const blindSpotsIn = ({ status, blindSpots }: ReportSource['head']): string =>
  status === 'done' ? blindSpots.map(({ text }) => text).join(' ') : '';

async function* csv(source: ReportSource): AsyncGenerator<string> {
  const { head } = source;
  const renderer = await source.renderer();
  const bare = [
    ['audit', 'verdict', 'reason'],
    [head.id, head.verdict, headlineOf(source, renderer)],
  ];
  yield BYTE_ORDER_MARK;
  // Every row may look like a pass when the audit is none. The header and the first row then say so.
  const spots = blindSpotsIn(head);
  const added =
    spots === ''
      ? []
      : [
          ['audit_verdict', 'blind_spots'],
          [head.verdict, spots],
        ];
  const blank = added[0]?.map(() => '') ?? [];
  for await (const row of head.analyzed ? renderer.csv(source) : bare)
    yield csvLine([...row, ...(added.shift() ?? blank)]);
}

async function* junit(source: ReportSource): AsyncGenerator<string> {
  const { head } = source;
  const renderer = await source.renderer();
  const message = `${headlineOf(source, renderer)} ${blindSpotsIn(head)}`.trimEnd();
  const overall = { group: `evenhand.${head.kind}`, name: head.label, verdict: head.verdict, message };
  yield* junitXml(overall, () => (head.analyzed ? renderer.junit(source) : []));
}
