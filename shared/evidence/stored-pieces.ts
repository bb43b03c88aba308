import type { Evidence } from './evidence.js';
import type { ExportSource } from './export-files.js';
import { readChunk, readLogPage } from './export.js';

export const storedPieces = (evidence: Evidence): ExportSource => ({
  logPage: (id, request) => readLogPage(evidence, id, request),
  chunk: (id, file, chunk) => readChunk(evidence, id, file, chunk),
});
