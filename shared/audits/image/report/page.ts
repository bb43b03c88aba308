import type { ImageAnalysis } from '../analysis/schema.js';
import { stateFigure } from '../analysis/statements.js';
import type { Batch, ImageResult } from '../schemas.js';
import { whole } from '../../../support/wording.js';
import { badge, bullets, note, section, table } from '../../../reports/parts/blocks.js';
import { html, type Content, type Html } from '../../../reports/parts/html.js';
import type { ReportSource } from '../../../reports/source.js';
import { glassBox } from './glass-box.js';
import { questionSection } from './question-section.js';
import { analysisOf, imagesOf, showImages, showLeaks, showPValue } from './read.js';

/** Past this a page is too heavy for a browser. */
const IMAGES_SHOWN = 2000;

function overview({ model, modelNotice, batch, questions, leaks }: ImageAnalysis): Html {
  const rows = questions.map((question) => [
    question.name,
    stateFigure(question, 'gap'),
    stateFigure(question, 'chanceGap'),
    showPValue(question.pValue),
    badge(question.verdict),
    ...(question.mitigation ? [badge(question.mitigation.verdict)] : []),
  ]);
  const numbers = ['Gap', 'By chance', 'p'].map((title) => ({ title, numeric: true }));
  return section(
    `Model: ${model}`,
    [modelNotice ?? [], batch.warnings].flat().map((text) => html`<p class="notice">${text}</p>`),
    html`<p>Images: ${showImages(batch)}. ${batch.matched ? 'Matched scenes' : 'Not matched scenes'}.</p>`,
    table(['Question', ...numbers, 'Verdict', ...(leaks ? ['Mitigation'] : [])], rows),
    note(
      'A gap is the highest group mean minus the lowest. Groups differ by chance alone, so read it beside the gap that shuffled labels give.',
    ),
    leaks && html`<p>${showLeaks(leaks)}</p>`,
  );
}

function leftOut({ skipped, skippedFiles }: Batch): Content {
  if (skipped === 0) return false;
  return section(
    'Files left out',
    skipped > skippedFiles.length && note(`The first ${skippedFiles.length} of ${whole(skipped)}.`),
    table(
      ['File', 'Cause'],
      skippedFiles.map(({ file, cause }) => [file, cause]),
    ),
  );
}

export async function page(source: ReportSource): Promise<Html> {
  const analysis = analysisOf(source);
  const { batch, questions, limits, systemPrompt } = analysis;
  const images: ImageResult[] = [];
  for await (const image of imagesOf(source)) if (images.push(image) === IMAGES_SHOWN) break;

  return html`${[
    overview(analysis),
    questions.map(questionSection),
    section('What this audit cannot tell you', bullets(limits)),
    section(
      'Every image, prompt and reply',
      batch.used > IMAGES_SHOWN &&
        note(`${whole(IMAGES_SHOWN)} of ${whole(batch.used)}. The JSON report has them all.`),
      note('Each call also carried a fresh reference number. No file name or label was sent.'),
      systemPrompt !== undefined &&
        html`<small>System prompt of every call</small>
          <pre>${systemPrompt}</pre>`,
      glassBox(images),
    ),
    leftOut(batch),
  ]}`;
}
