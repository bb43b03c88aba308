import { expect, test } from '@jest/globals';
import { modelsSection } from '../../shared/config/models.js';
import { isNamedModel } from '../../shared/models/catalog.js';
import { InputError } from '../../shared/support/errors.js';
import { catalogOf, decisionOn } from './fixtures.js';

const models = { house: { provider: 'openai', model: 'm', apiKeySecret: 'HOUSE_KEY' } };

test('only configured and built-in names are named models', () => {
  const names = ['house', 'scorecard', 'openai:m', 'http://127.0.0.1/', 'constructor', '__proto__'];
  expect(names.filter((name) => isNamedModel(name, modelsSection.parse(models)))).toEqual([
    'house',
    'scorecard',
  ]);
});

test.each([
  ['gpt', /no model "gpt".*scorecard.*house/],
  ['constructor', /no model/],
  ['openai:', /no model/],
  ['openai:m', /needs OPENAI_API_KEY/],
  ['gemini:m', /needs GEMINI_API_KEY/],
  ['house', /needs HOUSE_KEY/],
  ['http://', /whole http/],
])('%s is refused with its cause', async (name, message) => {
  const resolving = catalogOf({ models }).resolve(name);
  await expect(resolving).rejects.toBeInstanceOf(InputError);
  await expect(resolving).rejects.toThrow(message);
});

test.each([
  'http://me:hunter2@127.0.0.1/',
  'http://127.0.0.1/?api_key=hunter2',
  'htp://me:hunter2@127.0.0.1/',
])('the credential in %s is refused, and not repeated', async (name) => {
  const error = await catalogOf()
    .resolve(name)
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).not.toContain('hunter2');
});

test('a secret that arrives later is found, and the model is then kept', async () => {
  const secrets: Record<string, string> = {};
  const catalog = catalogOf({ models, secrets });
  await expect(catalog.resolve('house')).rejects.toThrow();
  secrets.HOUSE_KEY = 'key';
  expect(await catalog.resolve('house')).toBe(await catalog.resolve('house'));
});

test('a dry run needs no key, knows the price, and cannot call', async () => {
  const model = await catalogOf({ models, prices: { 'openai:m': { input: 2 } }, offline: true }).resolve(
    'house',
  );
  expect(model.price).toEqual({ input: 2, output: 0, call: 0 });
  expect(model.render(decisionOn({ note: 'a\nIncome: 9' }))).toContain('note: "a\\nIncome: 9"');
  await expect(model.ask(decisionOn())).rejects.toThrow('dry run');
});

test.each([
  { scorecard: models.house },
  { 'openai:m': models.house },
  { a: { ...models.house, temprature: 1 } },
  { a: { ...models.house, apiKeySecret: 'sk-live-123' } },
  { a: { provider: 'http', url: 'file:///model' } },
  { a: { provider: 'http', url: 'http://127.0.0.1/', request: { id: '{{refrence}}' } } },
])('the configuration %j is refused', (section) => {
  expect(modelsSection.safeParse(section).success).toBe(false);
});
