import type { Renderer } from './renderer.js';

/** By audit kind. Each loads when first needed. */
export const renderers: Readonly<Record<string, () => Promise<Renderer>>> = {
  counterfactual: async () =>
    (await import('../audits/counterfactual/report/renderer.js')).counterfactualRenderer,
  outcomes: async () => (await import('../audits/outcomes/report/renderer.js')).outcomesRenderer,
  text: async () => (await import('../audits/text/report/renderer.js')).textRenderer,
  prompts: async () => (await import('../audits/prompts/report/renderer.js')).promptsRenderer,
  image: async () => (await import('../audits/image/report/renderer.js')).imageRenderer,
  models: async () =>
    (await import('../audits/counterfactual/report/several-models/renderer.js')).modelsRenderer,
};
