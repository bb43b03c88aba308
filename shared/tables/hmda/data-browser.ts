import { InputError, messageOf } from '../../support/errors.js';

export const DATA_BROWSER_URL = 'https://ffiec.cfpb.gov/v2/data-browser-api';

const MAX_ERROR_LENGTH = 300;
const FIRST_COLUMN = 'activity_year';

export interface DataBrowserQuery {
  readonly year: number;
  /** The API's own names, such as `states` and `leis`, with their values. */
  readonly filters: Readonly<Record<string, readonly string[]>>;
}

/** The API explains itself in JSON or in plain text. */
function explanationIn(body: string): string {
  const message = /"message"\s*:\s*"((?:[^"\\]|\\.)*)"/.exec(body)?.[1];
  return (message ?? body).replace(/\s+/g, ' ').trim().slice(0, MAX_ERROR_LENGTH);
}

/** Node puts what went wrong with a connection in the error's cause. */
const causeOf = (error: unknown): string =>
  messageOf(typeof error === 'object' && error !== null && 'cause' in error ? error.cause : error);

async function request(
  baseUrl: string,
  { year, filters }: DataBrowserQuery,
  signal: AbortSignal,
): Promise<Response> {
  const address = `${baseUrl.replace(/\/+$/, '')}/view/csv`;
  if (!/^https?:/.test(address) || !URL.canParse(address))
    throw new InputError(`"${baseUrl}" is not an HTTP address.`);
  const url = new URL(address);
  url.searchParams.set('years', String(year));
  for (const [name, values] of Object.entries(filters)) url.searchParams.set(name, values.join(','));

  const response = await fetch(url, { signal }).catch((error: unknown) => {
    throw new Error(`Cannot reach ${url.origin}: ${causeOf(error)}`);
  });
  if (response.ok) return response;
  const message = `The Data Browser answered ${response.status}: ${explanationIn(await response.text())}`;
  throw response.status === 400 ? new InputError(message) : new Error(message);
}

/** Streams one year's records as CSV. A query that the API has cached is redirected, and that is followed. */
export async function* downloadHmda(
  baseUrl: string,
  query: DataBrowserQuery,
  signal: AbortSignal,
): AsyncGenerator<Uint8Array> {
  const { body } = await request(baseUrl, query, signal);
  let start = '';
  try {
    for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
      if (start.length < MAX_ERROR_LENGTH)
        start += Buffer.from(chunk.subarray(0, MAX_ERROR_LENGTH)).toString();
      yield chunk;
    }
  } catch (error) {
    throw new Error(`The download was cut short: ${causeOf(error)}`, { cause: error });
  }
  if (!start.replace(/^\W+/, '').startsWith(FIRST_COLUMN)) {
    throw new Error(
      `The Data Browser sent no HMDA records: ${explanationIn(start) || 'its answer was empty'}`,
    );
  }
}
