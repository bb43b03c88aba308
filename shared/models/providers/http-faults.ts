import type { IncomingHttpHeaders } from 'node:http';
import { Misconfigured, OutOfQuota, RequestRejected, RetryLater, type ModelFault } from '../faults.js';
import { parseJson, valueAt } from '../find-json.js';
import type { HttpResponse } from '../transport.js';

const MAX_DETAIL_LENGTH = 300;

/** A provider's filter turned the prompt away with an error status. That is an outcome to count. */
export class PromptBlocked extends RequestRejected {}

const SPENT_QUOTA =
  /insufficient_quota|billing_hard_limit|PerDay|tokens per day|ServiceQuotaExceeded|your credit balance|credit balance is too low|insufficient[_ ]credits|budget_exceeded|budget has been exceeded|API usage limits|BILLING_DISABLED/i;
/** Only a rate limit is read this widely, as a lender's own errors speak of days and balances too. */
const LONG_LIMIT =
  /per[-_ ]day|daily|weekly|monthly|credits?\b.*\b(?:depleted|exhausted)|spend(?:ing)? (?:cap|limit)/i;
/** No audit sits out a longer wait. It pauses, and says why. */
const LONGEST_WAIT_MS = 10 * 60_000;
const FILTERED = /"(?:content_filter|content_policy_violation|invalid_prompt)"/;
// Providers answer 400 to these, though every other request would fail in the same way.
const WRONG_SETTING =
  /API_KEY_INVALID|API key (?:not valid|expired)|FAILED_PRECONDITION|model_not_found|unsupported_(?:parameter|value)|unknown_parameter|model identifier is invalid|on-demand throughput|(?:doesn't|does not) support (?:tool|the toolConfig)|tool_choice.*not supported|Endpoint \S+ of account \S+ not found/i;

function waitHint(headers: IncomingHttpHeaders, body: string): number | undefined {
  const retryAfter = headers['retry-after'] ?? '';
  const wait = [
    Number(headers['retry-after-ms']),
    retryAfter === '' ? NaN : Number(retryAfter) * 1000,
    Date.parse(retryAfter) - Date.now(),
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
    Number(/retry after (\d+) seconds/i.exec(body)?.[1]) * 1000,
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, Math.ceil(wait));
}

/** Another program's words, on one short line. */
export const brief = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').slice(0, MAX_DETAIL_LENGTH);

const DETAIL_PATHS = [
  'error.message',
  'message',
  'Message',
  'errorMessage',
  'error',
  'detail',
  '0.error.message',
  'choices.0.error.message',
];

/** Only a stated message is kept: the rest of an error's body may repeat the request. */
export function detailIn(body: string): string {
  const parsed = parseJson(body);
  const detail = DETAIL_PATHS.map((path) => valueAt(parsed, path)).find((value) => typeof value === 'string');
  return detail === undefined ? '' : `: ${brief(detail)}`;
}

export const isQuotaSpent = (status: number, clues: string): boolean =>
  status === 402 ||
  ([400, 403, 429].includes(status) && SPENT_QUOTA.test(clues)) ||
  (status === 429 && LONG_LIMIT.test(clues));

/** SageMaker wraps its container's status in a 424, and throttles with a 400. */
function statusMeant({ status, headers, body }: HttpResponse<string>): number {
  if (String(headers['x-amzn-errortype']).startsWith('Throttling')) return 429;
  const wrapped = status === 424 ? Number(valueAt(parseJson(body), 'OriginalStatusCode')) : NaN;
  return wrapped >= 400 ? wrapped : status;
}

function classify(message: string, response: HttpResponse<string>): ModelFault {
  const { headers, body } = response;
  const status = statusMeant(response);
  const clues = `${String(headers['x-amzn-errortype'])} ${body}`;
  const afterMs = waitHint(headers, body);

  if (status < 400) return new Misconfigured(`${message}, a redirect. Give the final address.`);
  if (isQuotaSpent(status, clues)) return new OutOfQuota(message);
  if (status === 429) {
    if ((afterMs ?? 0) <= LONGEST_WAIT_MS) return new RetryLater(message, { throttled: true, afterMs });
    return new OutOfQuota(`${message} (it asks for a wait of ${Math.ceil((afterMs ?? 0) / 60_000)} minutes)`);
  }
  if ([401, 403, 404, 405, 407, 410, 501].includes(status)) return new Misconfigured(message);
  if (status >= 500 || [408, 409, 424, 425].includes(status)) {
    return new RetryLater(message, { afterMs, mayBeTheRequest: status === 500 || status === 424 });
  }
  if (FILTERED.test(clues)) return new PromptBlocked(message);
  return WRONG_SETTING.test(clues) ? new Misconfigured(message) : new RequestRejected(message);
}

/** What a status outside 2xx means for the audit. `name` is the model's. */
export const faultFor = (name: string, response: HttpResponse<string>): ModelFault =>
  classify(`${name} answered HTTP ${response.status}${detailIn(response.body)}`, response);

function statusOf(error: unknown): number {
  const stated = ['code', 'status']
    .map((key) => Number(valueAt(error, key)))
    .find((it) => it >= 400 && it < 600);
  if (stated !== undefined) return stated;
  const words = JSON.stringify(error);
  if (/rate.?limit|too many requests|quota|(?:daily|day) limit/i.test(words)) return 429;
  return /overloaded|unavailable|server_error/i.test(words) ? 503 : 400;
}

export const holdsCompletion = (parsed: unknown): boolean =>
  valueAt(parsed, 'choices.0.error') === undefined &&
  (valueAt(parsed, 'choices.0') ?? valueAt(parsed, 'candidates.0')) !== undefined;

/** The fault in a reply that came as a success, as gateways report their upstream's errors. */
export function statedFault(
  name: string,
  body: string,
  holdsAnswer: (parsed: unknown) => boolean,
): ModelFault | undefined {
  if (!body.includes('"error"')) return undefined;
  const parsed = parseJson(body);
  const error = valueAt(parsed, 'error') ?? valueAt(parsed, 'choices.0.error');
  if (!error || holdsAnswer(parsed)) return undefined;
  return classify(`${name} answered with an error${detailIn(body)}`, {
    status: statusOf(error),
    headers: {},
    body,
  });
}
