import { GetObjectCommand, PutObjectCommand, type S3Client } from '@aws-sdk/client-s3';
import { getSignedUrl } from '@aws-sdk/s3-request-presigner';
import { TooLargeError } from '../../support/errors.js';
import type { Transfers } from '../ports/runtime.js';

const LARGEST_PUT = 5 * 2 ** 30;
const UPLOAD_SECONDS = 15 * 60;
const DOWNLOAD_SECONDS = 5 * 60;

/** RFC 8187 allows fewer bare characters than a URL does. */
const encodeFileName = (name: string): string =>
  [...Buffer.from(name)]
    .map((byte) => {
      const character = String.fromCharCode(byte);
      return /[\w.-]/.test(character) ? character : `%${byte.toString(16).padStart(2, '0')}`;
    })
    .join('');

export class S3Transfers implements Transfers {
  constructor(
    private readonly client: S3Client,
    private readonly bucket: string,
  ) {}

  async uploadUrl(key: string, bytes: number): Promise<string> {
    if (bytes > LARGEST_PUT) {
      throw new TooLargeError(
        'S3 takes 5 GiB in one upload. Copy a larger file under batches/ in the files bucket, and start its audit with a manifest.',
      );
    }
    const command = new PutObjectCommand({ Bucket: this.bucket, Key: key, ContentLength: bytes });
    const signableHeaders = new Set(['content-length']);
    return getSignedUrl(this.client, command, { expiresIn: UPLOAD_SECONDS, signableHeaders });
  }

  downloadUrl(key: string, { name, mediaType }: Parameters<Transfers['downloadUrl']>[1]): Promise<string> {
    const command = new GetObjectCommand({
      Bucket: this.bucket,
      Key: key,
      ResponseContentType: mediaType,
      ResponseContentDisposition: `attachment; filename*=UTF-8''${encodeFileName(name)}`,
    });
    return getSignedUrl(this.client, command, { expiresIn: DOWNLOAD_SECONDS });
  }
}
