import { numberOf } from '../../../tables/amounts.js';
import { quoted } from '../../../tables/columns.js';
import { whyNotANumber } from '../../../tables/numbers.js';
import type { Cells } from '../../../tables/table.js';
import type { Variable } from '../../../tables/variable.js';
import type { Exclusion } from './label.js';
import type { Study } from './study.js';
import { firstExclusion } from './conditions.js';

/** What a row that is used says. A missing truth, price or score leaves it out of those figures alone. */
export interface PastDecision {
  readonly favorable: boolean;
  readonly truth: boolean | undefined;
  readonly weight: number;
  readonly count: number;
  readonly prices: readonly (number | undefined)[];
  readonly score: number | undefined;
}

/** The columns that `readDecision` looks at. */
export const decisionSources = ({
  outcome,
  truth,
  weight,
  count,
  prices,
  score,
  conditions,
}: Study): number[] =>
  [outcome.variable, truth?.variable, weight, count, ...prices, score, ...conditions].flatMap(
    (variable) => variable?.sources ?? [],
  );

/** How many decisions a row stands for, even one that is left out. */
export const countOf = ({ count, source }: Study, cells: Cells): number =>
  count === undefined ? 1 : Math.max(0, numberOf(count.read(cells) ?? 1, source.table) ?? 1);

export function readDecision(study: Study, cells: Cells): PastDecision | Exclusion {
  const unmet = firstExclusion(study.conditions, cells);
  if (unmet !== undefined) return unmet;
  const favorable = study.outcome.read(cells).meaning;
  if (typeof favorable === 'object') return favorable;
  const truth = study.truth?.read(cells).meaning;
  if (typeof truth === 'object' && truth.fault !== undefined) return truth;

  const { table } = study.source;
  const faults: string[] = [];
  function readNumber(variable: Variable | undefined): number | undefined {
    const given = variable?.read(cells);
    if (variable === undefined || given === undefined) return undefined;
    const value = numberOf(given, table);
    const text = String(given);
    if (value === undefined)
      faults.push(`${variable.name} ${quoted(text)} ${whyNotANumber(text, table.decimalMark)}`);
    return value;
  }
  function readMass(variable: Variable | undefined): number {
    if (variable === undefined) return 1;
    const value = readNumber(variable) ?? -1;
    if (value < 0 && faults.length === 0) faults.push(`${variable.name} is missing or negative`);
    return value;
  }

  const [weight, count] = [readMass(study.weight), readMass(study.count)];
  const prices = study.prices.map((price) => (favorable ? readNumber(price) : undefined));
  const score = readNumber(study.score);
  if (faults.length > 0) return { cause: 'an unusable number', fault: faults.join('; ') };
  if (weight * count === 0) return { cause: 'a weight or count of zero' };
  return { favorable, truth: typeof truth === 'boolean' ? truth : undefined, weight, count, prices, score };
}
