import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { changedModelJourney, weakenedPromptJourney, type Product } from '../drift/journeys.js';
import { HEALTHY_PROMPT, SECRETS, serveUnderwriter, STRONGER } from '../drift/underwriter.js';
import { deploy, type Deployment } from './harness/deployment.js';

let aws: Deployment;
let model: Awaited<ReturnType<typeof serveUnderwriter>>;

const product: Product = {
  call: (method, path, body) => aws.call(method, path, body),
  drain: () => aws.drain(),
  tick: () => aws.tick(),
  alarm: async () => aws.valuesForAlarm('Drift').at(-1),
  notices: () => aws.notifications().map(({ Subject, Message }) => ({ subject: Subject, text: Message })),
};

beforeAll(async () => {
  model = await serveUnderwriter();
  aws = await deploy({ config: model.config(HEALTHY_PROMPT), secrets: SECRETS });
});

afterAll(() => model.close());

test('a weakened prompt raises the alarm, and an approved fix lowers it', async () => {
  await weakenedPromptJourney(product);
  await aws.call('DELETE', '/v1/monitors/prompted');
  expect(new Set(aws.valuesForAlarm('OverdueMonitors'))).toEqual(new Set([0]));
});

test('a new served model raises the alarm, and a written constraint lowers it', async () => {
  await changedModelJourney(product, model, [STRONGER]);
});
