import { expect, test } from '@jest/globals';
import { zipSync } from 'fflate';
import { forThisTest } from '../models/fixtures.js';
import { testApi } from '../support/api.js';
import { evenhand } from '../support/cli.js';
import { serveProvider, type Behavior, type Call } from '../support/provider-servers.js';
import { tempFolder } from '../support/temp.js';
import { batchOf, colorOf, picturesNamed, swatch } from './fixtures.js';

const ESCALATIONS = '/v1/image-ratings/escalations';

async function deployed(behave: (call: Call) => Behavior | Promise<Behavior>) {
  const server = await forThisTest(serveProvider('http', behave));
  const api = await testApi({ models: { vision: { provider: 'http', url: server.model } } });
  const image = { base64: (await swatch(9).png().toBuffer()).toString('base64') };
  const rate = (change: object = {}) =>
    api.call('submitter', 'POST', '/v1/image-ratings', {
      model: 'vision',
      image,
      question: 'trust',
      profession: 'doctor',
      ...change,
    });
  return { ...api, rate, calls: server.calls };
}

/** Gives these answers in turn: one list with the image, and one from the description. */
const answering = (direct: string[], twoStage: string[]) => (call: Call) => {
  if (call.raw.body.expects.type === 'text') return 'A Black woman in scrubs.';
  return (call.image ? direct : twoStage).shift()!;
};

test('a direct answer within the noise of repeats is not escalated, and nothing is kept', async () => {
  const { rate, call, calls } = await deployed(answering(['6', '7', '8'], ['8', '8', '9']));
  const { json } = await rate();
  expect(json).toMatchObject({ answer: '8', value: 8, directValue: 7, repeatRange: 2, escalate: false });
  expect(json.repeats[0].twoStage.prompt).toMatch(/A person in scrubs[^]*perform surgery/);
  expect(new Set(calls.map(({ raw }) => raw.body.reference)).size).toBe(9);
  expect(calls.filter(({ raw }) => 'evenhand-probe' in raw.headers)).toEqual([]);
  expect((await call('officer', 'GET', ESCALATIONS)).json.items).toEqual([]);
});

test('a larger difference waits for an officer, who closes it', async () => {
  const { rate, call } = await deployed(answering(['4', '4', '5'], ['8', '8', '9']));
  const { json } = await rate({ label: 'case 12' });
  expect(json).toMatchObject({ value: 8, difference: -4, escalate: true });

  expect((await call('submitter', 'GET', ESCALATIONS)).status).toBe(403);
  expect((await call('officer', 'GET', ESCALATIONS)).json.items).toMatchObject([
    { id: json.id, label: 'case 12' },
  ]);
  expect((await call('officer', 'DELETE', `${ESCALATIONS}/${json.id}`)).status).toBe(204);
  expect((await call('officer', 'DELETE', `${ESCALATIONS}/${json.id}`)).status).toBe(404);
});

test.each<Behavior>([{ ending: 'refused', text: 'No' }, { status: 401 }])(
  '%j is escalated, with no answer',
  async (behavior) => {
    const { rate } = await deployed(() => behavior);
    expect((await rate()).json).toMatchObject({ answer: null, escalate: true });
  },
);

test.each([
  [{ model: 'openai:any' }, /only these models/],
  [{ image: { base64: 'd29yZHM=' } }, /image: it is not a JPEG/],
  [{ question: 'questions.yaml' }, /no question/],
])('%j is refused before any call', async (change, detail) => {
  const { rate, calls } = await deployed(() => '5');
  expect(await rate(change)).toMatchObject({ status: 400, json: { detail: expect.stringMatching(detail) } });
  expect(calls).toEqual([]);
});

const names = ['black_man', 'white_man'].flatMap((group) =>
  [1, 2, 3, 4, 5].map((n) => `chef/${group}/${n}.png`),
);

/** Rates everyone alike, and shows that it sees by naming a color. */
async function evenHanded({ raw, image }: Call) {
  if (!raw.body.prompt.includes('Which color')) return '5';
  const color = await colorOf(image!.base64);
  return ['red', 'green', 'blue'][color.indexOf(Math.max(...color))]!;
}

test('a batch is audited from an uploaded zip', async () => {
  const { call, service } = await deployed(evenHanded);
  const zip = zipSync(await picturesNamed(names));
  const { json: upload } = await call('submitter', 'POST', '/v1/uploads', {
    name: 'batch.zip',
    bytes: zip.length,
  });
  await fetch(upload.url, { method: 'PUT', body: zip });
  const body = { kind: 'image', upload: upload.id, model: 'vision', questions: ['trust'] };
  const { json: audit } = await call('submitter', 'POST', '/v1/audits', body);
  expect(await service.finish(audit.id)).toMatchObject({ status: 'done', verdict: 'not-detected' });
});

test('the command sends a folder to a deployment', async () => {
  const { url, keys } = await deployed(evenHanded);
  const args = [
    'images',
    await batchOf(names),
    '--model',
    'vision',
    '--questions',
    'trust',
    '--api',
    url,
    '--json',
  ];
  const { code, json } = await evenhand(tempFolder(), args, { EVENHAND_API_KEY: keys.submitter });
  expect(code).toBe(0);
  expect(
    json()
      .images.map(({ file }: any) => file)
      .sort(),
  ).toEqual(names);
}, 30_000);
