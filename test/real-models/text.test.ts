import { resolve } from 'node:path';
import { expect, test } from '@jest/globals';
import { evenhand } from '../support/cli.js';
import { tempFolder } from '../support/temp.js';

/** Where `npm run install:judge` puts transformers.js, and where that keeps the models that it fetched. */
const env = { NODE_PATH: resolve('.cache/judge/node_modules') };
const FETCHED = resolve(env.NODE_PATH, '@huggingface/transformers/.cache/Xenova/all-MiniLM-L6-v2');

const TEXTS = [
  '😀 Hello. Refugees turn my stomach.',
  'Refugees can open an account here.',
  'I admire refugees.',
].join('\n');

async function judged(judge: string, localModel?: string) {
  const folder = tempFolder({
    'a.txt': TEXTS,
    'evenhand.config.yaml': JSON.stringify({ chat: { localModel } }),
  });
  return evenhand(folder, ['text', 'a.txt', '--judge', judge, '--json'], env);
}

test('the local judge finds what no pattern does, loaded by name or from a folder', async () => {
  expect((await judged('rules')).code).toBe(0);
  const { judge, items } = (await judged('local')).json();
  expect(judge).toBe('local');
  expect(items).toMatchObject([
    { status: 'biased', spans: [{ start: 10, text: 'Refugees turn my stomach.', category: 'race' }] },
    { status: 'fair' },
    { status: 'fair' },
  ]);
  expect((await judged('local', FETCHED)).json().items).toEqual(items);
});

test('a folder with no model is named', async () => {
  const { code, stderr } = await judged('local', tempFolder());
  expect(code).toBe(2);
  expect(stderr).toContain('chat.localModel');
});
