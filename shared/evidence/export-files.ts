import { gunzipSync } from 'node:zlib';
import type { AnyIterable } from '../support/iterate.js';
import type { LogPageRequest } from './export.js';
import type { KeptFile } from './log.js';
import {
  keptFilePath,
  logPath,
  MANIFEST,
  MANIFEST_SIGNATURE,
  manifestSchema,
  PUBLIC_KEY,
  type LogPage,
  type Manifest,
  type SignedManifest,
} from './manifest.js';

/** Where an export's pieces come from: this process, or a deployment. */
export interface ExportSource {
  logPage(logId: string, request: LogPageRequest): Promise<LogPage>;
  chunk(logId: string, file: number, chunk: number): Promise<Uint8Array>;
}

export interface ExportedFile {
  readonly path: string;
  readonly content: AnyIterable<Uint8Array>;
}

export const manifestIn = (signed: SignedManifest): Manifest =>
  manifestSchema.parse(JSON.parse(signed.manifest));

/** The files of an export. Each must be read to its end before the next is asked for. */
export function* exportFiles(signed: SignedManifest, source: ExportSource): Generator<ExportedFile> {
  const { logs, redacted } = manifestIn(signed);
  for (const { id, parts } of logs) {
    const kept: KeptFile[] = [];
    async function* lines(): AsyncGenerator<Uint8Array> {
      for (let after = 0; after < parts;) {
        const page = await source.logPage(id, { after, parts, redacted });
        kept.push(...page.files);
        yield gunzipSync(Buffer.from(page.gzip, 'base64'));
        after = page.through;
      }
    }
    async function* chunksOf({ number, chunks }: KeptFile): AsyncGenerator<Uint8Array> {
      for (let chunk = 1; chunk <= chunks; chunk++) yield await source.chunk(id, number, chunk);
    }
    yield { path: logPath(id), content: lines() };
    for (const file of kept)
      yield { path: keptFilePath(id, file.number, file.name), content: chunksOf(file) };
  }
  yield { path: PUBLIC_KEY, content: [Buffer.from(signed.publicKey)] };
  yield { path: MANIFEST_SIGNATURE, content: [Buffer.from(signed.signature, 'base64')] };
  yield { path: MANIFEST, content: [Buffer.from(signed.manifest)] };
}
