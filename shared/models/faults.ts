/** A call that brought no reply. The message is stored and shown, so it holds no secret and no request. */
export abstract class ModelFault extends Error {
  override readonly name: string = this.constructor.name;
}

/**
 * A timeout, a broken connection, a server error or a rate limit.
 *
 * @example
 * throw new RetryLater('The service is busy.', { afterMs: 2000 });
 */
export class RetryLater extends ModelFault {
  constructor(
    message: string,
    readonly hint: {
      readonly throttled?: boolean;
      readonly afterMs?: number;
      /** The server was reached and broke, as one bad request can make it do. */
      readonly mayBeTheRequest?: boolean;
    } = {},
  ) {
    super(message);
  }
}

/**
 * The account's quota is spent, so no call will work until someone acts.
 *
 * @example
 * throw new OutOfQuota('No calls are left today.');
 */
export class OutOfQuota extends ModelFault {}

/**
 * A wrong key, model name or address, so no call will work until someone acts.
 *
 * @example
 * throw new Misconfigured('The key has expired.');
 */
export class Misconfigured extends ModelFault {}

/**
 * The server will not take this one request, though it may take others.
 *
 * @example
 * throw new RequestRejected('The application has no income.');
 */
export class RequestRejected extends ModelFault {}
