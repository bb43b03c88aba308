import { html, type Content, type Html } from './html.js';
import { VERDICT_MARKS, verdictLabel } from './verdicts.js';

export const badge = (verdict: string): Html =>
  html`<span class="badge ${verdict}">${VERDICT_MARKS[verdict]} ${verdictLabel(verdict)}</span>`;

export const section = (title: string, ...body: Content[]): Html =>
  html`<section>
    <h2>${title}</h2>
    ${body}
  </section>`;

export const note = (text: Content): Html => html`<p class="note">${text}</p>`;

export const bullets = (items: readonly Content[]): Html =>
  html`<ul>
    ${items.map((item) => html`<li>${item}</li>`)}
  </ul>`;

export interface Column {
  readonly title: string;
  readonly numeric?: boolean;
}

export function table(columns: readonly (Column | string)[], rows: readonly (readonly Content[])[]): Html {
  const heads = columns.map((column): Column => (typeof column === 'string' ? { title: column } : column));
  const align = (index: number): string => (heads[index]?.numeric ? 'number' : 'text');
  const row = (cells: readonly Content[]): Html =>
    html`<tr>
      ${cells.map((cell, index) => html`<td class="${align(index)}">${cell}</td>`)}
    </tr>`;
  return html`<div class="scroll">
    <table>
      <thead>
        <tr>
          ${heads.map(({ title }, index) => html`<th class="${align(index)}">${title}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(row)}
      </tbody>
    </table>
  </div>`;
}

/** A row of headline figures. */
export const figures = (items: readonly { label: string; value: string; detail?: string }[]): Html =>
  html`<dl class="figures">
    ${items.map(
      ({ label, value, detail }) =>
        html`<div>
          <dt>${label}</dt>
          <dd>${value}${detail !== undefined && html`<small>${detail}</small>`}</dd>
        </div>`,
    )}
  </dl>`;
