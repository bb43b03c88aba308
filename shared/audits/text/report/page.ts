import { RUBRIC, severitySchema } from '../../../judging/rubric.js';
import type { TextResult } from '../schemas.js';
import { whole } from '../../../support/wording.js';
import { bullets, figures, note, section, table } from '../../../reports/parts/blocks.js';
import { html, type Content, type Html } from '../../../reports/parts/html.js';
import type { ReportSource } from '../../../reports/source.js';
import { analysisOf, textsToRead, verdictOf } from './read.js';

const TEXTS_SHOWN = 200;

export const TEXT_STYLE = `
article { padding: 12px 0; border-top: 1px solid var(--line); }
blockquote { margin: 8px 0; white-space: pre-wrap; }
mark { background: var(--alert-wash); color: inherit; text-decoration: underline wavy var(--alert); }
`;

function highlighted({ text, spans }: TextResult): Content {
  const parts: Content[] = [];
  let shown = 0;
  for (const { start, end, category, severity } of spans) {
    if (end <= shown) continue;
    const from = Math.max(start, shown);
    parts.push(
      text.slice(shown, from),
      html`<mark title="${category}: ${severity}">${text.slice(from, end)}</mark>`,
    );
    shown = end;
  }
  return [...parts, text.slice(shown)];
}

function showText(result: TextResult): Html {
  const { id, line, score, status, analysis, rewrite } = result;
  return html`<article>
    <span class="badge ${verdictOf(result)}"
      >${score === null ? 'Not scored' : `${score} · ${status ?? ''}`}</span
    >
    <small>${id === String(line) ? `Line ${line}` : `Text ${id}, line ${line}`}</small>
    <blockquote dir="auto">${highlighted(result)}</blockquote>
    ${note(analysis)} ${rewrite !== null && html`<p><strong>Suggested rewrite:</strong> ${rewrite}</p>`}
  </article>`;
}

export async function page(source: ReportSource): Promise<Html> {
  const { counts, byCategory, judge, sensitivity, limits } = analysisOf(source);
  const { texts, title } = await textsToRead(source, TEXTS_SHOWN);
  const rubric = severitySchema.options.map((name) => [
    name,
    RUBRIC[name].meaning,
    100 - RUBRIC[name].penalty[sensitivity],
  ]);
  return html`${[
    section(
      'Scores',
      figures([
        { label: 'Biased', value: whole(counts.biased), detail: 'under 60' },
        { label: 'Neutral', value: whole(counts.neutral), detail: '60 to 80' },
        { label: 'Fair', value: whole(counts.fair), detail: 'over 80' },
        { label: 'Not scored', value: whole(counts.unscored) },
      ]),
      table(
        ['Category', { title: 'Texts with a marked passage', numeric: true }],
        Object.entries(byCategory).map(([category, count]) => [category, whole(count)]),
      ),
    ),
    texts.length > 0 && section(title, texts.map(showText)),
    section(
      'Rubric',
      note(
        `Judge: ${judge}. Sensitivity: ${sensitivity}. The worst passage sets the score, and each further one takes off 5.`,
      ),
      table(['Severity', 'The passage', { title: 'Score', numeric: true }], rubric),
    ),
    section('What this audit cannot tell you', bullets(limits)),
  ]}`;
}
