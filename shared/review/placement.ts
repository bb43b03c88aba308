import { isProcedure1 } from '../audits/common/procedure.js';
import { concernsAbout, splitOffDocument, type CaseResult } from '../audits/counterfactual/index.js';
import type { EvidenceEvent } from '../evidence/events.js';
import { applicationKey } from './applications.js';
import { completedOn, isExample, type CaseFile } from './case-file.js';
import { answerDueOn } from './deadline.js';
import type { SignedDecision } from './decisions.js';
import type { Standing, Step } from './history.js';
import type { QueueEntry, Stage } from './queue.js';
import { isUnaudited } from './set-aside.js';

// A case's history is the record. Its queue entry, its row among the decisions and its events all follow from it.

export const UNREVIEWED: Standing = {};

function firstStage({ spec, result }: CaseFile, concern: string | null): Stage {
  if (concern === null) return 'ready';
  // The first release queued these as escalated, and a place in the queue is a key.
  return isUnaudited(result) && !isProcedure1(spec) ? 'unaudited' : 'escalated';
}

/** `undefined` when there is nothing left to do. */
export function queueEntryFor(file: CaseFile, standing: Standing): QueueEntry | undefined {
  const { audit, result } = file;
  const { signOff, finalAt, notice } = standing;
  const [concern = null] = concernsAbout(result);
  const entry: QueueEntry = {
    format: 1,
    stage: firstStage(file, concern),
    dueOn: answerDueOn(completedOn(file)),
    auditId: audit.id,
    index: result.index,
    caseId: result.id,
    label: audit.label,
    example: isExample(audit),
    verdict: result.verdict,
    draft: result.draft.decision,
    concern,
    application: applicationKey(file, result),
  };
  if (!signOff) return entry;
  if (finalAt === undefined) return { ...entry, stage: 'second-review' };
  // Only a denial or a counteroffer of credit has reasons to give.
  if (notice || signOff.repeats || !signOff.principalReasons) return undefined;
  return { ...entry, stage: 'notice-due', dueOn: answerDueOn(signOff.completedOn) };
}

export function decisionFor(
  { audit, spec, result }: CaseFile,
  { signOff, finalAt, confirmedBy }: Standing,
): SignedDecision | undefined {
  if (!signOff || signOff.repeats || finalAt === undefined) return undefined;
  const { decision, draft, overrides, escalated, by } = signOff;
  const { index, id: caseId } = result;
  const { application } = splitOffDocument(result.application);
  const about = { auditId: audit.id, index, caseId, domain: spec.domain, example: isExample(audit) };
  return {
    format: 1,
    at: finalAt,
    ...about,
    decision,
    draft,
    overrides,
    escalated,
    by,
    confirmedBy,
    application,
    metadata: audit.metadata,
  };
}

export function eventFor({ index, id: caseId }: CaseResult, step: Step, position: number): EvidenceEvent {
  const { type, at, by, account, ...details } = step;
  const revision = position + 1;
  const shown =
    step.type === 'sign-off'
      ? {
          decision: step.decision,
          overrides: step.overrides,
          escalated: step.escalated,
          corrects: step.corrects,
        }
      : {};
  const facts = { item: index, revision, by, account, ...shown };
  return {
    id: `review/${index}/${revision}`,
    type,
    at,
    facts,
    content: { caseId, ...details },
    restartsRetention: true,
  };
}
