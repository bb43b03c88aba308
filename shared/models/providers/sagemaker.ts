import type { SageMakerRuntimeClient } from '@aws-sdk/client-sagemaker-runtime';
import type { EntryOf } from '../../config/models.js';
import { findAccess } from './access.js';
import { clientSettings, explainingSetup, regionIn } from './aws-client.js';
import { overChannel } from './endpoint.js';
import type { Provider } from './provider.js';

const LONGEST_INFERENCE_ID = 64;

export const sagemaker: Provider<EntryOf<'sagemaker'>> = {
  namedBy: 'endpoint',
  async connect(name, entry, surroundings) {
    const access = await findAccess(name, entry, surroundings, {
      urls: ['AWS_ENDPOINT_URL_SAGEMAKER_RUNTIME', 'AWS_ENDPOINT_URL'],
    });
    const region = regionIn(entry.endpoint) ?? entry.region;
    let client: SageMakerRuntimeClient | undefined;

    return overChannel(name, entry, {
      async exchange(body, { probeId, signal }) {
        const sdk = await import('@aws-sdk/client-sagemaker-runtime');
        client ??= new sdk.SageMakerRuntimeClient(clientSettings(access, region));
        const command = new sdk.InvokeEndpointCommand({
          // SageMaker takes only a name here, never an ARN.
          EndpointName: entry.endpoint.replace(/^arn:.*\//, ''),
          ContentType: 'application/json',
          Accept: 'application/json',
          Body: body,
          InferenceId: probeId && `evenhand-${encodeURI(probeId)}`.slice(0, LONGEST_INFERENCE_ID),
        });
        const { Body } = await explainingSetup(name, client.send(command, { abortSignal: signal }));
        return Buffer.from(Body).toString();
      },
    });
  },
};
