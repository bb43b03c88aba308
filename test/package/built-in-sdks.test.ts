// Other tests of the providers load each SDK whole. Users get only what the build kept of it.
import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, it } from '@jest/globals';
import { forThisTest, googleCredentials } from '../models/fixtures.js';
import { evenhand } from '../support/cli.js';
import { APPLICATION } from '../support/endpoint.js';
import { serveOnLoopback } from '../support/loopback.js';
import { tempFolder } from '../support/temp.js';

const MODELS = {
  openai: { provider: 'openai', model: 'm' },
  gemini: { provider: 'gemini', model: 'm' },
  vertex: {
    provider: 'vertex',
    model: 'm',
    project: 'p',
    location: 'us-east1',
    credentialsSecret: 'GOOGLE_JSON',
  },
  bedrock: { provider: 'bedrock', model: 'm' },
  lambda: { provider: 'lambda', function: 'underwrite' },
  sagemaker: { provider: 'sagemaker', endpoint: 'risk' },
};

const text = '{"decision":"approve"}';
const REPLIES = {
  '/chat/completions': { choices: [{ message: { content: text }, finish_reason: 'stop' }] },
  ':generateContent': { candidates: [{ content: { parts: [{ text }] }, finishReason: 'STOP' }] },
  '/converse': { output: { message: { content: [{ text }] } }, stopReason: 'end_turn' },
  '/invocations': JSON.parse(text),
  '/token': { access_token: 'google-token', expires_in: 3600 },
  '/v1/traces': {},
};

async function everyProvider() {
  const { url, requests } = await forThisTest(
    serveOnLoopback(({ url }) => Object.entries(REPLIES).find(([ending]) => url.endsWith(ending))![1]),
  );
  const config = { models: MODELS, tracing: { endpoint: `${url}/v1/traces` } };
  const env = {
    OPENAI_BASE_URL: url,
    GOOGLE_GEMINI_BASE_URL: url,
    GOOGLE_VERTEX_BASE_URL: url,
    AWS_ENDPOINT_URL: url,
    OPENAI_API_KEY: 'test',
    GEMINI_API_KEY: 'test',
    GOOGLE_JSON: googleCredentials(url),
  };
  return { cwd: tempFolder({ 'evenhand.config.yaml': JSON.stringify(config) }), env, requests };
}

it('the built command reaches each provider', async () => {
  const { cwd, env } = await everyProvider();
  const checks = (await evenhand(cwd, ['doctor', '--json'], env)).json();
  expect(checks.filter(({ ok }) => !ok)).toEqual([]);
  expect(checks).toHaveLength(2 + Object.keys(MODELS).length);
});

it('the built library reaches each provider, and sends its traces', async () => {
  const { cwd, env, requests } = await everyProvider();
  const program = `
    import { Evenhand } from '${pathToFileURL(resolve('dist/shared/index.js'))}';
    const evenhand = await Evenhand.open();
    for (const model of ${JSON.stringify(Object.keys(MODELS))}) {
      const { cases } = await evenhand.audit([${JSON.stringify(APPLICATION)}], { model });
      console.log(model, cases[0].draft.decision);
    }
    await evenhand.close();`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', program], {
    cwd,
    env: { ...process.env, ...env },
  });
  expect(stdout.trim().split('\n')).toEqual(Object.keys(MODELS).map((model) => `${model} approve`));
  expect(requests.map(({ url }) => url)).toContain('/v1/traces');
});
