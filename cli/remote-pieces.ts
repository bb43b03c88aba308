import { apiPath, type Connection } from '../shared/client/connection.js';
import type { ExportSource } from '../shared/evidence/export-files.js';
import { logPageSchema } from '../shared/evidence/manifest.js';

/** An export's pieces, read through the API. */
export const remotePieces = (api: Connection): ExportSource => ({
  logPage: (id, request) =>
    api.json('GET', apiPath`/v1/evidence/logs/${id}`, logPageSchema, { query: { ...request } }),
  async chunk(id, file, chunk) {
    const response = await api.send('GET', apiPath`/v1/evidence/logs/${id}/files/${file}/${chunk}`);
    return new Uint8Array(await response.arrayBuffer());
  },
});
