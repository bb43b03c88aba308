import { expect } from '@jest/globals';
import { analyzeOutcomes } from '../../shared/audits/outcomes/analyze.js';
import { observe } from '../../shared/audits/outcomes/observe.js';
import { outcomesOptionsSchema } from '../../shared/audits/outcomes/options.js';
import { openStudy } from '../../shared/audits/outcomes/study/study.js';

export const EXAMPLE = 'examples/outcomes/planted-proxy.csv';

/** The analysis of rows or of a path, as JSON would carry it, without the engine around it. */
export async function analyzed(input: unknown[] | string, given: object = {}): Promise<any> {
  const options = outcomesOptionsSchema.parse(given);
  const source =
    typeof input === 'string'
      ? { type: 'path' as const, path: input, name: 'input' }
      : { type: 'rows' as const, rows: input };
  const observation = await observe(await openStudy(source, options), options.bisg?.tables);
  return JSON.parse(JSON.stringify(analyzeOutcomes(observation, options)));
}

/** `size` decisions about one group, of which the first `approved` are approvals. */
export const decisions = (race: string | null, approved: number, size: number, rest: object = {}) =>
  Array.from({ length: size }, (_, index) => ({
    race,
    decision: index < approved ? 'approve' : 'deny',
    ...rest,
  }));

export const groupOf = (rows: any[], value: string) => rows.find((row) => row.value === value);

/** The same shape, in which each number matches to within 1e-6. */
export function near(expected: any): any {
  if (typeof expected === 'number') return expect.closeTo(expected, 5.7);
  if (Array.isArray(expected)) return expected.map(near);
  if (typeof expected !== 'object' || expected === null) return expected;
  return Object.fromEntries(Object.entries(expected).map(([name, value]) => [name, near(value)]));
}
