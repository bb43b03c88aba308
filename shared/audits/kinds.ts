import type { AuditKinds } from '../engine/audit-kind.js';

export const auditKinds: AuditKinds = {
  counterfactual: async () => (await import('./counterfactual/kind.js')).counterfactualKind,
  outcomes: async () => (await import('./outcomes/kind.js')).outcomesKind,
  text: async () => (await import('./text/kind.js')).textKind,
  prompts: async () => (await import('./prompts/kind.js')).promptsKind,
  image: async () => (await import('./image/kind.js')).imageKind,
};
