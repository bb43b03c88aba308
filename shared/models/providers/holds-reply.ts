import { plainPath, type ReplyMapping } from '../../config/own-system.js';
import { valueAt } from '../find-json.js';

const PROTOCOL_FIELDS = ['decision', 'score', 'answer', 'refusal'] as const;

/** Whether a JSON value has the outline of a reply, readable or not, as a log line or an error does not. */
export function holdsReply(parsed: unknown, mapping: ReplyMapping = {}): boolean {
  return PROTOCOL_FIELDS.some((field) => {
    const [outermost = ''] = plainPath(mapping[field] ?? field).split('.');
    return valueAt(parsed, outermost) !== undefined;
  });
}
