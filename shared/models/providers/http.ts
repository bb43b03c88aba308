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
        // A spread copy is slow to add to.
        const marked: Record<string, string> = Object.assign({}, usual);
        if (probeId !== undefined) marked['Evenhand-Probe'] = encodeURI(probeId);
        return (await connection.post({ url, headers: marked, body, signal })).body;
      },
    });
  },
};
