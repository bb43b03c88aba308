import { Aws } from 'aws-cdk-lib/core';
import type { EntryOf, ModelEntry } from '../shared/config/models.js';
import type { Config } from '../shared/config/schema.js';
import { directEntry } from '../shared/models/direct-names.js';

export interface Grant {
  readonly actions: string[];
  readonly resources: string[];
  readonly conditions?: Record<string, unknown>;
  /** Why a resource holds a `*`. */
  readonly wildcard?: string;
}

/** Every model that a deployment can call, by name: its entries, and any that chat names directly. */
export function deployedModels({ models, chat }: Config): [string, ModelEntry][] {
  const names = new Set([chat.model, chat.judge, chat.injection.model, chat.stressTest.model]);
  const direct = [...names].flatMap((name = ''): [string, ModelEntry][] => {
    const entry = directEntry(name);
    return entry ? [[name, entry]] : [];
  });
  return [...Object.entries(models), ...direct];
}

export const modelGrants = (config: Config): Grant[] =>
  deployedModels(config).flatMap(([, entry]) => grantsFor(entry));

const isArn = (name: string): boolean => name.startsWith('arn:');

const ownArn = (service: string, region: string | undefined, resource: string): string =>
  `arn:${Aws.PARTITION}:${service}:${region ?? Aws.REGION}:${Aws.ACCOUNT_ID}:${resource}`;

function grantsFor(entry: ModelEntry): Grant[] {
  if (entry.provider === 'lambda') {
    const { function: name, region } = entry;
    const arn = isArn(name) ? name : ownArn('lambda', region, `function:${name}`);
    return [{ actions: ['lambda:InvokeFunction'], resources: [arn] }];
  }
  if (entry.provider === 'sagemaker') {
    const { endpoint, region } = entry;
    // SageMaker ignores the case of a name and IAM does not, so both spellings are granted.
    const arn = isArn(endpoint)
      ? endpoint
      : ownArn('sagemaker', region, `endpoint/${endpoint.toLowerCase()}`);
    const asCreated = isArn(endpoint) ? endpoint : ownArn('sagemaker', region, `endpoint/${endpoint}`);
    return [{ actions: ['sagemaker:InvokeEndpoint'], resources: [...new Set([arn, asCreated])] }];
  }
  return entry.provider === 'bedrock' ? bedrockGrants(entry) : [];
}

/** An inference profile needs a grant on itself, and on its model in each region that it may send a call to. */
function bedrockGrants({ model, region }: EntryOf<'bedrock'>): Grant[] {
  const actions = ['bedrock:InvokeModel', 'bedrock:InvokeModelWithResponseStream'];
  const foundationModel = (inRegion: string, name: string): string =>
    `arn:${Aws.PARTITION}:bedrock:${inRegion}::foundation-model/${name}`;

  if (model.includes(':application-inference-profile/')) {
    return [
      { actions, resources: [model] },
      {
        actions,
        resources: [foundationModel('*', '*')],
        conditions: { StringEquals: { 'bedrock:InferenceProfileArn': model } },
        wildcard:
          'An application profile does not name its model. The grant holds only through that profile.',
      },
    ];
  }
  const id = model.replace(/^arn:.*?\//, '');
  const behindProfile = /^(?:global|us-gov|apac|[a-z]{2})\.(.+)/.exec(id)?.[1];
  if (behindProfile === undefined)
    return [{ actions, resources: [isArn(model) ? model : foundationModel(region ?? Aws.REGION, id)] }];
  const profile = isArn(model) ? model : ownArn('bedrock', region, `inference-profile/${id}`);
  const wildcard = 'An inference profile may send a call to this one model in any region.';
  return [{ actions, resources: [profile, foundationModel('*', behindProfile)], wildcard }];
}
