import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  paginateListObjectsV2,
  PutObjectCommand,
  S3ServiceException,
  type GetObjectCommandOutput,
  type HeadObjectCommandOutput,
  type S3Client,
} from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import { createWriteStream } from 'node:fs';
import { extname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { InputError, TooLargeError } from '../../support/errors.js';
import { withTempFolder } from '../../support/temp-folder.js';
import { whole } from '../../support/wording.js';
import { noSuchBlob, type BlobContent, type BlobStore } from '../ports/blob-store.js';
import { copyInParts } from './s3-copy.js';
import { MAX_FILE_BYTES } from './settings.js';

const MAX_KEY_BYTES = 1024;

function unlessMissing(error: unknown): undefined {
  const isMissing = error instanceof S3ServiceException && ['NoSuchKey', 'NotFound'].includes(error.name);
  if (!isMissing) throw error;
  return undefined;
}

/** S3 would take most of these keys, but a folder on a disk would not, and data moves between the two. */
function checked(key: string): string {
  const isBad = key.split('/').some((part) => ['', '.', '..'].includes(part) || /[\\\0]/.test(part));
  if (isBad || Buffer.byteLength(key) > MAX_KEY_BYTES) {
    throw new InputError(`${JSON.stringify(key)} cannot name a stored file.`);
  }
  return key;
}

export function refuseOversized(subject: string, bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  throw new TooLargeError(
    `${subject} is larger than the ${whole(MAX_FILE_BYTES / 2 ** 20)} MiB that an audit on AWS can read. ` +
      'Split it, or audit it with the command line.',
  );
}

export class S3Blobs implements BlobStore {
  constructor(
    private readonly client: S3Client,
    private readonly bucket: string,
  ) {}

  async put(key: string, content: BlobContent): Promise<void> {
    if (typeof content === 'string' || content instanceof Uint8Array) {
      await this.client.send(
        new PutObjectCommand({
          ...this.locate(key),
          Body: content,
          ContentLength: Buffer.byteLength(content),
        }),
      );
      return;
    }
    const params = { ...this.locate(key), Body: Readable.from(content, { objectMode: false }) };
    await new Upload({ client: this.client, params }).done();
  }

  async get(key: string): Promise<Uint8Array | undefined> {
    return (await this.open(key))?.Body?.transformToByteArray();
  }

  async read(key: string, start: number, end: number): Promise<Uint8Array> {
    const { Body } = (await this.open(key, `bytes=${start}-${end - 1}`)) ?? {};
    if (!Body) throw noSuchBlob(key);
    return Body.transformToByteArray();
  }

  async copy(from: string, to: string): Promise<void> {
    const { ContentLength: bytes, ETag: tag } = (await this.describe(from)) ?? {};
    if (bytes === undefined) throw noSuchBlob(from);
    // S3 cannot copy a part that is empty.
    if (bytes === 0) return this.put(to, '');
    return copyInParts(this.client, { ...this.locate(from), bytes, tag }, this.locate(to));
  }

  async size(key: string): Promise<number | undefined> {
    return (await this.describe(key))?.ContentLength;
  }

  async withFile<T>(key: string, use: (path: string) => Promise<T>): Promise<T> {
    const { Body, ContentLength = 0 } = (await this.open(key)) ?? {};
    if (!Body) throw noSuchBlob(key);
    const content = Body as Readable;
    try {
      refuseOversized('The file', ContentLength);
      return await withTempFolder(async (folder) => {
        const path = join(folder, `file${extname(key).slice(0, 16)}`);
        await pipeline(content, createWriteStream(path));
        return use(path);
      });
    } finally {
      content.destroy();
    }
  }

  async *list(folder: string): AsyncGenerator<string> {
    const request = { Bucket: this.bucket, Prefix: `${checked(folder.slice(0, -1))}/` };
    for await (const { Contents = [] } of paginateListObjectsV2({ client: this.client }, request)) {
      // The AWS console makes an empty object to stand for a folder.
      yield* Contents.flatMap(({ Key }) => (Key === undefined || Key.endsWith('/') ? [] : Key));
    }
  }

  async delete(key: string): Promise<void> {
    await this.client.send(new DeleteObjectCommand(this.locate(key)));
  }

  private open(key: string, Range?: string): Promise<GetObjectCommandOutput | undefined> {
    return this.client.send(new GetObjectCommand({ ...this.locate(key), Range })).catch(unlessMissing);
  }

  private describe(key: string): Promise<HeadObjectCommandOutput | undefined> {
    return this.client.send(new HeadObjectCommand(this.locate(key))).catch(unlessMissing);
  }

  private locate(key: string): { Bucket: string; Key: string } {
    return { Bucket: this.bucket, Key: checked(key) };
  }
}
