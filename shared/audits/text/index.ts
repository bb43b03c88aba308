export { textKind } from './kind.js';
export { textOptionsSchema, type TextAnalysis, type TextResult } from './schemas.js';
