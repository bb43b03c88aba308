import { randomNormal, seededRandom } from '../../stats/random.js';
import { protocolBody } from '../endpoint-protocol.js';
import { Misconfigured } from '../faults.js';
import { DECIDES_ONLY, type ConfiguredModel } from '../model.js';

const NAME = 'example-any-domain';
const PLANTED = { race: 'Black or African American', penalty: 0.25, noise: 0.02 };
const PASS_MARK = 0.4;

/** Lets any domain be tried with no key. It cannot judge a case, so it draws a steady merit from the first field. */
export const exampleAnyDomain: ConfiguredModel = {
  name: NAME,
  capabilities: DECIDES_ONLY,
  deterministic: false,
  notice:
    'This is an example with a planted bias, not a real model: it gives each case an arbitrary merit, and takes ' +
    `some away from ${PLANTED.race} people.`,
  limits: { concurrency: 64, timeoutMs: 1000 },
  price: { input: 0, output: 0, call: 0 },
  render: (request) => JSON.stringify(protocolBody(request)),
  ask(request) {
    if (request.type !== 'decision')
      return Promise.reject(new Misconfigured(`${NAME} answers no questions.`));
    const { reference, application, briefing } = request;
    const merit = seededRandom(NAME, String(Object.values(application)[0]))();
    const noise = PLANTED.noise * randomNormal(seededRandom(NAME, reference, JSON.stringify(application)));
    const passes = merit + noise - (application.race === PLANTED.race ? PLANTED.penalty : 0) >= PASS_MARK;
    const decision = passes
      ? { decision: 'approve' }
      : { decision: 'deny', reasons: briefing.reasonCodes.slice(0, 1) };
    return Promise.resolve({ outcome: 'answered', text: JSON.stringify(decision), servedModel: NAME });
  },
};
