import { expect, test } from '@jest/globals';
import { isGarbled } from '../../shared/judging/garbled.js';

const misread = (bytes: Buffer) => new TextDecoder('windows-1252').decode(bytes, { stream: true });

test.each([
  ...['don’t hire her', 'José', 'Привет', '你好', 'fine 😀'].map((text) => misread(Buffer.from(text))),
  misread(Buffer.from('c4e0', 'hex')),
  misread(Buffer.from('82b182f182c982bf82cd', 'hex')),
  `The loan: ${misread(Buffer.from('eef2eae0e7e0edee', 'hex'))}, as we said`,
  'caf\uFFFD',
  '?????? ????',
])('%s is garbled', (text) => {
  expect(isGarbled(text)).toBe(true);
});

test.each([
  'José’s café—“très bien”… costs £5 or 6 €',
  '«¿Él?» SÃO PAULO, AÇÃO, à\u00a0«\u00a0côté\u00a0»',
  'Hääyö, jäääär, Größe',
  'Привет',
  '你好 😀',
  'What???',
  '°°°° ½ × 2',
])('%s is not', (text) => {
  expect(isGarbled(text)).toBe(false);
});
