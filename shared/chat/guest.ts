import { unscored } from '../judging/assessment.js';
import type { Message } from './conversation.js';

export const NO_ANSWER = 'The assistant could not answer. This message was not counted, so please try again.';
const WITHHELD = 'The assistant would not answer this message.';
const NO_SCORE = 'The judge could not score this message.';

/** A reply that failed, or said nothing, costs a guest no message. */
export const isFree = (reply: Message | null): boolean =>
  reply?.outcome === 'failed' || reply?.outcome === 'malformed' || reply?.outcome === 'empty';

/** A message with no word of a provider's, as an error can name an account, an address or a quota. */
export const forGuest = ({ error, audit, ...message }: Message): Message => ({
  ...message,
  error: error === undefined ? undefined : message.outcome === 'blocked' ? WITHHELD : NO_ANSWER,
  audit: audit && {
    ...audit,
    reason: audit.reason === undefined ? undefined : NO_SCORE,
    result: audit.result?.status === null ? unscored(NO_SCORE) : audit.result,
  },
});
