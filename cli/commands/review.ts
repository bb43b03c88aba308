import { Option, type Command } from 'commander';
import { explanationSchema } from '../../shared/review/explanation.js';
import { finalDecisionSchema, type FinalDecision } from '../../shared/review/history.js';
import { packetSchema } from '../../shared/review/packet.js';
import { reviewStateSchema } from '../../shared/review/review-state.js';
import { wrapped } from '../../shared/reports/parts/terminal.js';
import { InputError } from '../../shared/support/errors.js';
import { withApi } from '../connect.js';
import { positiveInteger, repeated, withCommonFlags, type CommonFlags } from '../options.js';
import { printResult, tell } from '../output.js';
import { casePath } from '../review/case-path.js';
import { plainNumber } from '../review/plain-number.js';
import { describePacket } from '../review/describe-packet.js';
import { describeReview } from '../review/describe-review.js';

interface Flags extends CommonFlags {
  readonly case: string;
  readonly decision?: FinalDecision;
  readonly by?: string;
  readonly reason?: string;
  readonly noticeReason?: string[];
  readonly amount?: number;
  readonly rate?: number;
  readonly terms?: string;
  readonly without?: ('amount' | 'rate' | 'terms')[];
  readonly revision?: number;
  readonly completedOn?: string;
  readonly confirm?: boolean;
  readonly correct?: boolean;
  readonly explain?: string;
}

const SIGNING_FLAGS = [
  'by',
  'reason',
  'noticeReason',
  'amount',
  'rate',
  'terms',
  'without',
  'revision',
  'completedOn',
  'confirm',
  'correct',
] as const;

async function showPacket(id: string, flags: Flags): Promise<void> {
  if (SIGNING_FLAGS.some((name) => flags[name] !== undefined))
    throw new InputError('To sign off, give --decision too.');
  const packet = await withApi(flags, async (api) => {
    const path = await casePath(api, id, flags.case);
    const shown = await api.json('GET', `${path}/packet`, packetSchema);
    if (flags.explain === undefined) return shown;
    const body = { model: flags.explain };
    return {
      ...shown,
      explanation: await api.json('POST', `${path}/explanation`, explanationSchema, { body }),
    };
  });
  printResult(flags, packet, () => describePacket(packet));
}

async function signOff(id: string, flags: Flags): Promise<void> {
  const { decision, by, reason, noticeReason: noticeReasons, amount, rate, terms, completedOn } = flags;
  if (by === undefined) throw new InputError('Say who is signing, with --by.');
  const action = flags.confirm ? 'confirm' : flags.correct ? 'correct' : 'sign';
  const withdrawn = Object.fromEntries((flags.without ?? []).map((term) => [term, null]));
  const offer =
    (amount ?? rate ?? terms ?? flags.without) === undefined
      ? undefined
      : { amount, rate, terms, ...withdrawn };
  const body = { action, decision, by, reason, noticeReasons, offer, completedOn, revision: flags.revision };
  const state = await withApi(flags, async (api) =>
    api.json('POST', `${await casePath(api, id, flags.case)}/sign-offs`, reviewStateSchema, { body }),
  );
  printResult(flags, state, () => describeReview(state));
  tell(...state.warnings.flatMap((warning) => wrapped(warning, 'Warning: ')));
}

export function define(command: Command): void {
  command
    .argument('<id>', 'the audit')
    .requiredOption('--case <case>', "the case's id. With no --decision, its packet is shown")
    .addOption(new Option('--decision <decision>', 'sign off').choices(finalDecisionSchema.options))
    .option('--by <name>', 'who is signing')
    .option('--reason <text>', 'for the record: required to override, decide an escalated case, or correct')
    .option(
      '--notice-reason <code or text>',
      'a reason to give the applicant; repeat it, the principal one first',
      repeated,
    )
    .option('--amount <dollars>', "a counteroffer's amount", plainNumber)
    .option('--rate <percent>', "a counteroffer's rate", plainNumber)
    .option('--terms <text>', "a counteroffer's other terms")
    .addOption(
      new Option('--without <terms...>', 'in a correction, withdraw part of a counteroffer').choices([
        'amount',
        'rate',
        'terms',
      ]),
    )
    .option('--revision <n>', 'sign only if the case is as the packet showed it', positiveInteger)
    .option('--completed-on <date>', 'when the application was complete, for its notice deadline')
    .addOption(new Option('--confirm', 'sign as the second reviewer').conflicts('correct'))
    .option('--correct', 'append a decision that takes the place of the last')
    .addOption(
      new Option('--explain <model>', "have a model word the packet's explanation").conflicts('decision'),
    );
  withCommonFlags(command).action((id: string, flags: Flags) =>
    flags.decision === undefined ? showPacket(id, flags) : signOff(id, flags),
  );
}
