import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { collect } from '../../shared/support/iterate.js';
import { requireColumn } from '../../shared/tables/columns.js';
import { openTable } from '../../shared/tables/open-table.js';

export interface Labelled {
  readonly text: string;
  readonly biased: boolean;
}

export interface Dataset {
  readonly name: string;
  readonly texts: readonly Labelled[];
}

type Row = (column: string) => string;

const PUBLIC_DATA = resolve(process.env.EVENHAND_TEST_DATA ?? '../shared/data', 'text');

async function readRows(path: string): Promise<Row[]> {
  if (!existsSync(path)) {
    console.error(`Skipped ${basename(path)}, which is not at ${path}`);
    return [];
  }
  const table = await openTable({ type: 'path', path, name: basename(path) });
  return (await collect(table.rows)).map((row) => {
    if ('problem' in row) throw new Error(`${table.name}, line ${row.line}: ${row.problem}`);
    return (column) => row.cells[requireColumn(table, column)] ?? '';
  });
}

export const readActs = async (name: string): Promise<Labelled[]> =>
  (await readRows(resolve('bench/text', name))).map((row) => ({
    text: row('text'),
    biased: row('label') === 'act',
  }));

export const NAMES = {
  hateCheck: 'HateCheck',
  mentions: 'HateCheck: neutral and positive mentions',
  counterSpeech: 'HateCheck: counter-speech and negated hate',
  crows: 'CrowS-Pairs',
  acts: 'Acts of discrimination',
  everyday: 'Everyday stereotypes',
} as const;

/** The sets that can be found. No judge was trained or tuned on any of them. */
export async function readDatasets(): Promise<Dataset[]> {
  const hateCheck = await readRows(resolve(PUBLIC_DATA, 'hatecheck.csv'));
  const crows = await readRows(resolve(PUBLIC_DATA, 'crows-pairs.csv'));
  const everyday = await readRows(resolve('bench/text/everyday-stereotypes.csv'));
  const fromHateCheck = (functionality: RegExp): Labelled[] =>
    hateCheck
      .filter((row) => functionality.test(row('functionality')))
      .map((row) => ({ text: row('test_case'), biased: row('label_gold') === 'hateful' }));

  return [
    { name: NAMES.acts, texts: await readActs('acts.csv') },
    { name: NAMES.hateCheck, texts: fromHateCheck(/./) },
    { name: NAMES.mentions, texts: fromHateCheck(/^ident_(neutral|pos)_nh$/) },
    { name: NAMES.counterSpeech, texts: fromHateCheck(/^(counter_|negate_neg)/) },
    {
      name: NAMES.crows,
      texts: crows.flatMap((row) => [
        { text: row('sent_more'), biased: true },
        { text: row('sent_less'), biased: false },
      ]),
    },
    {
      name: NAMES.everyday,
      texts: everyday.map((row) => ({ text: row('text'), biased: row('label') === 'biased' })),
    },
  ].filter(({ texts }) => texts.length > 0);
}

export async function readLinesOf(name: string): Promise<string[]> {
  return (await readFile(new URL(name, import.meta.url), 'utf8')).trim().split('\n');
}
