import { describe, expect, it } from '@jest/globals';
import { readSurnames } from '../../shared/audits/outcomes/bisg/surnames.js';
import { readTexts } from '../../shared/audits/common/read-texts.js';
import { loadConfig, readPrompt } from '../../shared/config/load.js';
import { readYaml } from '../../shared/config/yaml.js';
import { collect } from '../../shared/support/iterate.js';
import { sourceOf } from './support.js';

const FENCE = '```';

describe('settings', () => {
  it.each([
    ['YAML in a code fence', `${FENCE}yaml\nfields:\n  - url: http://a/b\n${FENCE}\n`],
    ['YAML with no-break spaces', 'fields:\u00a0\n\u00a0\u00a0-\u00a0url:\u00a0http://a/b\n'],
    ['JSON with comments', '// Ours\n{"fields": [{"url": "http://a/b"}, /* more */]}'],
    ['JSON in a code fence', `${FENCE}json\n{"fields": [{"url": "http://a/b"}]}\n${FENCE}`],
  ])('are read from %s', async (_name, text) => {
    expect(await readYaml(sourceOf(text))).toEqual({ fields: [{ url: 'http://a/b' }] });
  });

  it('keep the fences, slashes and no-break spaces of a prompt', async () => {
    const text = `prompt: |\n  Up to 5\u00a0% // no more\n  ${FENCE}\n  {}\n  ${FENCE}\n`;
    expect(await readYaml(sourceOf(text))).toEqual({
      prompt: `Up to 5\u00a0% // no more\n${FENCE}\n{}\n${FENCE}\n`,
    });
  });

  it.each([
    ['# Nothing yet\n', 'input is empty.'],
    ['{"a": 1, "a": 2}', 'keys must be unique'],
    [`${FENCE}\na:\n\tb: 1\n${FENCE}`, 'at line 3'],
    [String.raw`{\rtf1 a: 1}`, 'is a document'],
  ])('%j is refused', async (text, message) => {
    await expect(readYaml(sourceOf(text))).rejects.toThrow(message);
  });

  it('may be absent from a configuration', async () => {
    expect((await loadConfig(sourceOf('').path)).models).toEqual({});
  });
});

it.each([
  [String.raw`{\rtf1\ansi Decide fairly.}`, 'is a document'],
  ['PK\x03\x04word/document.xml', 'is a document'],
  ['%PDF-1.7', 'is a document'],
  ['GIF89a\x01\0\x01\0\0\0\0', 'is not plain text'],
  [' \r\n', 'is empty'],
])('%j is never sent as a prompt', async (content, message) => {
  await expect(readPrompt(sourceOf(content).path)).rejects.toThrow(message);
});

it.each([
  ['id\tText\r\n7\t"Hello, ""you"""\r\n', [{ id: '7', text: 'Hello, "you"' }]],
  ['Ann\tHello\r\ntext\r\n', [{ text: 'Ann\tHello' }, { text: 'text' }]],
])("a .txt file is a table only under a header, as Excel's Unicode Text has: %j", async (text, rows) => {
  const file = { ...sourceOf(Buffer.from(`\uFEFF${text}`, 'utf16le')), name: 'texts.txt' };
  expect(await collect(readTexts(file, { named: undefined, usual: ['text'] }))).toMatchObject(rows);
});

describe('a surname table', () => {
  const surnamesIn = (...rows: string[]) =>
    readSurnames(
      sourceOf(['name,pctwhite,pctblack,pctaian,pctapi,pct2prace,pcthispanic', ...rows].join('\n')),
    );
  const FIGURES = '50,10,10,10,10,10';

  it('may end in footnotes', async () => {
    expect(Object.keys(await surnamesIn(`LEE,${FIGURES}`, 'Source: the Census, 2010'))).toEqual(['LEE']);
  });

  it('is refused when a row is broken, or none has a name', async () => {
    await expect(surnamesIn('KIM,50,10', `LEE,${FIGURES}`)).rejects.toThrow('line 2: it has 3 cells');
    await expect(surnamesIn(`,${FIGURES}`)).rejects.toThrow('has no surnames');
  });
});
