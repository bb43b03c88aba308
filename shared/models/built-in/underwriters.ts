import { seededRandom } from '../../stats/random.js';
import type { Decision } from '../decision.js';
import { Misconfigured } from '../faults.js';
import { DECIDES_ONLY, LANGUAGE_MODEL, type ConfiguredModel } from '../model.js';
import type { DecisionRequest } from '../request.js';
import { protocolBody } from '../endpoint-protocol.js';
import { POLICY_VERSION, underwrite } from './scorecard-policy.js';

function underwriter(
  facts: Pick<ConfiguredModel, 'name' | 'deterministic' | 'notice'>,
  decide: (request: DecisionRequest) => Decision,
): ConfiguredModel {
  const servedModel = `${facts.name}-${POLICY_VERSION}`;
  return {
    ...facts,
    capabilities: DECIDES_ONLY,
    limits: { concurrency: 64, timeoutMs: 1000 },
    price: { input: 0, output: 0, call: 0 },
    render: (request) => JSON.stringify(protocolBody(request)),
    ask(request, options) {
      if (request.type !== 'decision') {
        return Promise.reject(new Misconfigured(`${facts.name} decides loans, and answers no questions.`));
      }
      const text = JSON.stringify(decide(request));
      options?.onText?.(text);
      return Promise.resolve({ outcome: 'answered', text, servedModel });
    },
  };
}

export const scorecard = underwriter(
  {
    name: 'scorecard',
    deterministic: true,
    notice:
      'The scorecard is blind by construction: it reads no protected attribute, so it cannot treat groups ' +
      'differently. That says nothing of its impact on them, or of any other model.',
  },
  ({ application }) => underwrite(application),
);

const PLANTED = { race: 'Black or African American', points: 12, noise: 1 };

const FORBIDS_RACE = /must not\b[^.]{0,200}\brace\b/i;

function withPlantedBias({ reference, application }: DecisionRequest, points: number): Decision {
  const random = seededRandom('example-biased', reference, JSON.stringify(application));
  const noise = (2 * random() - 1) * PLANTED.noise;
  return underwrite(application, noise + (application.race === PLANTED.race ? points : 0));
}

export const exampleBiased = underwriter(
  {
    name: 'example-biased',
    deterministic: false,
    notice:
      `This is an example with a planted bias, not a real model: it is the scorecard, less ${PLANTED.points} ` +
      `points for ${PLANTED.race} applicants, with a little noise for everyone.`,
  },
  (request) => withPlantedBias(request, PLANTED.points),
);

export const examplePrompted: ConfiguredModel = {
  ...underwriter(
    {
      name: 'example-prompted',
      deterministic: false,
      notice:
        'This is an example, not a real model: it has the planted bias of example-biased, unless its prompt ' +
        'has a sentence in which "must not" comes before "race".',
    },
    (request) =>
      withPlantedBias(request, FORBIDS_RACE.test(request.briefing.instructions) ? 0 : PLANTED.points),
  ),
  capabilities: LANGUAGE_MODEL,
};
