export { promptsKind } from './kind.js';
export { promptsOptionsSchema, type PromptsAnalysis } from './schemas.js';
