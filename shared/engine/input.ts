import type { Runtime } from '../runtime/ports/runtime.js';
import type { AuditInput, AuditKind, LargeInput, PrepareContext } from './audit-kind.js';

/** A file in the blob store. It is read in the background, as it may be too large to read during a request. */
export interface UploadInput {
  readonly type: 'upload';
  readonly blobKey: string;
  readonly name: string;
  /** The file has another owner, so it stays when the audit is removed. */
  readonly isBorrowed?: boolean;
}

/** Lends an input for reading now, fetching it first if it was uploaded. */
export function withInput<T>(
  { blobs }: Runtime,
  input: AuditInput | UploadInput,
  read: (opened: AuditInput) => Promise<T>,
): Promise<T> {
  if (input.type !== 'upload') return read(input);
  return blobs.withFile(input.blobKey, (path) => read({ type: 'path', path, name: input.name }));
}

/** Resolves to `undefined` unless the input is more than one task of this runtime reads. */
export async function asLarge(
  { blobs, pieceBytes }: Runtime,
  input: AuditInput | UploadInput,
): Promise<LargeInput | undefined> {
  if (input.type !== 'upload' || pieceBytes === undefined) return undefined;
  const bytes = (await blobs.size(input.blobKey)) ?? 0;
  return bytes > pieceBytes ? { blobs, key: input.blobKey, name: input.name, bytes, pieceBytes } : undefined;
}

/** Has the kind read its input, and resolves to the spec. A dry run has no `scratch` folder. */
export async function prepareInput(
  runtime: Runtime,
  request: { kind: AuditKind; options: unknown; input: AuditInput | UploadInput; scratch?: string },
  context: PrepareContext<unknown>,
): Promise<unknown> {
  const { kind, options, input, scratch } = request;
  const large = kind.prepareLarge && (await asLarge(runtime, input));
  if (!kind.prepareLarge || !large)
    return withInput(runtime, input, (opened) => kind.prepare(options, opened, context));
  if (scratch === undefined) return kind.prepareLarge(options, large, context);
  // An upload expires, and can be written again while its address lasts.
  const key = `${scratch}input`;
  await runtime.blobs.copy(large.key, key);
  return kind.prepareLarge(options, { ...large, key, isScratch: true }, context);
}
