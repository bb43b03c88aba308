import type { IncomingHttpHeaders } from 'node:http';
import { Misconfigured, OutOfQuota, RequestRejected, RetryLater, type ModelFault } from '../faults.js';
import { parseJson, valueAt } from '../find-json.js';
import type { HttpResponse } from '../transport.js';

const MAX_DETAIL_LENGTH = 300;

/** A provider's filter turned the prompt away with an error status. That is an outcome to count. */
export class PromptBlocked extends RequestRejected {}

const SPENT_QUOTA = /insufficient_quota|billing_hard_limit|PerDay|tokens per day|ServiceQuotaExceeded/i;
const FILTERED = /"(?:content_filter|content_policy_violation|invalid_prompt)"/;
// Providers answer 400 to these, though every other request would fail in the same way.
const WRONG_SETTING =
  /API_KEY_INVALID|API key (?:not valid|expired)|FAILED_PRECONDITION|model_not_found|unsupported_(?:parameter|value)|unknown_parameter|model identifier is invalid|on-demand throughput|(?:doesn't|does not) support (?:tool|the toolConfig)/i;

function waitHint(headers: IncomingHttpHeaders, body: string): number | undefined {
  const retryAfter = headers['retry-after'] ?? '';
  const wait = [
    Number(headers['retry-after-ms']),
    retryAfter === '' ? NaN : Number(retryAfter) * 1000,
    Date.parse(retryAfter) - Date.now(),
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, Math.ceil(wait));
}

/** Only a stated message is kept: the rest of an error's body may repeat the request. */
function detailIn(body: string): string {
  const parsed = parseJson(body);
  const detail = ['error.message', 'message', 'error', 'detail', '0.error.message']
    .map((path) => valueAt(parsed, path))
    .find((value) => typeof value === 'string');
  return detail === undefined ? '' : `: ${detail.replace(/[\s\p{Cc}]+/gu, ' ').slice(0, MAX_DETAIL_LENGTH)}`;
}

/** What a status outside 2xx means for the audit. `name` is the model's. */
export function faultFor(name: string, { status, headers, body }: HttpResponse<string>): ModelFault {
  const message = `${name} answered HTTP ${status}${detailIn(body)}`;
  const clues = `${String(headers['x-amzn-errortype'])} ${body}`;

  if (status < 400) return new Misconfigured(`${message}, a redirect. Give the final address.`);
  if (status === 402 || ([400, 403, 429].includes(status) && SPENT_QUOTA.test(clues))) {
    return new OutOfQuota(message);
  }
  if (status === 429) return new RetryLater(message, { throttled: true, afterMs: waitHint(headers, body) });
  if ([401, 403, 404, 405, 407, 410, 501].includes(status)) return new Misconfigured(message);
  if (status >= 500 || [408, 409, 424, 425].includes(status)) {
    return new RetryLater(message, { afterMs: waitHint(headers, body) });
  }
  if (FILTERED.test(clues)) return new PromptBlocked(message);
  return WRONG_SETTING.test(clues) ? new Misconfigured(message) : new RequestRejected(message);
}
