export { textKind } from './kind.js';
export { textOptionsSchema, type TextResult } from './schemas.js';
