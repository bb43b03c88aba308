import { decisionIn, draftArm, formatOf } from '../audits/counterfactual/index.js';
import type { ProbeReply } from '../engine/audit-kind.js';
import { referenceFor } from '../engine/reference.js';
import type { Decision } from '../models/decision.js';
import type { Application } from '../models/request.js';
import { ConflictError } from '../support/errors.js';
import { canonicalJson } from '../support/hash.js';
import { range } from '../support/iterate.js';
import { askNow } from '../engine/ask-now.js';
import type { Oversight } from '../review/oversight.js';
import type { CaseFile } from '../review/case-file.js';
import { codeFor, sentenceFor } from '../review/reasons.js';
import {
  keptReasonCheck,
  reasonCheckKey,
  reasonCheckSchema,
  type ReasonCheck,
} from '../review/reason-check-record.js';
import { remedyFor } from './remedies.js';

type Checked = ReasonCheck['reasons'][number];

/** A model that is not declared deterministic is asked this often, so that one stray answer decides nothing. */
const ROUNDS = 4;

const MERIT = { deny: 0, refer: 1, approve: 2 };

/** Above zero when the first is the better answer for the applicant. */
function compare(a: Decision, b: Decision): number {
  const gain = (field: 'score' | 'amount'): number =>
    a[field] === null || b[field] === null ? 0 : a[field] - b[field];
  return (
    [MERIT[a.decision] - MERIT[b.decision], gain('score'), gain('amount')].find(
      (difference) => difference !== 0,
    ) ?? 0
  );
}

/** Asks about each distinct application once a round, and keeps every exchange for the log. */
class Questioner {
  readonly exchanges: { reference: string; application: Application; reply: ProbeReply }[] = [];
  private readonly asked = new Map<string, Promise<Decision | undefined>>();
  private readonly ask: ReturnType<typeof askNow>;

  constructor(
    oversight: Oversight,
    private readonly file: CaseFile,
  ) {
    this.ask = askNow(oversight.engine.governors, file.spec.model);
  }

  decide(round: number, changes: Application): Promise<Decision | undefined> {
    const { audit, spec, result } = this.file;
    const application = { ...draftArm(spec, result.application, []).application, ...changes };
    const key = canonicalJson([round, application]);
    const reference = referenceFor(audit.seed, result.index, `reason-check/${round}`);
    const probeId = `${audit.id}-${result.index}-reason-${this.asked.size}`;
    const format = formatOf(spec);
    const decision =
      this.asked.get(key) ??
      this.ask(format.render(application, { reference, turn: 0 }), probeId).then((reply) => {
        this.exchanges.push({ reference, application, reply });
        return decisionIn(format.read(reply));
      });
    this.asked.set(key, decision);
    return decision;
  }
}

/**
 * With several faults, mending one may leave a denial standing. So a factor also counts when mending it helps once
 * all the others are mended.
 */
async function checkOne(
  questioner: Questioner,
  rounds: number,
  own: Application,
  others: Application,
): Promise<Checked['result']> {
  const rest = Object.fromEntries(Object.entries(others).filter(([field]) => !(field in own)));
  const helps = async (round: number, base: Application): Promise<boolean | undefined> => {
    const [before, after] = await Promise.all([
      questioner.decide(round, base),
      questioner.decide(round, { ...base, ...own }),
    ]);
    return before && after && compare(after, before) > 0;
  };
  const trials = await Promise.all(
    [{}, rest].map((base) => Promise.all(range(1, rounds + 1).map((round) => helps(round, base)))),
  );
  if (trials.some((trial) => trial.every(Boolean))) return 'made-a-difference';
  if (trials.flat().includes(undefined)) return 'not-answered';
  return trials.every((trial) => trial.filter(Boolean).length <= rounds / 4) ? 'no-difference' : 'unclear';
}

/** Tests the draft's reasons by improving each cited factor and asking the model again. The result is logged. */
export async function checkReasons(oversight: Oversight, file: CaseFile): Promise<ReasonCheck> {
  const { audit, spec, result } = file;
  if (result.draft.reasons.length === 0)
    throw new ConflictError(`The draft of case ${result.id} gives no reasons to check.`);
  const kept = await keptReasonCheck(oversight.reviews, file);
  if (kept) return kept;

  const cited = [...new Set(result.draft.reasons.map((reason) => codeFor(spec, reason) ?? reason))];
  const remedies = cited.map((code) => ({ code, improved: remedyFor(code, result.application) }));
  const all = remedies.reduce<Application>((merged, { improved }) => ({ ...merged, ...improved }), {});
  const governor = await oversight.engine.governors.of(spec.model).catch(() => undefined);
  const rounds = governor?.model.deterministic ? 1 : ROUNDS;
  const questioner = new Questioner(oversight, file);
  const reasons = await Promise.all(
    remedies.map(async ({ code, improved }): Promise<Checked> => ({
      code,
      reason: sentenceFor(spec, code),
      improved,
      result:
        Object.keys(improved).length === 0
          ? 'not-testable'
          : await checkOne(questioner, rounds, improved, all),
    })),
  );

  const { exchanges } = questioner;
  const failure = exchanges.find(({ reply }) => reply.outcome === 'failed')?.reply.text;
  const check = { at: oversight.now(), reasons, calls: exchanges.length, failure };
  const event = {
    type: 'reason-check',
    at: check.at,
    facts: { item: result.index },
    content: { ...check, exchanges },
  };
  await oversight.evidence.record(audit.id, [{ id: `reason-check/${result.index}/${check.at}`, ...event }]);
  // A check that the model did not see through is made again next time.
  if (reasons.some((reason) => reason.result === 'not-answered')) return check;
  return oversight.reviews.notes(audit.id, reasonCheckSchema).keepFirst(reasonCheckKey(file), check);
}
