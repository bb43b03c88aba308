import { Option, type Command } from 'commander';
import { queueCountsSchema, stageSchema, type QueueCounts, type Stage } from '../../shared/review/queue.js';
import { listedEntrySchema, type ListedEntry } from '../../shared/review/listed.js';
import { paint, textTable } from '../../shared/reports/parts/terminal.js';
import { whole } from '../../shared/support/wording.js';
import { withApi } from '../connect.js';
import { positiveInteger, withCommonFlags, type CommonFlags } from '../options.js';
import { printResult, tell } from '../output.js';
import { stateDecision } from '../review/describe-review.js';

interface Flags extends CommonFlags {
  readonly stage?: Stage;
  readonly audit?: string;
  readonly examples?: boolean;
  readonly limit: number;
}

const LARGEST_PAGE = 500;

const describe = (cases: readonly ListedEntry[]): string[] =>
  cases.length === 0
    ? ['No cases are waiting.']
    : textTable(
        ['Stage', 'Due', 'Audit', 'Case', 'Verdict', 'Draft', 'Decision', 'Input'],
        cases.map(({ stage, dueOn, auditId, caseId, verdict, draft, signedOff, label }) => [
          stage,
          dueOn,
          auditId,
          caseId,
          paint.verdict(verdict),
          draft ?? 'none',
          stateDecision(signedOff, auditId),
          label,
        ]),
      );

const describeCounts = (counts: QueueCounts): string =>
  stageSchema.options
    .map((stage) => {
      const { count, atLeast, overdue } = counts[stage];
      return `${whole(count)}${atLeast ? '+' : ''} ${stage}${overdue > 0 ? ` (${whole(overdue)} overdue)` : ''}`;
    })
    .join(', ');

export function define(command: Command): void {
  command
    .addOption(
      new Option('--stage <stage>', 'only this stage (default: all that await a decision)').choices(
        stageSchema.options,
      ),
    )
    .option('--audit <id>', "only this audit's cases")
    .option('--examples', 'include example audits')
    .option('--no-examples', 'leave them out, as is the default')
    .option('--limit <n>', 'only the first so many', positiveInteger, 50);
  withCommonFlags(command).action((flags: Flags) =>
    withApi(flags, async (api) => {
      const { stage, audit, examples = false, limit } = flags;
      const cases: ListedEntry[] = [];
      for await (const entry of api.items('/v1/reviews', listedEntrySchema, {
        stage,
        audit,
        examples,
        limit: Math.min(limit, LARGEST_PAGE),
      })) {
        if (cases.push(entry) === limit) break;
      }
      printResult(flags, cases, () => describe(cases));
      const counts = await api.json('GET', '/v1/reviews/counts', queueCountsSchema, { query: { examples } });
      tell(`In the whole queue: ${describeCounts(counts)}.`);
    }),
  );
}
