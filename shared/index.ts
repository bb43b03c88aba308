export type { CaseDifference as Finding, CaseResult } from './audits/counterfactual/index.js';
export { EvenhandClient, type AuditBody } from './client/client.js';
export { ApiError, type ConnectionOptions } from './client/connection.js';
export type { ConfigDefinition } from './config/schema.js';
export type { AuditView } from './engine/audit-view.js';
export type { BlindSpot, Verdict } from './engine/verdict.js';
export {
  Evenhand,
  type DecisionReport,
  type EvenhandOptions,
  type ImageReport,
  type OutcomesReport,
  type PromptsReport,
  type TextReport,
} from './service/evenhand.js';
export { InputError, UnavailableError } from './support/errors.js';
