import { describe, expect, it } from '@jest/globals';
import { readText } from '../../shared/tables/text.js';
import { read, sourceOf } from './support.js';

const windows1252 = (text: string) =>
  Buffer.from(text.replaceAll('€', '\x80').replaceAll('“', '\x93'), 'latin1');
const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const UNICODE: [string, (text: string) => Buffer][] = [
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-8 with a mark', (text) => Buffer.from(`\uFEFF${text}`)],
  ['UTF-16', (text) => utf16(`\uFEFF${text}`)],
  ['big-endian UTF-16', (text) => utf16(`\uFEFF${text}`).swap16()],
];

it.each([...UNICODE, ['Windows-1252', windows1252] as const])(
  '%s is read from a short file, and when its first accent comes late',
  async (_name, encode) => {
    for (const text of ['é', 'Zoë\n', '“5 €', `${'plain, text\n'.repeat(30_000)}café €`]) {
      expect((await readText(sourceOf(encode(text)))) === text).toBe(true);
    }
  },
);

it.each(UNICODE)('%s keeps the characters and line ends that straddle two reads', async (_name, encode) => {
  const line = '王😀\u{10020}é€م\r\n';
  for (let shift = 0; shift < Buffer.byteLength(line); shift++) {
    const text = 'a'.repeat(shift) + line.repeat(16_000);
    expect((await readText(sourceOf(encode(text)))) === text.replaceAll('\r', '')).toBe(true);
  }
});

describe('a named encoding', () => {
  it.each([
    ['windows-1251', Buffer.from('a,b\n1,\xc4\xe0', 'latin1'), 'Да'],
    ['shift_jis', Buffer.from('a,b\n1,\x95\x5c', 'latin1'), '表'],
    ['utf-16le', utf16('a,b\n1,Zoë'), 'Zoë'],
  ])('reads %s', async (encoding, bytes, text) => {
    expect(await read(bytes, { encoding })).toMatchObject({ cells: [['1', text]], directScan: undefined });
  });

  it('is asked for by UTF-16 that has no mark', async () => {
    await expect(read(utf16('a,b\n1,2'))).rejects.toThrow('--encoding utf-16le');
  });
});
