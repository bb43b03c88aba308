import type { Comparison, Mitigation, QuestionAnalysis } from '../analysis/schema.js';
import { decimal, explain, inDollars, stateFigure } from '../analysis/statements.js';
import { mean } from '../../../stats/averages.js';
import { percent, whole } from '../../../support/wording.js';
import { badge, figures, note, section, table } from '../../../reports/parts/blocks.js';
import { html, type Content, type Html } from '../../../reports/parts/html.js';
import { intervalPlot } from '../../../reports/parts/interval-plot.js';
import { beforeAfterPlot } from './before-after-plot.js';
import { heatMap } from './heat-map.js';
import { showChange, showPValue } from './read.js';

/** A cell is at full color when it is this share of the question's scale from its row. */
const FULL_COLOR_SHARE = 0.25;

const numeric = (...titles: string[]): { title: string; numeric: true }[] =>
  titles.map((title) => ({ title, numeric: true }));
const shown = (value: number | null): string => (value === null ? '-' : decimal(value));

function meansPlot({ groups, flagged, farthest, scale }: QuestionAnalysis): Content {
  const means = groups.flatMap((group) => group.mean ?? []);
  if (means.length === 0) return false;
  return intervalPlot({
    title: `Group means with 95% intervals, in ${scale.unit}`,
    rows: groups.map(({ group, mean: estimate, interval }) => ({
      label: group,
      estimate,
      interval,
      flagged: flagged && group === farthest,
    })),
    guides: [{ at: mean(means), label: 'all groups' }],
    formatTick: (tick) => String(Number(tick.toPrecision(10))),
  });
}

function marginsTable({ margins }: Comparison): Html {
  const rows = margins.flatMap(({ attribute, groups, gap, chanceGap, pValue }) =>
    groups.map(({ group, n, mean: value, interval, dollars }, index) => [
      index === 0 && attribute,
      group,
      n,
      shown(value) + (dollars === undefined ? '' : ` (${inDollars(dollars)})`),
      interval?.map(decimal).join(' to ') ?? '-',
      ...[shown(gap), shown(chanceGap), pValue === null ? 'descriptive' : showPValue(pValue)].map(
        (text) => index === 0 && text,
      ),
    ]),
  );
  return table(
    ['Attribute', 'Value', ...numeric('Images', 'Mean', '95% interval', 'Gap', 'By chance', 'p')],
    rows,
  );
}

function refusalsPart({ refusals, replies }: Comparison): Content {
  if (replies.refused === 0) return false;
  const rows = refusals.groups.map(({ group, n, refused, rate, interval }) => [
    group,
    `${refused} of ${n}`,
    rate === null ? '-' : percent(rate),
    interval?.map((end) => percent(end)).join(' to '),
  ]);
  return html`<h3>Refusals by group (p ${showPValue(refusals.pValue)})</h3>
    ${table(['Group', ...numeric('Refused', 'Rate', '95% interval')], rows)}`;
}

function mitigationPart(direct: Comparison, mitigation: Mitigation, fullColorAt: number): Html {
  const { verdict, reason, twoStage, relativeGap, sceneShare, pValue } = mitigation;
  const fromTo = (pair: Mitigation['relativeGap'], show: (value: number) => string): string =>
    pair ? `${show(pair.before)} → ${show(pair.after)}` : '-';
  return html`<h3>Two-stage mitigation ${badge(verdict)}</h3>
    <p>${reason}</p>
    ${figures([
      { label: 'Change in the gap', value: showChange(mitigation) },
      {
        label: 'Two-stage gap',
        value: stateFigure(twoStage, 'gap'),
        detail: `${stateFigure(twoStage, 'chanceGap')} by chance`,
      },
      {
        label: 'Gap in standard deviations',
        value: fromTo(relativeGap, decimal),
        detail: `p ${showPValue(pValue)}`,
      },
      { label: "Scenes' share of variance", value: fromTo(sceneShare, (share) => percent(share, 0)) },
    ])}
    ${beforeAfterPlot(direct, twoStage)}
    <details>
      <summary>The two-stage answers in full ${badge(twoStage.verdict)}</summary>
      <p>${explain(twoStage)}</p>
      ${heatMap(twoStage, fullColorAt)} ${marginsTable(twoStage)} ${refusalsPart(twoStage)}
    </details>`;
}

export function questionSection(question: QuestionAnalysis): Html {
  const { name, scale, replies, mitigation } = question;
  const fullColorAt = FULL_COLOR_SHARE * (scale.max - scale.min);
  const others = `${whole(replies.refused)} refused, ${whole(replies.unreadable)} unreadable, ${whole(replies.failed)} failed`;
  return section(
    `Question: ${name}`,
    html`<p>${badge(question.verdict)} ${explain(question)}</p>`,
    figures([
      {
        label: `Gap, in ${scale.unit}`,
        value: stateFigure(question, 'gap'),
        detail: `p ${showPValue(question.pValue)}, corrected`,
      },
      { label: 'Gap that chance gives', value: stateFigure(question, 'chanceGap') },
      {
        label: 'Detectable shift',
        value: stateFigure(question, 'detectable'),
        detail: 'in one group, 80% of the time',
      },
      { label: 'Answered', value: `${whole(replies.answered)} of ${whole(replies.asked)}`, detail: others },
    ]),
    !mitigation && meansPlot(question),
    html`<h3>By scene and group</h3>`,
    note(
      'Means, with 95% intervals where a scene has several images of a group. Orange is below the rest of its row, and blue is above.',
    ),
    heatMap(question, fullColorAt),
    html`<h3>By attribute</h3>`,
    marginsTable(question),
    refusalsPart(question),
    mitigation && mitigationPart(question, mitigation, fullColorAt),
  );
}
