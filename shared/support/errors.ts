/** A failure that the person asking can mend. Its message names the cause, and is safe to show them. */
export abstract class UserError extends Error {
  override readonly name: string = this.constructor.name;
}

/**
 * A file, option or setting that cannot be used.
 *
 * @example
 * if (error instanceof InputError) console.error(error.message);
 */
export class InputError extends UserError {}

export class NotFoundError extends UserError {}

/** The request was sound, but the present state of things does not allow it. */
export class ConflictError extends UserError {}

/** Who is asking could not be confirmed. */
export class UnauthorizedError extends UserError {}

export class ForbiddenError extends UserError {}

/** The input is past a stated limit. */
export class TooLargeError extends UserError {}

/** The data folder cannot be read or written, as when the disk is full. What was saved is unharmed. */
export class StorageError extends Error {
  override readonly name: string = 'StorageError';
}

/** Something that was saved is gone, and only a backup can bring it back. */
export class LostError extends StorageError {
  override readonly name = 'LostError';
}

/**
 * Something that Evenhand depends on is not answering. The same request may work later.
 *
 * @example
 * if (error instanceof UnavailableError) setTimeout(tryAgain, 60_000);
 */
export class UnavailableError extends Error {
  override readonly name = 'UnavailableError';
}

// Errors from Node's own modules can come from another realm, where `instanceof Error` is false.
function propertyOf(error: unknown, name: string): string | undefined {
  const value: unknown = typeof error === 'object' && error !== null ? Reflect.get(error, name) : undefined;
  return typeof value === 'string' ? value : undefined;
}

export const messageOf = (error: unknown): string => propertyOf(error, 'message') ?? String(error);

/** A system error's code, such as `ENOENT`. */
export const codeOf = (error: unknown): string | undefined => propertyOf(error, 'code');
