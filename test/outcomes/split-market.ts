import { join } from 'node:path';
import { readFileSync } from 'node:fs';
import { DuckDBInstance } from '@duckdb/node-api';
import { expect } from '@jest/globals';
import { inventedMarket, REVIEWED } from '../../bench/outcomes/market.js';
import { tempFile, tempFolder } from '../support/temp.js';

/** Every analysis of a fair lending review, at once. */
export const REVIEW = {
  ...{ lender: REVIEWED, by: 'branch', id: 'loan_number', where: 'loan_type=1,2' },
  ...{
    price: ['interest_rate', 'origination_charges'],
    controls: ['income'],
    matched: {},
    proxies: true,
    features: ['income', 'loan_type'],
  },
};

/** Most of its bytes are inside quotes, in lines that would pass for rows. A few rows are faulty. */
export function marketCsv(size: number) {
  const rows = inventedMarket({ size, seed: 'split', reach: 0.2, bias: { odds: -2, rate: 0.2 } });
  const lines = rows.map((row, index) => {
    const cells = Object.values({ ...row, ...(index % 97 === 96 && { action_taken: 'maybe' }) }).join();
    return `${cells},"Zoë wrote:\r\n${cells},x\r\n${cells},""日本"""`;
  });
  return `\ufeff${[[...Object.keys(rows[0]!), 'note'].join(), ...lines].join('\r\n')}\r\n`;
}

export async function asParquet(csv: string) {
  const path = join(tempFolder(), 'market.parquet');
  const duckDb = await (await DuckDBInstance.create()).connect();
  await duckDb.run(
    `COPY (FROM read_csv('${tempFile('a.csv', csv)}', sample_size = -1)) TO '${path}' (ROW_GROUP_SIZE 2048)`,
  );
  duckDb.closeSync();
  return readFileSync(path);
}

/** Counts must be equal. A mean that is summed in another order differs in its last digits. */
export function sameFigures(expected: any): any {
  if (typeof expected === 'number' && !Number.isInteger(expected))
    return expect.closeTo(expected, 8 - Math.log10(Math.abs(expected)));
  if (Array.isArray(expected)) return expected.map(sameFigures);
  if (typeof expected !== 'object' || expected === null) return expected;
  return Object.fromEntries(Object.entries(expected).map(([name, value]) => [name, sameFigures(value)]));
}

export const analysisOf = ({ id, label, createdAt, endedAt, seed, ...analysis }: any) => analysis;
