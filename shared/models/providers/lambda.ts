import type { LambdaClient } from '@aws-sdk/client-lambda';
import type { EntryOf } from '../../config/models.js';
import { RequestRejected, RetryLater, type ModelFault } from '../faults.js';
import { findAccess } from './access.js';
import { clientSettings, explainingSetup, regionIn } from './aws-client.js';
import { overChannel } from './endpoint.js';
import { detailIn } from './http-faults.js';
import type { Provider } from './provider.js';

/** Lambda answers 200 whatever became of the function. */
function faultIn(name: string, payload: string): ModelFault {
  const message = `${name} failed${detailIn(payload)}`;
  const wasCutShort = /Task timed out|Sandbox\.|Runtime\.(?:ExitError|OutOfMemory)/.test(payload);
  return wasCutShort ? new RetryLater(message, { mayBeTheRequest: true }) : new RequestRejected(message);
}

/** The function finds this in its context's `clientContext`. */
const marked = (evenhandProbe: string): string =>
  Buffer.from(JSON.stringify({ custom: { evenhandProbe } })).toString('base64');

export const lambda: Provider<EntryOf<'lambda'>> = {
  namedBy: 'function',
  async connect(name, entry, surroundings) {
    const access = await findAccess(name, entry, surroundings, {
      urls: ['AWS_ENDPOINT_URL_LAMBDA', 'AWS_ENDPOINT_URL'],
    });
    let client: LambdaClient | undefined;

    return overChannel(name, entry, {
      async exchange(body, { probeId, signal }) {
        const sdk = await import('@aws-sdk/client-lambda');
        client ??= new sdk.LambdaClient(clientSettings(access, regionIn(entry.function) ?? entry.region));
        const command = new sdk.InvokeCommand({
          FunctionName: entry.function,
          Payload: body,
          ClientContext: probeId === undefined ? undefined : marked(probeId),
        });
        const result = await explainingSetup(name, client.send(command, { abortSignal: signal }));
        const payload = Buffer.from(result.Payload ?? []).toString();
        if (result.FunctionError !== undefined) throw faultIn(name, payload);
        return payload;
      },
    });
  },
};
