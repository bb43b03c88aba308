import type { KindDefinitions } from './common/definition.js';

export const auditKinds: KindDefinitions = {
  counterfactual: async () => (await import('./counterfactual/index.js')).counterfactualKind,
  margin: async () => (await import('./counterfactual/index.js')).loadMarginKind(),
  outcomes: async () => (await import('./outcomes/index.js')).outcomesKind,
  text: async () => (await import('./text/index.js')).textKind,
  prompts: async () => (await import('./prompts/index.js')).promptsKind,
  image: async () => (await import('./image/index.js')).imageKind,
};
