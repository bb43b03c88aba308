import { GetObjectCommand, PutObjectCommand, type S3Client } from '@aws-sdk/client-s3';
import { getSignedUrl } from '@aws-sdk/s3-request-presigner';
import type { Transfers } from '../ports/runtime.js';
import { refuseOversized } from './s3-blobs.js';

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
    refuseOversized('The file', bytes);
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
