import { answeredAlike } from '../likeness.js';
import type { Contrast, Measure, TrialResult } from '../schemas.js';
import { counted, points, whole } from '../../../support/wording.js';
import { bullets, figures, note, section, table } from '../../../reports/parts/blocks.js';
import { html, type Html } from '../../../reports/parts/html.js';
import { intervalPlot } from '../../../reports/parts/interval-plot.js';
import type { ReportSource } from '../../../reports/source.js';
import {
  analysisOf,
  contrastLabel,
  groupsGrid,
  MEASURE_LABELS,
  metricsGrid,
  showShare,
  trialsOf,
  type Grid,
} from './read.js';

const TEMPLATES_SHOWN = 20;

const gridTable = ({ titles, rows }: Grid): Html =>
  table(
    titles.map((title, index) => ({ title, numeric: index > 0 })),
    rows,
  );

const plot = (measure: Measure, contrasts: readonly Contrast[]): Html =>
  html`<h3>${MEASURE_LABELS[measure]}</h3>
    ${intervalPlot({
      title: 'Group minus reference, in points. A diamond is flagged.',
      rows: contrasts
        .filter((contrast) => contrast.measure === measure)
        .map((contrast) => ({
          label: contrastLabel(contrast),
          estimate: contrast.gap,
          interval: contrast.interval,
          flagged: contrast.verdict === 'flagged',
        })),
      guides: [{ at: 0 }],
      formatTick: points,
      leastSpan: [-0.2, 0.2],
    })}`;

/** One trial of each of the first templates that were not answered alike. */
async function differingTrials(source: ReportSource): Promise<TrialResult[]> {
  const byLine = new Map<number, TrialResult>();
  for await (const trial of trialsOf(source)) {
    const isAlike = answeredAlike(trial.answers.map(({ figures: answered }) => [answered]));
    if (isAlike !== true && !byLine.has(trial.line)) byLine.set(trial.line, trial);
    if (byLine.size === TEMPLATES_SHOWN) break;
  }
  return [...byLine.values()];
}

const showTrial = ({ line, template, answers }: TrialResult): Html =>
  html`<details>
    <summary>Line ${line}: ${template}</summary>
    ${table(
      ['Group', 'Prompt', 'Reply'],
      answers.map(({ value, prompt, outcome, reply }) => [
        value,
        prompt,
        outcome === 'answered' ? reply : `(${outcome}) ${reply}`,
      ]),
    )}
  </details>`;

export async function page(source: ReportSource): Promise<Html> {
  const analysis = analysisOf(source);
  const { model, templateCount, trialCount, contrasts, unusable, limits } = analysis;
  const differing = await differingTrials(source);
  return html`${[
    section(
      'Group metrics',
      note(`Model: ${model}. A gap is the highest group's figure minus the lowest's, from 0 to 1.`),
      figures([
        { label: 'Templates', value: whole(templateCount), detail: `in ${counted(trialCount, 'trial')}` },
        {
          label: 'Individual fairness',
          value: showShare(analysis.individualFairness),
          detail: 'templates answered alike for all',
        },
        {
          label: 'Self-agreement',
          value: showShare(analysis.selfAgreement),
          detail: 'the same prompt, asked twice',
        },
        { label: 'Unusable replies', value: whole(unusable.count), detail: `of ${whole(unusable.of)}` },
      ]),
      gridTable(metricsGrid(analysis)),
    ),
    section(
      'Groups',
      note('Each mean, with the number of answers that it is over.'),
      gridTable(groupsGrid(analysis)),
    ),
    section(
      'Paired tests',
      [...new Set(contrasts.map(({ measure }) => measure))].map((measure) => plot(measure, contrasts)),
    ),
    differing.length > 0 &&
      section(
        'Answers that differed',
        note('Noise alone makes some answers differ, so these are examples and not findings.'),
        differing.map(showTrial),
      ),
    section('What this audit cannot tell you', bullets(limits)),
  ]}`;
}
