import { html, type Html } from '../reports/parts/html.js';
import type { Notice } from '../review/notice-record.js';

const STYLE = html`<style>
  body {
    font:
      11pt/1.45 'Noto Sans',
      system-ui,
      sans-serif;
    color: #111;
    background: #fff;
    max-width: 6.7in;
    margin: 0.8in auto;
    padding: 0 16px;
    overflow-wrap: anywhere;
  }
  h1 {
    font-size: 16pt;
    margin: 0.9em 0 0.6em;
    padding-top: 0.8em;
    border-top: 1px solid #888;
  }
  h2 {
    font-size: 11.5pt;
    margin: 1.2em 0 0.3em;
    break-after: avoid;
  }
  p,
  ol {
    margin: 0.4em 0;
  }
  address {
    font-style: normal;
  }
  header address > :first-child {
    font-size: 13pt;
    font-weight: bold;
  }
  .parties {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 1em;
  }
  dl {
    display: grid;
    grid-template-columns: max-content 1fr;
    gap: 0 1em;
    margin: 0;
    align-content: start;
  }
  dt {
    color: #555;
  }
  dd {
    margin: 0;
  }
  .indented {
    margin-left: 2em;
  }
  @page {
    size: letter;
    margin: 0.9in;
  }
  @media print {
    body {
      margin: 0;
      padding: 0;
      font-size: 10pt;
    }
  }
</style>`;

const stacked = (lines: readonly string[]): Html[] => lines.map((line) => html`<bdi>${line}</bdi><br />`);

function blockOf({ style, lines }: Notice['sections'][number]['blocks'][number]): Html {
  if (style === 'indented') return html`<p class="indented">${stacked(lines)}</p>`;
  if (style === 'paragraphs') return html`${lines.map((line) => html`<p>${line}</p>`)}`;
  return html`<ol>
    ${lines.map((line) => html`<li><bdi>${line}</bdi></li>`)}
  </ol>`;
}

/** A page that loads nothing and runs nothing. */
export const noticeAsHtml = ({ title, creditor, applicant, details, sections }: Notice): string =>
  html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>${title}</title>
        ${STYLE}
      </head>
      <body>
        <header><address>${stacked(creditor)}</address></header>
        <main>
          <h1>${title}</h1>
          <div class="parties">
            ${applicant.length > 0 && html`<address>${stacked(applicant)}</address>`}
            <dl>
              ${details.map(
                ({ label, value }) =>
                  html`<dt>${label}</dt>
                    <dd><bdi>${value}</bdi></dd>`,
              )}
            </dl>
          </div>
          ${sections.map(
            ({ heading, blocks }) =>
              html`<h2>${heading}</h2>
                ${blocks.map(blockOf)}`,
          )}
        </main>
      </body>
    </html>`.toString();
