import { systemClock } from '../../shared/runtime/ports/system-clock.js';

export const EXACT_FORMATS = ['json', 'csv', 'junit'] as const;
export type Reports = Record<(typeof EXACT_FORMATS)[number], string>;

export const PERSON = { email: 'officer@bank.example', password: 'a phrase for the fixture' };

/** What the release said of the data that it stored. */
export interface Recorded {
  time: number;
  resultsExported: number;
  keys: { admin: string; revoked: string };
  session: string;
  audits: Record<string, { id: string; headline: string; reports: Reports; resumed?: Reports }>;
  /** Replies to GET requests, by path. */
  views: Record<string, any>;
  conversation: string;
  /** Of the case that was signed off, and of its notice. */
  signed: { path: string; history: unknown[]; noticePath: string; noticeWords: string };
}

/** Calls the API of either version, on either runtime, in this process. */
export function clientOf(app: { request(path: string, init: object): any }, key: string) {
  async function send(method: string, path: string, body?: unknown): Promise<Response> {
    const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
    const response: Response = await app.request(path, { method, headers, body: JSON.stringify(body) });
    if (response.status >= 400) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    const location = response.status < 300 ? null : response.headers.get('location');
    return location ? fetch(location) : response;
  }
  const bytes = async (path: string) => Buffer.from(await (await send('GET', path)).arrayBuffer());
  const text = async (path: string) => (await bytes(path)).toString();
  return {
    send,
    bytes,
    text,
    get: async (path: string) => JSON.parse(await text(path)),
    post: async (path: string, body: unknown = {}): Promise<any> => (await send('POST', path, body)).json(),
    async reports(id: string) {
      const reports = {} as Reports;
      for (const format of EXACT_FORMATS)
        reports[format] = await text(`/v1/audits/${id}/report?format=${format}`);
      return reports;
    },
  };
}
export type Client = ReturnType<typeof clientOf>;

/** Runs on from `start`, so that nothing in a fixture expires or falls due as the years pass. */
export function clockFrom(start: number) {
  const offset = start - Date.now();
  return { ...systemClock, now: () => Date.now() + offset };
}

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'" };

export const wordsIn = (html: string) =>
  html
    .replace(/<style[^]*?<\/style>|<[^>]*>/g, ' ')
    .replace(/&(amp|lt|gt|quot|#39);/g, (_, name) => ENTITIES[name])
    .replace(/\s+/g, ' ')
    .trim();
