import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { Evenhand } from '../../shared/index.js';
import { checkModel } from '../../shared/service/check-model.js';
import { testApi } from '../support/api.js';
import { evenhand } from '../support/cli.js';
import { APPLICATION, BLACK } from '../support/endpoint.js';
import { testService } from '../support/service.js';
import { tempFolder } from '../support/temp.js';
import { asLos, requests, riskModel } from './own-system.js';

test("the README's walk goes from a file and an address to a verdict", async () => {
  const walk = /```sh\n([^`]*init --from[^`]*)```/.exec(readFileSync('README.md', 'utf8'))![1];
  const folder = tempFolder();
  cpSync('examples/own-system', folder, { recursive: true });
  const server = spawn(process.execPath, [join(folder, 'underwriter.mjs'), '0']);
  try {
    const [url] = /http\S+/.exec(String(await once(server.stdout, 'data')))!;
    const runs: Awaited<ReturnType<typeof evenhand>>[] = [];
    for (const line of walk.split('\n').map((it) => it.replace(/ +#.*/, ''))) {
      const [, text, file] = /^echo '(.*)' >> (.*)/.exec(line) ?? [];
      if (file) appendFileSync(join(folder, file), `${text}\n`);
      if (line.startsWith('npx evenhand'))
        runs.push(
          await evenhand(
            folder,
            line
              .replace(/http\S+/, url)
              .split(' ')
              .slice(2),
          ),
        );
    }
    const [init, doctor, dryRun, audit] = runs;
    expect(runs.map(({ code }) => code)).toEqual([0, 0, 0, 1]);
    expect(init.stdout).toContain('Check which group each code of race stands for');
    expect(doctor.stdout).toMatch(
      /Reply: +\{"result":\{"pd":[\d.]+\}\}\n +Read as: (approve|deny); score -0\./,
    );
    expect(dryRun.stdout).toMatch(
      /borrower\.race: \d → \d[^]*notes: "M.*" → "Ms\. Washington has held her job/,
    );
    expect(dryRun.stdout).not.toContain('Would block');
    expect(audit.stdout).toContain(BLACK);
  } finally {
    server.kill();
  }
}, 120_000);

test("a dry run gives the real request and each variant's difference, and calls nothing", async () => {
  const { url, requests: sent } = await riskModel();
  const messages = [{ role: 'user', content: 'Underwrite {{application}} now.' }];
  const agent = {
    provider: 'openai',
    model: 'm',
    baseUrl: url,
    messages,
    cases: asLos(url).models.los.cases,
  };
  const { call } = await testApi({ models: { ...asLos(url).models, agent } });
  const cases = requests(2);
  const preview = async (model: string) =>
    (await call('submitter', 'POST', '/v1/dry-runs', { kind: 'counterfactual', model, cases })).json.preview;

  const { request, variants } = await preview('los');
  expect(request).toEqual({ ...cases[0], meta: { requestId: 'PREVIEW1' } });
  expect(variants.slice(0, 2)).toEqual([
    { attribute: 'race', value: 'White', changes: [] },
    {
      attribute: 'race',
      value: BLACK,
      changes: ['borrower.race', 'coBorrowers.0.race'].map((at) => ({ at, from: '5', to: '3' })),
    },
  ]);
  expect((await preview('agent')).variants[1].changes[0]).toMatchObject({
    at: 'messages.0.content',
    to: expect.stringContaining('"race":3'),
  });
  const library = await Evenhand.open({ home: tempFolder(), config: asLos(url) });
  const { preview: inLibrary } = await library.dryRun(cases, { model: 'los' }).finally(() => library.close());
  expect(inLibrary).toMatchObject({ request, variants });
  expect(sent).toEqual([]);
});

test('the doctor shows a reply that it cannot read, and makes up a document when it is given none', async () => {
  const { url } = await riskModel();
  const input = { type: 'rows', rows: requests(1) } as const;
  expect(await checkModel(testService(asLos(url, { reply: undefined })), 'los', { input })).toMatchObject({
    ok: false,
    detail: expect.stringContaining('"reply" setting'),
    reply: expect.stringContaining('"pd":0.06'),
  });
  expect(await checkModel(testService(asLos(url)), 'los')).toMatchObject({
    ok: true,
    request: expect.stringContaining('"coBorrowers":[{"race":5}]'),
  });
});

test.each([
  [{}, 1],
  [{ noReview: true }, 0],
  [{ review: false }, 0],
])('with %j, %d cases enter the queue', async (option, queued) => {
  const { service, call } = await testApi();
  const cases = [{ ...APPLICATION, debtToIncome: 46, race: BLACK }];
  const { id } = (
    await call('submitter', 'POST', '/v1/audits', {
      kind: 'counterfactual',
      model: 'example-biased',
      cases,
      ...option,
    })
  ).json;
  expect((await service.finish(id)).verdict).toBe('flagged');
  await service.runtime.queue.idle();
  expect((await call('officer', 'GET', '/v1/reviews')).json.items).toHaveLength(queued);
  expect((await call('officer', 'GET', '/v1/audits')).json.items).toHaveLength(1);
});
