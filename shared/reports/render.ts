import type { ReportHead } from '../engine/report.js';
import { counted } from '../support/wording.js';
import { badge } from './parts/blocks.js';
import { BYTE_ORDER_MARK, csvLine } from './parts/csv.js';
import { html } from './parts/html.js';
import { junitXml } from './parts/junit.js';
import { STYLE } from './parts/style.js';
import { paint, toTerminalText, wrapped } from './parts/terminal.js';
import type { Renderer, ReportSource } from './source.js';

export const REPORT_FORMATS = {
  json: { extension: 'json', mediaType: 'application/json' },
  html: { extension: 'html', mediaType: 'text/html; charset=utf-8' },
  csv: { extension: 'csv', mediaType: 'text/csv; charset=utf-8' },
  junit: { extension: 'xml', mediaType: 'application/xml' },
} as const;
export type ReportFormat = keyof typeof REPORT_FORMATS;

/** A report runs no script and loads nothing, whatever text it holds. */
const CONTENT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const DISCLAIMER = 'Evenhand gives evidence, not legal conclusions. A person makes the final decision.';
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

export async function renderForTerminal(source: ReportSource, color: boolean): Promise<string> {
  const { head } = source;
  const renderer = await source.renderer();
  const lines = [
    paint.strong(`${renderer.title}: ${head.label}`),
    '',
    paint.verdict(head.verdict),
    ...wrapped(headlineOf(source, renderer)),
    '',
    ...(head.analyzed ? [...(await renderer.terminal(source, paint)), ''] : []),
    paint.faint(provenance(head)),
  ];
  return toTerminalText(lines, color);
}

function headlineOf(source: ReportSource, renderer: Renderer): string {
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
  const { head } = source;
  const renderer = await source.renderer();
  const styleSheet = html([`<style>${STYLE}${renderer.style ?? ''}</style>`]);
  yield html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${renderer.title}: ${head.label}</title>
        ${styleSheet}
      </head>
      <body>
        <main>
          <header>
            <p class="brand">Evenhand</p>
            <h1>${renderer.title}: ${head.label}</h1>
            <p class="note">${provenance(head)}</p>
          </header>
          <section class="verdict">
            ${badge(head.verdict)}
            <p class="headline">${headlineOf(source, renderer)}</p>
          </section>
          ${head.analyzed && (await renderer.html(source))}
          <footer>${DISCLAIMER}</footer>
        </main>
      </body>
    </html>`.toString();
}

async function* csv(source: ReportSource): AsyncGenerator<string> {
  const { head } = source;
  const renderer = await source.renderer();
  const bare = [
    ['audit', 'verdict', 'reason'],
    [head.id, head.verdict, headlineOf(source, renderer)],
  ];
  yield BYTE_ORDER_MARK;
  for await (const row of head.analyzed ? renderer.csv(source) : bare) yield csvLine(row);
}

async function* junit(source: ReportSource): AsyncGenerator<string> {
  const { head } = source;
  const renderer = await source.renderer();
  const message = headlineOf(source, renderer);
  const overall = { group: `evenhand.${head.kind}`, name: head.label, verdict: head.verdict, message };
  yield* junitXml(overall, () => (head.analyzed ? renderer.junit(source) : []));
}
