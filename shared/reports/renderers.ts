import type { Renderer } from './renderer.js';

/** By audit kind. Each loads when first needed. */
export const renderers: Readonly<Record<string, () => Promise<Renderer>>> = {
  counterfactual: async () => (await import('./counterfactual/renderer.js')).counterfactualRenderer,
  outcomes: async () => (await import('./outcomes/renderer.js')).outcomesRenderer,
  text: async () => (await import('./text/renderer.js')).textRenderer,
  prompts: async () => (await import('./prompts/renderer.js')).promptsRenderer,
  image: async () => (await import('./image/renderer.js')).imageRenderer,
  models: async () => (await import('./models/renderer.js')).modelsRenderer,
};
