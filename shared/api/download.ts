import { randomUUID } from 'node:crypto';
import type { Runtime } from '../runtime/ports/runtime.js';
import type { AnyIterable } from '../support/iterate.js';
import { DOWNLOADS } from '../runtime/ports/blob-store.js';

/** Lambda replies with 6 MB at most, and base64 adds a third. */
const MAX_DIRECT_BYTES = 3 * 1024 * 1024;

export interface Download {
  /** Evenhand's own choice, never a user's text. */
  readonly name: string;
  readonly mediaType: string;
  readonly content: AnyIterable<string | Uint8Array>;
}

async function* asBytes(...parts: AnyIterable<string | Uint8Array>[]): AsyncGenerator<Uint8Array> {
  for (const part of parts)
    for await (const chunk of part) yield typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
}

/** Replies with a file. A large one is streamed or, where the platform cannot stream, is behind a redirect. */
export async function download(
  { blobs, transfers }: Runtime,
  { name, mediaType, content }: Download,
): Promise<Response> {
  const headers = {
    'content-type': mediaType,
    'content-disposition': `attachment; filename="${name.replace(/[^\w.-]/g, '_')}"`,
    'content-security-policy': 'sandbox',
  };
  const rest = asBytes(content);
  const start: Uint8Array[] = [];
  for (let length = 0; length <= MAX_DIRECT_BYTES;) {
    const next = await rest.next();
    if (next.done) return new Response(Buffer.concat(start), { headers });
    start.push(next.value);
    length += next.value.length;
  }
  if (!transfers) return new Response(asBytes(start, rest), { headers });

  const key = DOWNLOADS + randomUUID();
  await blobs.put(key, asBytes(start, rest));
  return new Response(null, {
    status: 303,
    headers: { location: await transfers.downloadUrl(key, { name, mediaType }) },
  });
}
