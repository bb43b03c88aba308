import { extname } from 'node:path';
import { Option, type Command } from 'commander';
import { madeNoticeSchema } from '../../shared/notices/issue.js';
import { noticeFormatSchema } from '../../shared/review/notice-record.js';
import { reasonCheckSchema, stateCheckedReason } from '../../shared/review/reason-check-record.js';
import { wrapped } from '../../shared/reports/parts/terminal.js';
import { InputError } from '../../shared/support/errors.js';
import { withApi } from '../connect.js';
import { repeated, withCommonFlags, type CommonFlags } from '../options.js';
import { printResult, tell } from '../output.js';
import { casePath } from '../review/case-path.js';
import { plainNumber } from '../review/plain-number.js';
import { checkOutputPath, writeOutput } from '../write-output.js';

interface Flags extends CommonFlags {
  readonly case: string;
  readonly out?: string;
  readonly name?: string;
  readonly address?: string[];
  readonly creditReport?: boolean;
  readonly score?: number;
  readonly scoreDate?: string;
  readonly scoreFactor?: string[];
  readonly by?: string;
  readonly preview?: boolean;
  readonly reissue?: string;
  readonly check?: boolean;
}

async function checkReasons(id: string, flags: Flags): Promise<void> {
  const check = await withApi(flags, async (api) =>
    api.json('POST', `${await casePath(api, id, flags.case)}/reason-check`, reasonCheckSchema),
  );
  printResult(flags, check, () =>
    check.reasons.flatMap((reason) => wrapped(stateCheckedReason(reason, check.failure), '- ')),
  );
}

async function writeNotice(id: string, flags: Flags): Promise<void> {
  const {
    out,
    name,
    address,
    creditReport,
    score: value,
    scoreDate: date,
    scoreFactor: factors,
    by,
    preview,
  } = flags;
  const format = noticeFormatSchema.safeParse(
    extname(out ?? '')
      .slice(1)
      .toLowerCase(),
  ).data;
  if (out === undefined || format === undefined)
    throw new InputError('Give --out a file whose name ends in .pdf or .html.');
  await checkOutputPath(out);
  const score = (value ?? date ?? factors) === undefined ? undefined : { value, date, factors };
  const body = {
    format,
    applicant: { name, address: address?.join('\n') },
    creditReport,
    score,
    by,
    preview,
    reissue: flags.reissue,
  };
  const { document, notice, ...made } = await withApi(flags, async (api) =>
    api.json('POST', `${await casePath(api, id, flags.case)}/notices`, madeNoticeSchema, { body }),
  );
  await writeOutput(out, Buffer.from(document, 'base64'));
  printResult(flags, { ...made, file: out }, () => [
    `The notice for case ${made.caseId} is due on ${made.dueOn}. Its reasons:`,
    ...made.reasons.flatMap((reason, index) => wrapped(reason, `  ${index + 1}. `)),
  ]);
  tell(...made.warnings.flatMap((warning) => wrapped(warning, 'Warning: ')));
}

export function define(command: Command): void {
  command
    .argument('<id>', 'the audit')
    .requiredOption('--case <case>', "the case's id")
    .option('--out <file>', 'a .pdf or .html file')
    .option('--name <name>', "the applicant's name (default: the audit's input)")
    .option('--address <line>', "a line of the applicant's address; repeat it", repeated)
    .option('--credit-report', 'the decision used a credit report (default: if the case has a credit score)')
    .option('--no-credit-report', 'it used none')
    .option('--score <number>', "the credit score (default: the case's)", plainNumber)
    .option('--score-date <date>', 'when the score was made, as YYYY-MM-DD')
    .option('--score-factor <text>', 'a key factor that lowered the score; repeat it', repeated)
    .option('--by <name>', 'who is making the notice')
    .option('--preview', 'mark it as a preview, and do not record that a notice was made')
    .option('--reissue <reason>', 'issue it again, as to mend a typo; other details stay as they were')
    .addOption(
      new Option('--check', "make no notice: only test the draft's reasons against the model").conflicts(
        'out',
      ),
    );
  withCommonFlags(command).action((id: string, flags: Flags) =>
    flags.check ? checkReasons(id, flags) : writeNotice(id, flags),
  );
}
