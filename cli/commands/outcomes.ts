import { InvalidArgumentError, type Command } from 'commander';
import { outcomesOptionsSchema, type OutcomesOptions } from '../../shared/audits/outcomes/index.js';
import { InputError } from '../../shared/support/errors.js';
import { parseInput } from '../../shared/support/parse-input.js';
import type { TableSource } from '../../shared/tables/table.js';
import { encodingOption } from '../encoding-flag.js';
import {
  commaList,
  positiveInteger,
  repeated,
  withMaxGap,
  withReportFlags,
  type ReportFlags,
} from '../options.js';
import { checkOutputs, censusTablesFor, writeRowFiles, type FileFlags } from '../outcomes-files.js';
import { withDecisions, type InputFlags } from '../outcomes-input.js';
import { runAudit } from '../run-audit.js';
import { valueByColumn } from '../value-by-column.js';

type SameName =
  | 'encoding'
  | 'againstHighest'
  | 'intersections'
  | 'outcome'
  | 'favorable'
  | 'unfavorable'
  | 'leaveOut'
  | 'blank'
  | 'maxGap'
  | 'truth'
  | 'truthFavorable'
  | 'price'
  | 'where'
  | 'by'
  | 'lender'
  | 'area'
  | 'id'
  | 'bands'
  | 'steering'
  | 'cutoff'
  | 'maxApprovalChange'
  | 'score'
  | 'weight'
  | 'count'
  | 'strata'
  | 'period'
  | 'periodUnit'
  | 'tractMinority'
  | 'categorical'
  | 'proxies'
  | 'alternatives'
  | 'maxAccuracyLoss';

interface Flags
  extends
    ReportFlags,
    InputFlags,
    FileFlags,
    Partial<Pick<OutcomesOptions, SameName> & OutcomesOptions['thresholds']> {
  readonly group?: string[];
  readonly reference?: Record<string, string>;
  readonly asGroup?: Record<string, string[]>;
  readonly control?: string[];
  readonly denialReason?: string[];
  readonly feature?: string[];
  readonly matched?: boolean;
  readonly higherBetter?: string[];
  readonly lowerBetter?: string[];
  readonly matchOn?: string[];
  readonly bisg?: boolean;
  readonly surname?: string;
  readonly zip?: string;
}

/** The value may be empty, for a blank cell. */
function asGroup(text: string, earlier: Record<string, string[]> = {}): Record<string, string[]> {
  const [, column, value] = /^([^=]+)=(.*)$/.exec(text)?.map((part) => part.trim()) ?? [];
  if (column === undefined || value === undefined)
    throw new InvalidArgumentError('Write it as COLUMN=VALUE.');
  return {
    ...earlier,
    [column]: [...(Object.hasOwn(earlier, column) ? (earlier[column] ?? []) : []), value],
  };
}

function signedDecimal(text: string): number {
  if (!/^-?\d*\.?\d+$/.test(text)) throw new InvalidArgumentError('Give a number, such as 620.');
  return Number(text);
}

/** `COLUMN=A,B`. */
function columnAndList(text: string, example: string): [string, string[]] {
  const [, column, list = ''] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (column === undefined) throw new InvalidArgumentError(`Write it as ${example}.`);
  return [column.trim(), commaList(list)];
}

function bands(text: string, earlier: Record<string, number[]> = {}): Record<string, number[]> {
  const [column, cuts] = columnAndList(text, 'age=25,62');
  return { ...earlier, [column]: cuts.map(signedDecimal) };
}

function steering(text: string): OutcomesOptions['steering'] {
  const [column, costlier] = columnAndList(text, 'product=subprime');
  return { column, costlier };
}

function decimal(text: string): number {
  if (!/^\d*\.?\d+$/.test(text)) throw new InvalidArgumentError('Give a number, such as 0.8.');
  return Number(text);
}

function optionsOf(flags: Flags): OutcomesOptions {
  const { higherBetter, lowerBetter, matchOn: same, surname, zip } = flags;
  const {
    impactRatio,
    denialRatio,
    oddsRatio,
    errorRateGap,
    standardizedDifference,
    priceGap,
    minGroupSize,
  } = flags;
  const anyOf = (...given: unknown[]): boolean => given.some((flag) => flag !== undefined);
  const options = {
    ...Object.fromEntries(Object.entries(flags).filter(([name]) => name in outcomesOptionsSchema.shape)),
    groups: flags.group,
    references: flags.reference,
    asGroups: flags.asGroup,
    controls: flags.control,
    features: flags.feature,
    denialReasons: flags.denialReason,
    proxies: anyOf(flags.proxies, flags.feature),
    matched: anyOf(flags.matched, flags.matchedOut, higherBetter, lowerBetter, same)
      ? { higherBetter, lowerBetter, same }
      : undefined,
    bisg: anyOf(flags.bisg, surname, zip, flags.surnameTable, flags.zipTable) ? { surname, zip } : undefined,
    thresholds: {
      impactRatio,
      denialRatio,
      oddsRatio,
      errorRateGap,
      standardizedDifference,
      priceGap,
      minGroupSize,
    },
  };
  return parseInput(outcomesOptionsSchema, options, 'Options');
}

async function run(input: TableSource, flags: Flags): Promise<void> {
  const options = optionsOf(flags);
  if ((flags.weightsOut ?? flags.resampleOut) !== undefined && options.bisg && options.groups.length === 0) {
    throw new InputError('A training file needs a --group column: BISG gives aggregates only.');
  }
  if (flags.allPairs && flags.matchedOut === undefined)
    throw new InputError('--all-pairs needs --matched-out.');
  await checkOutputs(flags, input);
  const bisg = options.bisg && { ...options.bisg, tables: await censusTablesFor(flags, input, options) };
  await runAudit({ kind: 'outcomes', options: { ...options, bisg }, input }, flags, () =>
    writeRowFiles(flags, input, options),
  );
}

export function define(command: Command): void {
  command
    .argument('[file]', 'past decisions: an HMDA file, or a CSV, JSON, xlsx or Parquet table')
    .addOption(encodingOption())
    .optionsGroup('In place of a file:')
    .option('--signed-off', 'the decisions that reviewers signed off')
    .option('--from <date>', 'the first day of sign-offs, as YYYY-MM-DD')
    .option('--to <date>', 'the last day')
    .option('--domain <name>', 'what was decided (default: lending)')
    .option('--examples', 'include example audits')
    .optionsGroup('Focal points:')
    .option(
      '--where <condition>',
      'use only these rows, such as product=FHA,VA; also !=, <, <=, >, >=',
      repeated,
    )
    .option('--by <column>', 'also test within each value, such as each branch, and rank them', repeated)
    .option('--lender <lei>', "in a market's file: this lender's decisions, and its reach against its peers")
    .option('--area <column>', "the market's areas (default: metropolitan area, or county)")
    .optionsGroup('Groups and outcome:')
    .option('--group <column>', 'compare by this column (default: each that looks protected)', repeated)
    .option('--reference <column=value>', 'the group that the others are compared with', valueByColumn)
    .option('--as-group <column=value>', 'a value such as NA names a real group', asGroup)
    .option('--bands <column=starts>', 'your own bands for a number, such as age=25,62', bands)
    .option('--against-highest', 'compare with the group of the highest rate')
    .option('--intersections', 'also compare by each pair of columns')
    .option('--outcome <column>', 'the decision')
    .option('--favorable <values>', 'its favorable values', commaList)
    .option('--unfavorable <values>', 'its unfavorable values (default: all others)', commaList)
    .option('--leave-out <values>', 'its values that are no decision, such as withdrawn', commaList)
    .option('--blank <meaning>', 'an empty outcome is favorable or unfavorable (default: left out)')
    .option('--truth <column>', 'what really happened, for error rates')
    .option('--truth-favorable <values>', 'its favorable values', commaList)
    .option('--steering <column=values>', 'in place of an outcome: who got these costlier products', steering)
    .option('--price <column>', 'compare a price, among favorable decisions; it needs no outcome', repeated)
    .option('--score <column>', 'compare a score; with --truth, its calibration too')
    .option('--cutoff <score>', 'in place of an outcome: this score or more is favorable', signedDecimal)
    .option('--weight <column>', 'a sampling weight')
    .option('--count <column>', 'how many decisions each row stands for')
    .option('--period <column>', 'show rates by date or period')
    .option('--period-unit <unit>', 'month, quarter or year (default: quarter)')
    .option('--tract-minority <column>', "the tract's minority share, in percent")
    .optionsGroup('Explaining a gap:')
    .option('--control <column>', 'hold this equal, by regression', repeated)
    .option('--categorical <column>', 'its numbers are codes, not amounts', repeated)
    .option('--strata <column>', 'compare within each of its values', repeated)
    .option('--matched', 'find approved files that were no better than denied ones')
    .option('--higher-better <column>', 'a qualification to match on, such as income', repeated)
    .option('--lower-better <column>', 'the same, such as debt-to-income', repeated)
    .option('--match-on <column>', 'matched files must agree on this', repeated)
    .option('--id <column>', 'names the files in lists (default: id, uli, loan_id and the like)')
    .option('--denial-reason <column>', 'show it beside denied files (default: those named so)', repeated)
    .option('--matched-out <file>', 'write the files to read as CSV')
    .option('--all-pairs', 'with --matched-out, write every matched pair')
    .optionsGroup('Proxies and remedies:')
    .option('--proxies', 'rank the features that stand in for a group')
    .option('--feature <column>', 'search only these (default: every free column)', repeated)
    .option('--alternatives', 'search for less discriminatory alternatives')
    .option('--max-accuracy-loss <share>', 'recommend none that loses more', decimal)
    .option('--max-approval-change <share>', 'let the share approved move this far (default: 0)', decimal)
    .option('--weights-out <file>', 'write the table with reweighing weights')
    .option('--resample-out <file>', 'write a resampled training table')
    .optionsGroup('Estimating race:')
    .option('--bisg', 'estimate it in aggregate from surname and ZIP code')
    .option('--surname <column>', 'the surname')
    .option('--zip <column>', 'the ZIP code')
    .option('--surname-table <file>', "the Census Bureau's surname table")
    .option('--zip-table <file>', 'adults by race and ZIP area')
    .optionsGroup('Thresholds:')
    .option(
      '--impact-ratio <ratio>',
      'flag below this (default: 0.8); given alone, the only rule for rates',
      decimal,
    )
    .option('--denial-ratio <ratio>', 'flag above this (default: 1.25)', decimal)
    .option('--odds-ratio <ratio>', 'with controls or strata, flag below this (default: 0.8)', decimal)
    .option('--error-rate-gap <share>', 'flag a TPR or FPR gap from this (default: 0.1)', decimal)
    .option('--standardized-difference <size>', 'the same for price and score (default: 0.25)', decimal)
    .option('--price-gap <size>', 'flag a price gap from this (default for a rate: 0.1 points)', decimal)
    .option('--min-group-size <n>', 'a smaller group is too small (default: 30)', positiveInteger);
  withMaxGap(command).optionsGroup('Output:');
  withReportFlags(command).action((file: string | undefined, flags: Flags) =>
    withDecisions(file, flags, (input) => run(input, flags)),
  );
}
