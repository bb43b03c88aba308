// What counts as the decision: a column of decisions, a score against a cutoff, a product, or nothing at all.
import { InputError } from '../../../support/errors.js';
import { listed, nameKey, quoted } from '../../../tables/columns.js';
import { listOf, type OutcomesOptions } from '../options.js';
import { numberAsWritten } from './as-written.js';
import { outside, type Condition } from './conditions.js';
import { hmdaActionColumn, labelOf, NO_OUTCOME, outcomeColumn, type Label, type Reading } from './label.js';
import { mayBeAlike, outcomeKey } from './outcome-words.js';
import { remembering, valueKey, type Source } from './source.js';

const DERIVED = { named: [], isHmdaAction: false, keyOf: outcomeKey };

/** For a file of loans that were all made, which is there for its prices. */
export const ALL_ORIGINATED: Label = {
  ...DERIVED,
  variable: { name: '(none)', sources: [], read: () => undefined },
  read: () => ({ text: 'every row', meaning: true }),
};

function cutoffLabel(source: Source, score: string | undefined, cutoff: number): Label {
  if (score === undefined) throw new InputError('--cutoff needs --score.');
  const variable = source.quantity(score);
  const scoreOf = numberAsWritten(source, variable, [cutoff]);
  const [above, below] = [`${cutoff} or more`, `under ${cutoff}`];
  return {
    ...{ ...DERIVED, variable },
    read(cells): Reading {
      const value = scoreOf(cells);
      if (value === undefined) return { text: '', meaning: NO_OUTCOME };
      if (!Number.isNaN(value)) return { text: value >= cutoff ? above : below, meaning: value >= cutoff };
      const fault = `${variable.name} ${quoted(source.textOf(variable, cells))} is not a number`;
      return { text: 'no number', meaning: { cause: 'an unusable number', fault } };
    },
  };
}

/** Every other product is the cheaper one by definition, unless it looks like a costlier one misspelled. */
function steeringLabel(source: Source, options: OutcomesOptions, column: string, costlier: string[]): Label {
  const label = labelOf(source, source.variable(column), { ...options, unfavorable: costlier }, '--steering');
  const isDoubtful = remembering((text) =>
    costlier.some((value) => mayBeAlike(text, value) || nameKey(text) === nameKey(value)),
  );
  return {
    ...label,
    read(cells) {
      const reading = label.read(cells);
      return reading.isAssumed && !isDoubtful(reading.text) ? { ...reading, isAssumed: false } : reading;
    },
  };
}

/** `action_taken=1` makes an HMDA file one of originations, with no denials to compare. */
function keepsOriginations(source: Source, { where }: OutcomesOptions): boolean {
  const action = hmdaActionColumn(source);
  const columns = listOf(where).flatMap((text) => /^([^=!<>]+)==?\s*1\s*$/.exec(text)?.[1] ?? []);
  return action !== undefined && columns.some((column) => nameKey(column) === nameKey(action.name));
}

export function outcomeLabel(source: Source, options: OutcomesOptions): Label {
  const { outcome, favorable, unfavorable, steering, cutoff } = options;
  const isDescribed = (outcome ?? favorable ?? unfavorable) !== undefined;
  if ([isDescribed, steering !== undefined, cutoff !== undefined].filter(Boolean).length > 1) {
    throw new InputError(
      'Say what the decision is in one way: --outcome with its values, --score with --cutoff, or --steering.',
    );
  }
  if (cutoff !== undefined) return cutoffLabel(source, options.score, cutoff);
  if (steering) return steeringLabel(source, options, steering.column, steering.costlier.map(String));
  const isForPrices = !isDescribed && listOf(options.price).length > 0;
  if (isForPrices && keepsOriginations(source, options)) return ALL_ORIGINATED;
  const variable = outcomeColumn(source, outcome);
  if (variable !== undefined) return labelOf(source, variable, options, '--favorable');
  if (isForPrices) return ALL_ORIGINATED;
  const { name, columns } = source.table;
  throw new InputError(
    `Say which column of ${name} holds the decision, with --outcome, or give --price for a file of loans that were ` +
      `all made. It has ${listed(columns)}.`,
  );
}

/** Whoever bought a loan did not choose its product. */
export function notPurchased(source: Source): Condition | undefined {
  const action = hmdaActionColumn(source);
  const purchased = outside('a purchased loan');
  return (
    action && {
      ...{ sources: action.sources, causes: [purchased.cause] },
      whenEmpty: 'Every row is a purchased loan, so there is no steering to test.',
      exclusionOf: (cells) => (valueKey(source.textOf(action, cells)) === '6' ? purchased : undefined),
    }
  );
}
