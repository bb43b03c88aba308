import type { KindDefinition } from '../common/definition.js';
import type * as OwnSystemTools from './own-system/tools.js';

export { analysisSchema } from './analysis.js';
export { decisionIn } from './answer.js';
export { AS_SUBMITTED, variantKey } from './arms.js';
export { isImplied } from './attributes.js';
export { formatOf } from './case-format.js';
export {
  caseResultSchema,
  caseVerdictSchema,
  show,
  type CaseDifference,
  type CaseResult,
  type ShownAnswer,
} from './case-result.js';
export { findCitations } from './citations.js';
export { concernsAbout } from './concerns.js';
export { counterfactualKind } from './kind.js';
export { splitOffDocument } from './own-system/document.js';
export { particularsIn, particularsSchema, type Particulars } from './particulars.js';
export { compareModels } from './report/several-models/compare-models.js';
export { draftArm } from './screen.js';
export { isDecisionAudit, optionsSchema, specSchema, type Spec } from './spec.js';
export { groupName } from './group-name.js';
export { stateFinding, TREATMENT_ALONE } from './statements.js';
export { modelComparisonSchema } from './report/several-models/schema.js';

/** Loaded when first needed, as every process loads the rest. */
export const loadMarginKind = async (): Promise<KindDefinition> =>
  (await import('./margin/kind.js')).marginKind;

/** What `init` and `doctor` need, and no audit does. */
export const loadOwnSystemTools = (): Promise<typeof OwnSystemTools> => import('./own-system/tools.js');
