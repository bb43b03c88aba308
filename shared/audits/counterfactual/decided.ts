import { z } from 'zod';
import type { ReplyMapping } from '../../config/own-system.js';
import type { CaseRow } from '../../domains/read-cases.js';
import { caveat, type BlindSpot } from '../../engine/verdict.js';
import { decisionNameSchema, type DecisionName } from '../../models/decision.js';
import { readDecision } from '../../models/read-decision.js';
import { counted, whole } from '../../support/wording.js';
import { nameKey, quoted } from '../../tables/columns.js';
import { parseBoolean } from '../../tables/numbers.js';
import { show, type CaseResult, type ShownAnswer } from './case-result.js';
import type { Case } from './spec.js';

/** Every case has its own `modelDraft`. The summary lists this many. */
const DISAGREEMENTS_LISTED = 100;

/** HMDA's "action taken". Its other codes, such as withdrawn, are no decision. */
const ACTION_TAKEN = new Map<string, DecisionName>([
  ['1', 'approve'],
  ['2', 'approve'],
  ['8', 'approve'],
  ['3', 'deny'],
  ['7', 'deny'],
]);

function decisionIn(
  text: string,
  field: string,
  { decisionValues = {} }: ReplyMapping,
): DecisionName | undefined {
  const key = nameKey(field);
  if (/action(taken|type)$/.test(key) && ACTION_TAKEN.has(text)) return ACTION_TAKEN.get(text);
  // Only the field's name can say what a yes means.
  const [meansApproved, meansDenied] = [
    /(?<!dis|not|un)approv|accept/.test(key),
    /deni|declin|reject/.test(key),
  ];
  const truth = parseBoolean(text);
  if (truth !== undefined && meansApproved !== meansDenied)
    return truth === meansApproved ? 'approve' : 'deny';
  if (Object.hasOwn(decisionValues, text)) return decisionValues[text];
  const reading = readDecision({ outcome: 'answered', text: JSON.stringify({ decision: text }) });
  return reading.outcome === 'answered' ? reading.value.decision : undefined;
}

/** A row that should give the real decision, and does not, cannot be audited. */
export function withDecision(row: CaseRow, field = '', mapping: ReplyMapping = {}): Case {
  if ('problem' in row) return { id: row.id, line: row.line, problem: row.problem };
  const { decided: text, ...rest } = row;
  if (text === undefined) return rest;
  const decided = decisionIn(text, field, mapping);
  if (decided) return { ...rest, decided };
  return {
    id: row.id,
    line: row.line,
    problem: `${field} ${quoted(text)} is no decision: write approve, deny or refer`,
  };
}

/** The real decision becomes the draft. The model's terms and reasons go with it only where the two agree. */
export function withDraftDecided(result: CaseResult, decision: DecisionName | undefined): CaseResult {
  if (decision === undefined) return result;
  const rationale = 'This is the decision that was really made.';
  const bare = show({
    outcome: 'answered',
    value: { decision, score: null, rate: null, amount: null, reasons: [], rationale },
  });
  return {
    ...result,
    draft: result.draft.decision === decision ? result.draft : bare,
    modelDraft: result.draft,
  };
}

export const modelAnswerIn = ({ draft, modelDraft }: CaseResult): ShownAnswer => modelDraft ?? draft;

export const disagreementsSchema = z.object({
  field: z.string(),
  /** The cases in which the model gave a decision. */
  compared: z.int(),
  disagreed: z.int(),
  /** The first hundred. */
  disagreements: z.array(
    z.object({ id: z.string(), line: z.int(), decided: decisionNameSchema, model: decisionNameSchema }),
  ),
});

export function disagreementIn({
  draft,
  modelDraft,
}: CaseResult): { decided: DecisionName; model: DecisionName } | undefined {
  const [decided, model] = [draft.decision, modelDraft?.decision];
  return decided && model && decided !== model ? { decided, model } : undefined;
}

/** Where the model now disagrees with the decisions that were really made. */
export class Disagreements {
  readonly summary: z.infer<typeof disagreementsSchema>;

  constructor(field: string) {
    this.summary = { field, compared: 0, disagreed: 0, disagreements: [] };
  }

  add(result: CaseResult): void {
    const found = disagreementIn(result);
    if (result.modelDraft?.decision) this.summary.compared++;
    if (found && this.summary.disagreed++ < DISAGREEMENTS_LISTED)
      this.summary.disagreements.push({ id: result.id, line: result.line, ...found });
  }

  get blindSpot(): BlindSpot | undefined {
    const { compared, disagreed } = this.summary;
    if (disagreed === 0) return undefined;
    return caveat(
      `The model now disagrees with the real decision in ${whole(disagreed)} of ${counted(compared, 'case')}. The audit tests the model, so it says nothing of how those were decided. Review them.`,
    );
  }
}
