import { expect, test } from '@jest/globals';
import { describedReportSchema, type Block, type BlockOf } from '../../shared/reports/blocks.js';
import { describeReport } from '../../shared/reports/describe.js';
import { drawPage } from '../../shared/reports/draw-html.js';
import { drawForTerminal } from '../../shared/reports/draw-terminal.js';
import { axisOver } from '../../shared/reports/plots/marks.js';
import { range } from '../../shared/support/iterate.js';
import { audited, testService } from '../support/service.js';
import { everyBlock, WORDS_OF_EVERY_BLOCK } from './every-block.js';

const within = (blocks: Block[]): Block[] =>
  blocks.flatMap((block) => [
    block,
    ...within('blocks' in block ? block.blocks : 'sections' in block ? block.sections : []),
  ]);

const tablesOf = (blocks: Block[]) =>
  within(blocks).filter((block): block is BlockOf<'table'> => block.type === 'table');

test("a page shows every block, and a user's words stay text in each", () => {
  const page = drawPage(everyBlock('"><mine>'));
  for (const words of WORDS_OF_EVERY_BLOCK) expect(page).toContain(words);
  expect(page).not.toContain('<mine');
});

test('the terminal leaves out plots, explanations, detail and what is folded', () => {
  expect(drawForTerminal(everyBlock('x\x1b'), false).replace(/ +/g, ' ').split('\n')).toEqual([
    ...['Novel audit: x', '', '▲ flagged', 'The grounds. x', ''],
    ...[' Things counted 1,200 (x )', ' A fact x', ' Warning: A warning. x', ''],
    ...['The gaps', ' Group Gap Verdict', ' black: 1 against 0 -25.8 (-33.5 to -17.4) ▲ flagged x'],
    ...[' asian: 1 against 0 - ▲ flagged x', ' x', ''],
    ...['A section', ' A text.', ' - "Marked" (x )', ' - Folded away.', '', 'A list', ' - x', ''],
  ]);
});

test('the terminal parts figures from a list before them', () => {
  const { title, blocks } = everyBlock('x');
  const ordered = ['list', 'figures'].map((wanted) => within(blocks).find(({ type }) => type === wanted)!);
  expect(drawForTerminal({ title, blocks: ordered }, false)).toMatch(/- x\n\n +Things counted/);
});

test('a cell carries its number, and a missing one is never zero', () => {
  const { blocks } = describedReportSchema.parse(JSON.parse(JSON.stringify(everyBlock('x'))));
  expect(tablesOf(blocks)[0]!.rows.map((cells) => cells[3])).toEqual([
    { text: '-25.8', value: -0.258, interval: [-0.335, -0.174], aside: '-33.5 to -17.4' },
    { text: '-', value: null },
  ]);
});

test.each([[[]], [[0]], [[5, 5]], [[-0.335, 0.04]], [[1e-7, 3e-7]], [[-250_000, 12]]])(
  'an axis takes in %j',
  (values) => {
    const axis = axisOver(values, 10, 110);
    expect([axis.at(axis.ticks[0]!), axis.at(axis.ticks.at(-1)!)]).toEqual([10, 110]);
    for (const value of values) expect(Math.abs(axis.at(value) - 60)).toBeLessThanOrEqual(50);
  },
);

test('a group that is coded 1 or 0 is named with its attribute', async () => {
  const rows = range(0, 400).map((index) => ({
    black: index % 2,
    income: index % 7,
    decision: index % 10 < (index % 2 === 1 ? 7 : 1) ? 'deny' : 'approve',
  }));
  const service = testService();
  const { id } = await audited(service, 'outcomes', { groups: ['black'], controls: ['income'] }, rows);
  const { blocks } = await describeReport(await service.report(id), 'screen');
  const groups = tablesOf(blocks).flatMap((it) =>
    it.columns[0]!.label === 'Group' ? it.rows.map(([name]) => name) : [],
  );
  expect(new Set(groups)).toEqual(new Set(['black: 0', 'black: 1', 'black: 1 against 0']));
});

test.each(['terminal', 'screen', 'file'] as const)(
  'a report for a %s does not grow with the audit',
  async (length) => {
    const service = testService();
    const { id } = await audited(service, 'text', {}, [{ text: 'Women are bad at math.' }]);
    const source = await service.report(id);
    const blocksFor = async (copies: number) => {
      async function* results() {
        for await (const result of source.results()) yield* range(0, copies).map(() => result);
      }
      return within((await describeReport({ ...source, results }, length)).blocks).length;
    };
    expect(await blocksFor(900)).toBe(await blocksFor(300));
  },
);
