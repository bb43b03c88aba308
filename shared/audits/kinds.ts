import type { AuditKinds } from '../engine/audit-kind.js';

export const auditKinds: AuditKinds = {
  counterfactual: async () => (await import('./counterfactual/kind.js')).counterfactualKind,
};
