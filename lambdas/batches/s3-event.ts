import { z } from 'zod';
import { FOLDERS, MANIFEST_NAMES } from '../../shared/runtime/aws/settings.js';

const objectSchema = z.object({
  key: z.string(),
  versionId: z.string().nullish(),
  sequencer: z.string().optional(),
});

/** The test event, which S3 sends when the trigger is set up, has no records. */
const eventSchema = z.object({
  Records: z.array(z.object({ s3: z.object({ object: objectSchema }) })).default([]),
});

export interface WrittenManifest {
  readonly batch: string;
  readonly key: string;
  /** The same in every repeat of an event, and different each time that the manifest is written. */
  readonly revision: string;
}

export function manifestsIn(event: unknown): WrittenManifest[] {
  return eventSchema.parse(event).Records.flatMap(({ s3: { object } }) => {
    // Keys come form-encoded.
    const key = decodeURIComponent(object.key.replaceAll('+', ' '));
    const [batch = '', ...path] = key.slice(FOLDERS.batches.length).split('/');
    if (!key.startsWith(FOLDERS.batches) || !MANIFEST_NAMES.includes(path.join('/'))) return [];
    return { batch, key, revision: object.versionId ?? object.sequencer ?? '' };
  });
}
