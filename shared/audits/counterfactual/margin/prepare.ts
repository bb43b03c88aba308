import { findDomain } from '../../../domains/catalog.js';
import type { AuditInput, PrepareContext } from '../../../engine/audit-kind.js';
import { randomIndex, seededRandom } from '../../../stats/random.js';
import { InputError } from '../../../support/errors.js';
import { range, required } from '../../../support/iterate.js';
import { prepare } from '../prepare.js';
import type { Options, UsableCase } from '../spec.js';
import { LeverFinder } from './levers.js';
import { SITES, type Candidates, type MarginSpec } from './spec.js';

const DEFAULT_BUDGET = 5000;
const CANDIDATES_PER_SITE = 3;
const LEAST_FIXED_SETS = 100;

export async function prepareSearch(
  options: Options,
  input: AuditInput,
  context: PrepareContext<Candidates>,
): Promise<MarginSpec> {
  if (options.judge !== undefined || options.thorough)
    throw new InputError(
      'A search at the margin compares decisions alone, so it takes no judge and no thorough screen.',
    );

  // The seed is fixed, so that any two searches of one file start from the same cases.
  const random = seededRandom('margin');
  const finder = new LeverFinder();
  const sample: UsableCase[] = [];
  let rows = 0;
  const spec = await prepare(options, input, {
    ...context,
    add(row) {
      if (!('application' in row)) return Promise.resolve();
      finder.add(row.application);
      const place = randomIndex(++rows, random);
      if (sample.length < SITES * CANDIDATES_PER_SITE) sample.push(sample[place] ?? row);
      if (place < sample.length) sample[place] = row;
      return Promise.resolve();
    },
  });

  for (const site of range(0, SITES)) {
    const places = range(0, CANDIDATES_PER_SITE).map((turn) => (site + turn * (SITES + 1)) % sample.length);
    await context.add([...new Set(places)].map((place) => required(sample[place], 'A case')));
  }
  return {
    ...spec,
    levers: finder.levers(spec, findDomain(options.domain, context.config.domains), options.lever),
    budget: context.maxCalls ?? DEFAULT_BUDGET,
    rows,
    fixedSets: options.fixedSize ? Math.max(LEAST_FIXED_SETS, rows) : undefined,
  };
}
