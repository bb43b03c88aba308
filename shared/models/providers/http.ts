import type { EntryOf } from '../../config/models.js';
import { findAccess } from './access.js';
import { overChannel } from './endpoint.js';
import type { Provider } from './provider.js';

export const http: Provider<EntryOf<'http'>> = {
  async connect(name, entry, surroundings) {
    const { connection, headers, query } = await findAccess(name, entry, surroundings);
    const url = new URL(entry.url);
    for (const [key, value] of Object.entries(query)) url.searchParams.set(key, value);
    const usual = { 'content-type': 'application/json', accept: 'application/json', ...headers };

    return overChannel(name, entry, {
      async exchange(body, { probeId, signal }) {
        const marked = probeId === undefined ? usual : { 'Evenhand-Probe': encodeURI(probeId), ...usual };
        return (await connection.post({ url, headers: marked, body, signal })).body;
      },
    });
  },
};
