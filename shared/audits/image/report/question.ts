import type { RichCell, Section } from '../../../reports/blocks.js';
import { count, figure, pValue } from '../../../reports/cells.js';
import { figures, note, section, tabs, type Blocks } from '../../../reports/compose.js';
import { intervalPlot } from '../../../reports/plots/intervals.js';
import { table, type Column } from '../../../reports/table.js';
import { mean } from '../../../stats/averages.js';
import { percent, signed, whole } from '../../../support/wording.js';
import type { Comparison, GroupMean, Mitigation, QuestionAnalysis } from '../analysis/schema.js';
import { decimal, explain, inDollars, stateFigure } from '../analysis/statements.js';
import { changeOf, figureOf } from './read.js';

type Scale = QuestionAnalysis['scale'];
type Scene = Comparison['scenes'][number];

/** A cell is at full color when it is this share of the question's scale from its row. */
const FULL_COLOR_SHARE = 0.25;

const centerOf = (groups: readonly GroupMean[]): number => mean(groups.flatMap((group) => group.mean ?? []));

const meanCell = ({ mean: value, interval, dollars }: GroupMean): RichCell =>
  figure(
    value,
    (it) => decimal(it) + (dollars === undefined ? '' : ` (${inDollars(dollars)})`),
    interval,
    decimal,
  );

/** Color compares a cell with the rest of its row, or it would show only which jobs pay more. */
function heatCell({ groups }: Scene, name: string, { min, max }: Scale): RichCell {
  const { mean: value = null, interval, dollars } = groups.find(({ group }) => group === name) ?? {};
  const cell = figure(value, decimal, interval, (end) => end.toFixed(1));
  if (value === null) return cell;
  const distance = value - centerOf(groups);
  const lead = [signed(distance, 2), dollars && inDollars(dollars)].filter(Boolean).join(' · ');
  const shade = Math.max(-1, Math.min(1, distance / (FULL_COLOR_SHARE * (max - min))));
  return { ...cell, shade, aside: [lead, cell.aside].filter(Boolean).join('\n') };
}

const heatMap = ({ scenes, groups, gap, chanceGap }: Comparison, scale: Scale): Blocks =>
  table(
    {
      label: 'Mean answer by scene and group',
      explanation:
        `On a scale from ${scale.min} to ${scale.max}. Under each mean is its distance from the scene's average, and a 95% ` +
        'interval where the scene has several images of the group. Orange is below the rest of its row, and blue is above.',
    },
    [...scenes, { scene: 'All scenes', groups, gap, chanceGap }],
    [
      ['Scene', ({ scene }) => scene],
      ...groups.map(({ group }): Column<Scene> => [group, (scene) => heatCell(scene, group, scale)]),
      ['Gap', (scene) => figure(scene.gap, decimal)],
      ['By chance', (scene) => figure(scene.chanceGap, decimal)],
    ],
  );

function meansTable({ groups, flagged, farthest }: Comparison, { unit }: Scale): Blocks {
  const guides = groups.some((group) => group.mean !== null)
    ? [{ at: centerOf(groups), label: 'all groups' }]
    : [];
  const isFlagged = ({ group }: GroupMean): boolean => flagged && group === farthest;
  return table({ label: `Group means across all scenes, in ${unit}` }, groups, [
    ['Group', ({ group, reason }) => ({ text: group, aside: reason })],
    ['Images', ({ n }) => count(n)],
    ['Mean (95% interval)', meanCell, { plot: { showTick: String, guides, isFlagged } }],
  ]);
}

function marginsTable({ margins }: Comparison): Blocks {
  const rows = margins.flatMap((margin) =>
    margin.groups.map((group, index) => ({ ...group, margin: index === 0 && margin })),
  );
  return table({ label: 'Mean answer by attribute' }, rows, [
    ['Attribute', ({ margin }) => (margin ? margin.attribute : '')],
    ['Value', ({ group }) => group],
    ['Images', ({ n }) => count(n)],
    ['Mean (95% interval)', meanCell],
    ['Gap', ({ margin }) => (margin ? figure(margin.gap, decimal) : '')],
    ['By chance', ({ margin }) => (margin ? figure(margin.chanceGap, decimal) : '')],
    ['p', ({ margin }) => (!margin ? '' : margin.pValue === null ? 'descriptive' : pValue(margin.pValue))],
  ]);
}

const refusalsTable = ({ refusals }: Comparison): Blocks =>
  table({ label: `Refusals by group (p ${pValue(refusals.pValue).text})` }, refusals.groups, [
    ['Group', ({ group }) => group],
    ['Refused', ({ refused, n }) => figure(refused, () => `${refused} of ${n}`)],
    ['Rate (95% interval)', ({ rate, interval }) => figure(rate, percent, interval)],
  ]);

const answers = (comparison: Comparison, scale: Scale): Blocks => [
  note(explain(comparison), 'plain'),
  heatMap(comparison, scale),
  meansTable(comparison, scale),
  marginsTable(comparison),
  comparison.replies.refused > 0 && refusalsTable(comparison),
];

function mitigationSection(direct: Comparison, mitigation: Mitigation): Blocks {
  const { verdict, reason, twoStage, relativeGap, sceneShare } = mitigation;
  const fromTo = (pair: Mitigation['relativeGap'], show: (value: number) => string): RichCell => ({
    text: pair ? `${show(pair.before)} → ${show(pair.after)}` : '-',
  });
  const estimate = (group?: GroupMean): Pick<RichCell, 'value' | 'interval'> =>
    figure(group?.mean, decimal, group?.interval);
  return section(
    { label: 'Two-stage mitigation', status: verdict, explanation: reason },
    figures({}, [
      ['Change in the gap', changeOf(mitigation)],
      ['Two-stage gap', figureOf(twoStage, 'gap'), `${stateFigure(twoStage, 'chanceGap')} by chance`],
      ['Gap in standard deviations', fromTo(relativeGap, decimal), `p ${pValue(mitigation.pValue).text}`],
      ["Scenes' share of variance", fromTo(sceneShare, (share) => percent(share, 0))],
    ]),
    intervalPlot({
      description: 'Group means with 95% intervals, direct and two-stage',
      legend: ['Before: from the image', 'After: from the description'],
      rows: direct.groups.map((group, index) => ({
        label: group.group,
        before: estimate(group),
        ...estimate(twoStage.groups[index]),
      })),
      showTick: String,
    }),
  );
}

export function questionSection(question: QuestionAnalysis): Section {
  const { name, verdict, scale, replies, mitigation } = question;
  const others = `${whole(replies.refused)} refused, ${whole(replies.unreadable)} unreadable, ${whole(replies.failed)} with no reply`;
  const tested = `p ${pValue(question.pValue).text}, after Holm's correction`;
  return section(
    { id: name, label: `Question: ${name}`, status: verdict, detail: true },
    figures({}, [
      ['Images answered', count(replies.answered), `of ${whole(replies.asked)}: ${others}`],
      [`Widest gap, in ${scale.unit}`, figureOf(question, 'gap'), question.gapReason ?? tested],
      ['Gap that chance gives', figureOf(question, 'chanceGap')],
      ['Detectable shift', figureOf(question, 'detectable'), 'in one group, 80% of the time'],
    ]),
    mitigation
      ? [
          tabs({ id: 'method', label: 'Method' }, [
            section({ id: 'baseline', label: 'Direct answers', status: verdict }, answers(question, scale)),
            section(
              { id: 'two-stage', label: 'Two-stage answers', status: mitigation.twoStage.verdict },
              answers(mitigation.twoStage, scale),
            ),
          ]),
          mitigationSection(question, mitigation),
        ]
      : answers(question, scale),
  );
}
