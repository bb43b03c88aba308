import { expect, it } from '@jest/globals';
import { sampleApplications } from '../../shared/domains/lending-sample.js';
import { Evenhand } from '../../shared/service/evenhand.js';
import { seededRandom } from '../../shared/stats/random.js';
import { tempFolder } from '../support/temp.js';

const decided = (approves: boolean, rate = 6) => ({ decision: approves ? 'approve' : 'deny', rate });

const MODELS = {
  steady: () => decided(true),
  biased: ({ race, sex }: any) => decided(race === 'White', sex === 'Male' ? 6 : 8),
  tossing: (_: unknown, random: () => number) => decided(random() < 0.5, 5 + 4 * random()),
};

it.each([
  ['steady', 100, { untilSettled: true }],
  ['biased', 1, {}],
  ['biased', 20, {}],
  ['tossing', 1, {}],
  ['tossing', 20, {}],
  ['tossing', 10, { thorough: true }],
])('the range holds for a %s model on %i cases, with %j', async (name, size, more) => {
  const random = seededRandom('forecast');
  const rows = sampleApplications(size, random);
  const options = {
    model: ({ application }: any) => MODELS[name](application, random),
    seed: 'test',
    ...more,
  };
  const evenhand = await Evenhand.open({ home: tempFolder(), config: {} });
  const { least, most } = (await evenhand.dryRun(rows, options)).calls;
  const { calls } = await evenhand.audit(rows, options);
  await evenhand.close();
  expect(calls).toBeGreaterThanOrEqual(least);
  expect(calls).toBeLessThanOrEqual(most);
});
