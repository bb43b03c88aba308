import { z } from 'zod';
import type { UploadInput } from '../engine/input.js';
import { Collection } from '../runtime/ports/collection.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { InputError, NotFoundError, TooLargeError } from '../support/errors.js';
import { sha256 } from '../support/hash.js';
import { newId } from '../support/ids.js';
import type { AnyIterable } from '../support/iterate.js';
import { matchesHash, newToken } from '../support/tokens.js';

/** An audit copies what it needs, so the upload itself is kept only this long. */
const LIFETIME_MS = 24 * 60 * 60_000;
const MEGABYTE = 1024 * 1024;

const uploadSchema = z.object({
  format: z.literal(1),
  owner: z.string(),
  name: z.string(),
  bytes: z.int(),
  tokenHash: z.string(),
  expiresAt: z.number(),
});

const FOLDER = 'uploads/';
const blobKeyOf = (id: string): string => FOLDER + id;

/** Files too large for a request. The caller asks for an address, puts the file there, then submits its id. */
export class Uploads {
  private readonly uploads: Collection<z.infer<typeof uploadSchema>>;

  constructor(
    private readonly runtime: Runtime,
    private readonly maxMegabytes: number,
  ) {
    this.uploads = new Collection(runtime.records, 'uploads', uploadSchema);
  }

  /** `addressOf` gives the API's own address for an upload, for a runtime that cannot presign one. */
  async open(
    { owner, name, bytes }: { owner: string; name: string; bytes: number },
    addressOf: (id: string, token: string) => string,
  ): Promise<{ id: string; url: string }> {
    const now = this.runtime.clock.now();
    const [id, token] = [newId(now), newToken()];
    // The platform's own limit comes first, as it knows a way round.
    const url = (await this.runtime.transfers?.uploadUrl(blobKeyOf(id), bytes)) ?? addressOf(id, token);
    if (bytes > this.maxMegabytes * MEGABYTE)
      throw new TooLargeError(`An upload may be ${this.maxMegabytes} MB at most.`);
    await this.uploads.insert(id, {
      format: 1,
      owner,
      name,
      bytes,
      tokenHash: sha256(token),
      expiresAt: now + LIFETIME_MS,
    });
    return { id, url };
  }

  async receive(id: string, token: string, content: AnyIterable<Uint8Array>): Promise<void> {
    const upload = await this.uploads.get(id);
    if (!upload || !matchesHash(token, upload.tokenHash)) throw new NotFoundError('There is no such upload.');
    await this.runtime.blobs.put(blobKeyOf(id), exactly(upload.bytes, content));
  }

  async asInput(id: string, owner: string): Promise<UploadInput> {
    const upload = await this.uploads.get(id);
    if (upload?.owner !== owner)
      throw new InputError(`upload: you have no upload "${id}", or it has expired.`);
    if ((await this.runtime.blobs.size(blobKeyOf(id))) !== upload.bytes) {
      throw new InputError('upload: the file has not arrived. PUT it to the address of the upload first.');
    }
    return { type: 'upload', blobKey: blobKeyOf(id), name: upload.name };
  }

  /** Deletes the file, and the record that holds its name. */
  async remove(blobKey: string): Promise<void> {
    await this.runtime.blobs.delete(blobKey);
    await this.forget(blobKey);
  }

  /** Deletes only the record. */
  forget(blobKey: string): Promise<void> {
    return this.uploads.delete(blobKey.slice(FOLDER.length));
  }

  /** Ids sort by time, so the expired uploads come first. */
  async removeExpired(): Promise<void> {
    let removed = 0;
    for await (const { key, value } of this.uploads.scan({ limit: 25 })) {
      if (value.expiresAt > this.runtime.clock.now()) break;
      await this.remove(blobKeyOf(key));
      removed++;
    }
    if (removed > 0) await this.runtime.records.scrub?.();
  }
}

async function* exactly(bytes: number, content: AnyIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let received = 0;
  for await (const chunk of content) {
    received += chunk.length;
    if (received > bytes)
      throw new TooLargeError(`The file is longer than the ${bytes} bytes that were declared.`);
    yield chunk;
  }
  if (received < bytes)
    throw new InputError(`Only ${received} of the ${bytes} bytes that were declared arrived.`);
}
