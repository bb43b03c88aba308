import { describe, expect, it } from '@jest/globals';
import { strFromU8, unzipSync } from 'fflate';
import type { Cell } from '../../shared/reports/blocks.js';
import { blocksOf, type Blocks } from '../../shared/reports/compose.js';
import { drawPdf } from '../../shared/reports/draw-pdf.js';
import { drawWorkbook } from '../../shared/reports/draw-workbook.js';
import { intervalPlot } from '../../shared/reports/plots/intervals.js';
import { table } from '../../shared/reports/table.js';
import { range } from '../../shared/support/iterate.js';
import { pagesDrawnBy, sheetsIn } from '../support/documents.js';
import { everyBlock, WORDS_OF_EVERY_BLOCK } from './every-block.js';

const DATE = new Date('2026-03-31');
const reportOf = (...blocks: Blocks[]) => ({ title: 'Review', blocks: blocksOf(blocks) });
const pdfOf = (...blocks: Blocks[]) => pagesDrawnBy(() => drawPdf(reportOf(blocks), DATE));
const columnOf = (cells: Cell[], label = 'Table') => table({ label }, cells, [['Figure', (cell) => cell]]);

describe('a PDF', () => {
  it('draws a block of each type, and gives the code of a character that it has no font for', async () => {
    const { pages, offPage } = await pagesDrawnBy(() => drawPdf(everyBlock('Nguyễn ส\u0000'), DATE));
    for (const words of [...WORDS_OF_EVERY_BLOCK, '[U+0E2A]']) expect(pages.join(' ')).toContain(words);
    expect(offPage).toEqual([]);
  });

  it('keeps every cell of a table that is too long and too wide, under its heading', async () => {
    const columns = range(0, 12).map(
      (at) => [`headingnumber${at}.`, (row: number) => `r${row}c${at}.`] as const,
    );
    const { pages, offPage } = await pdfOf(table({}, range(0, 50), columns));
    for (const at of range(0, 12)) {
      for (const row of range(0, 50))
        expect(pages.find((page) => page.includes(`r${row}c${at}.`))).toContain(`headingnumber${at}.`);
    }
    expect(offPage).toEqual([]);
  });

  it('carries a cell or a plot that is taller than a page on to the next', async () => {
    const tall = await pdfOf(columnOf([`${'word '.repeat(2500)}last`]));
    expect(tall.pages.length).toBeGreaterThan(1);
    expect(tall.pages.at(-1)).toContain('last');
    const rows = range(0, 60).map((value) => ({ label: `Branch ${value}`, value }));
    expect((await pdfOf(intervalPlot({ description: 'Rate', rows, showTick: String }))).pages).toHaveLength(
      2,
    );
  });
});

describe('a workbook', () => {
  it.each([
    [{ text: '81.2%', value: 0.81234 }, 0.81234, '0.0%'],
    [{ text: '6.125%', value: 6.125 }, 6.125, '0.000"%"'],
    [{ text: '-25.0', value: -0.25 }, -25, '0.0'],
    [{ text: '+25 bp', value: 0.0025 }, 25, '0" bp"'],
    [{ text: '$1,200', value: 1200.4 }, 1200.4, '"$"#,##0'],
    [{ text: '0.01', value: 0.0051 }, 0.0051, '0.00'],
    [{ text: '20%-<30%', value: 25 }, '20%-<30%', '@'],
  ])('writes %j as %j', async (cell, value, format) => {
    const [, , sheet] = await sheetsIn(await drawWorkbook(reportOf(columnOf([cell])), DATE));
    expect(sheet!.cells!.get('1,0')).toMatchObject({ value, style: { numFmt: format } });
  });

  it('gives an interval its own columns, and leaves a missing figure empty', async () => {
    const cells: Cell[] = [
      { text: '+50.0', value: 0.5, interval: [0.25, 0.75], aside: '+25.0 to +75.0' },
      { text: '-', value: null },
      { text: '0.0', value: 0, interval: [-0.125, 0.125] },
      { text: '<0.001', value: 1e-9, aside: 'tiny' },
    ];
    const [, , sheet] = await sheetsIn(await drawWorkbook(reportOf(columnOf(cells)), DATE));
    expect(sheet!.rows.slice(0, 5)).toEqual([
      ['Figure', 'Figure: low', 'Figure: high', 'Figure: remark'],
      [50, 25, 75, null],
      [null, null, null, null],
      [0, -12.5, 12.5, null],
      [1e-9, null, null, 'tiny'],
    ]);
  });

  it('puts an interval in the unit of its heading, though every figure is zero', async () => {
    const zero: Cell = { text: '0.0', value: 0, interval: [0, 0.25], aside: '0.0 to +25.0' };
    const [, , sheet] = await sheetsIn(await drawWorkbook(reportOf(columnOf([zero])), DATE));
    expect(sheet!.rows[1]).toEqual([0, 0, 25]);
  });

  it('keeps text as text, and names a sheet for each table whatever its label', async () => {
    const texts = ['=1+1', '+1', '@SUM(A1)', '007', '1-2', '#N/A', 'TRUE', '<b>&'];
    const label = "a/b: [c]*? 'a label that is longer than Excel allows'";
    const bytes = await drawWorkbook(reportOf(columnOf(texts, label), columnOf(texts, label)), DATE);
    const [contents, , first, second] = await sheetsIn(bytes);
    expect(contents!.rows.slice(1, 3).map(([name]) => name)).toEqual([first!.name, second!.name]);
    expect(first!.rows.slice(1, 9).flat()).toEqual(texts);
    const xml = strFromU8(unzipSync(bytes)['xl/worksheets/sheet3.xml']!);
    expect(new Set(xml.match(/ t="\w+"|<f\b/g))).toEqual(new Set([' t="s"', ' t="inlineStr"']));
  });
});
