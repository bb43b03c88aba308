import {
  CompleteMultipartUploadCommand,
  CreateMultipartUploadCommand,
  UploadPartCopyCommand,
  type S3Client,
} from '@aws-sdk/client-s3';
import { range } from '../../support/iterate.js';
import { Semaphore } from '../../support/semaphore.js';

const PART_BYTES = 256 * 2 ** 20;
const PARTS_AT_ONCE = 20;

interface Place {
  readonly Bucket: string;
  readonly Key: string;
}

/** One request copies 5 GiB at most, and slowly. A lifecycle rule clears the parts of a copy that fails. */
export async function copyInParts(
  client: S3Client,
  from: Place & { readonly bytes: number; readonly tag: string | undefined },
  to: Place,
): Promise<void> {
  const { UploadId } = await client.send(new CreateMultipartUploadCommand(to));
  const turns = new Semaphore(PARTS_AT_ONCE);
  const Parts = await Promise.all(
    range(1, Math.ceil(from.bytes / PART_BYTES) + 1).map(async (PartNumber) => {
      const [start, end] = [(PartNumber - 1) * PART_BYTES, Math.min(PartNumber * PART_BYTES, from.bytes)];
      const command = new UploadPartCopyCommand({
        ...{ ...to, UploadId, PartNumber },
        CopySource: [from.Bucket, ...from.Key.split('/')].map(encodeURIComponent).join('/'),
        // S3 refuses a range for a small source.
        CopySourceRange: from.bytes > PART_BYTES ? `bytes=${start}-${end - 1}` : undefined,
        // Otherwise a file that is replaced meanwhile would give a mix of the two.
        CopySourceIfMatch: from.tag,
      });
      const { CopyPartResult } = await turns.run(() => client.send(command));
      return { PartNumber, ETag: CopyPartResult?.ETag };
    }),
  );
  await client.send(new CompleteMultipartUploadCommand({ ...to, UploadId, MultipartUpload: { Parts } }));
}
