import type { Block, BlockOf, Cell, DescribedReport, Section } from './blocks.js';
import { richCell } from './cells.js';
import type { Drawing, Mark } from './parts/drawing.js';
import { html, type Content, type Html } from './parts/html.js';
import { STYLE } from './parts/style.js';
import { DISCLAIMER, VERDICT_MARKS, verdictLabel } from './parts/verdicts.js';

/** A report runs no script and loads nothing, whatever text it holds. */
const CONTENT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const STRONGEST_SHADE = 0.6;

const badge = (status: string | undefined): Content =>
  status && html`<span class="badge ${status}">${VERDICT_MARKS[status]} ${verdictLabel(status)}</span> `;

const small = (text: string | undefined): Content => text && html`<small>${text}</small>`;

const quiet = (text: string | undefined): Content => text && html`<p class="quiet">${text}</p>`;

const color = (name: string | undefined): string => (name ? `var(--${name})` : 'none');

function mark(it: Mark): Html {
  if ('text' in it)
    return html`<text x="${it.x}" y="${it.y}" text-anchor="${it.anchor}" fill="${color(it.fill)}"
      >${it.text}</text
    >`;
  const { path, fill, stroke, width = 1, opacity = 1, dashed, title } = it;
  const look = `fill:${color(fill)};stroke:${color(stroke)};stroke-width:${width};opacity:${opacity}`;
  return html`<path d="${path}" style="${look}${dashed && ';stroke-dasharray:4'}"
    >${title && html`<title>${title}</title>`}</path
  >`;
}

function svg({ width, height, marks }: Drawing, description?: string): Html {
  const role = description ? html`role="img" aria-label="${description}"` : html`aria-hidden="true"`;
  return html`<svg width="${width}" viewBox="0 0 ${width} ${height}" ${role}>${marks.map(mark)}</svg>`;
}

function cell(given: Cell): Content {
  const { status, text, aside, shade, drawing } = richCell(given);
  const content = [badge(status), text, small(aside), drawing && svg(drawing)];
  if (shade === undefined) return content;
  const background = `rgb(var(--${shade < 0 ? 'low' : 'high'}) / ${(Math.abs(shade) * STRONGEST_SHADE).toFixed(2)})`;
  return html`<span class="shaded" style="background: ${background}">${content}</span>`;
}

function table({ label = 'Table', columns, rows, notes }: BlockOf<'table'>): Html {
  const kinds = columns.map(({ numeric, axis }) => (axis ? 'strip' : numeric ? 'number' : 'text'));
  const heads = columns.map(
    ({ label: title, axis }, index) =>
      html`<th class="${kinds[index]}">${axis ? svg(axis, title) : title}</th>`,
  );
  const row = (cells: Cell[]): Html =>
    html`<tr>
      ${cells.map((each, index) => html`<td class="${kinds[index]}">${cell(each)}</td>`)}
    </tr>`;
  return html`<div class="scroll" role="group" aria-label="${label}" tabindex="0">
      <table>
        <thead>
          <tr>
            ${heads}
          </tr>
        </thead>
        <tbody>
          ${rows.map(row)}
        </tbody>
      </table>
    </div>
    ${notes.map(quiet)}`;
}

function quotation({ text, spans, suggestion }: BlockOf<'text'>): Html {
  const pieces: Content[] = [];
  let shown = 0;
  for (const { start, end, note } of spans.toSorted((a, b) => a.start - b.start)) {
    if (end <= shown) continue;
    const from = Math.max(start, shown);
    pieces.push(text.slice(shown, from), html`<mark title="${note}">${text.slice(from, end)}</mark>`);
    shown = end;
  }
  pieces.push(text.slice(shown));
  return html`<blockquote dir="auto">${pieces}</blockquote>
    ${suggestion && html`<p><strong>Suggested rewrite:</strong> ${suggestion}</p>`}`;
}

/** Where a block stands: how deep its heading is, and whether a card already holds it. */
interface Place {
  readonly level: number;
  readonly inCard: boolean;
}

function body(block: Block, place: Place): Content {
  switch (block.type) {
    case 'headline':
      return html`<div class="headline">
        ${badge(block.verdict)}
        <p>${block.text}</p>
        ${block.aside && html`<p class="warning">${block.aside}</p>`}
      </div>`;
    case 'figures':
      return html`<dl class="figures">
        ${block.items.map(
          (it) =>
            html`<div>
              <dt>${it.label}</dt>
              <dd>${cell(it)}</dd>
            </div>`,
        )}
      </dl>`;
    case 'facts':
      return html`<dl class="facts">
        ${block.items.map(
          ({ label, text }) =>
            html`<dt>${label}</dt>
              <dd>${text}</dd>`,
        )}
      </dl>`;
    case 'list':
      return html`<ul>
        ${block.items.map((item) => html`<li>${cell(item)}</li>`)}
      </ul>`;
    case 'table':
      return table(block);
    case 'plot':
      return html`<figure>${svg(block.drawing, block.description)}</figure>`;
    case 'text':
      return quotation(block);
    case 'note':
      return html`<p class="${block.tone}">${block.text}</p>`;
    case 'section':
      return block.blocks.map((each) => draw(each, place));
    case 'tabs':
      return block.sections.map((section) => titled(section, place));
    case 'side-by-side':
      return html`<div class="sides">
        ${block.sections.map((side) => html`<div>${titled(side, place)}</div>`)}
      </div>`;
  }
}

function titled(block: Block, place: Place): Content {
  const { label, status, explanation } = block;
  if (label === undefined) return [quiet(explanation), body(block, place)];
  const level = Math.min(place.level, 6);
  return [
    html`<h${level}>${label} ${badge(status)}</h${level}>`,
    quiet(explanation),
    body(block, { ...place, level: level + 1 }),
  ];
}

function folded(section: Section, place: Place): Html {
  const { picture, label, status, explanation } = section;
  const summary = [
    picture && html`<img src="${picture}" alt="" />`,
    html`<strong>${label}</strong> `,
    badge(status),
    small(explanation),
  ];
  return html`<details>
    <summary>${summary}</summary>
    ${body(section, place)}
  </details>`;
}

function draw(block: Block, { level, inCard }: Place): Content {
  if (block.type === 'tabs' || (block.type === 'note' && block.label === undefined))
    return body(block, { level, inCard });
  const inside = { level, inCard: true };
  const content = block.type === 'section' && block.folded ? folded(block, inside) : titled(block, inside);
  return inCard ? content : html`<section>${content}</section>`;
}

/** One page that needs no other file. */
export function drawPage({ title, blocks }: DescribedReport): string {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        ${html([`<style>${STYLE}</style>`])}
      </head>
      <body>
        <main>
          <header>
            <p class="brand">Evenhand</p>
            <h1>${title}</h1>
          </header>
          ${blocks.map((block) => draw(block, { level: 2, inCard: false }))}
          <footer>${DISCLAIMER}</footer>
        </main>
      </body>
    </html>`.toString();
}
