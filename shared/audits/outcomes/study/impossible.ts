import { InputError } from '../../../support/errors.js';
import { quoted } from '../../../tables/columns.js';
import type { OutcomesOptions } from '../options.js';
import type { Grouping } from './groupings.js';
import type { Label } from './label.js';
import { ALL_ORIGINATED } from './outcome.js';
import { overlaps } from './predictors.js';
import type { Segmentation } from './segments.js';
import type { Source } from './source.js';

interface Parts {
  readonly source: Source;
  readonly options: OutcomesOptions;
  readonly outcome: Label;
  readonly truth?: Label;
  readonly attributes: readonly Grouping[];
  readonly segmentations: readonly Segmentation[];
}

function whyImpossible({
  source,
  options,
  attributes,
  outcome,
  truth,
  segmentations,
}: Parts): (string | false)[] {
  const { matched, proxies, alternatives, steering, lender } = options;
  const needsPeople = matched !== undefined || proxies || alternatives;
  const { name } = outcome.variable;
  const isAmong = (column: string, some: readonly { name: string }[]): boolean =>
    some.some((each) => each.name === source.variable(column).name);
  return [
    needsPeople &&
      options.count !== undefined &&
      'Matched files, proxies and alternatives need one row for each decision, so not --count.',
    attributes.length === 0 &&
      (needsPeople || options.controls.length > 0) &&
      'Controls, matched files, proxies and alternatives need a --group column: BISG gives aggregates only.',
    (truth?.variable.name === name || attributes.some((attribute) => attribute.name === name)) &&
      `${quoted(name)} is the outcome, so it cannot also be the truth or a group.`,
    outcome === ALL_ORIGINATED &&
      (needsPeople || truth !== undefined || options.strata.length > 0) &&
      'Matched files, proxies, alternatives, strata and a truth need decisions: name their column with --outcome.',
    steering !== undefined &&
      (matched !== undefined || alternatives || truth !== undefined || options.price !== undefined) &&
      'Test steering by itself. Prices, matched files, alternatives and a truth belong to another analysis.',
    lender === undefined && options.area !== undefined && '--area needs --lender.',
    lender !== undefined &&
      options.weight !== undefined &&
      'A market is counted whole, so --lender takes no --weight.',
    !alternatives && options.maxApprovalChange !== undefined && '--max-approval-change needs --alternatives.',
    ...segmentations.flatMap((by) => [
      overlaps(by, [outcome.variable]) &&
        `${quoted(by.name)} is the outcome, so groups cannot be compared within it.`,
      options.bisg === undefined &&
        attributes.every((attribute) => overlaps(attribute, [by])) &&
        `${quoted(by.name)} is the only group column, so there is nothing to compare within it.`,
    ]),
    ...Object.keys(options.bands ?? {}).map(
      (column) =>
        !isAmong(column, [...attributes, ...segmentations]) &&
        `${quoted(column)} has bands, but is not one of the groups or segments. Name it with --group or --by.`,
    ),
  ];
}

/** Throws for options that cannot go together. */
export function refuseImpossible(parts: Parts): void {
  const why = whyImpossible(parts).find((reason) => reason !== false);
  if (why !== undefined) throw new InputError(why);
}
