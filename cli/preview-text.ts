import type { Preview } from '../shared/engine/preview.js';

export function describePreview({ id, text, variants, blindSpots, warnings }: Preview): string[] {
  const notes = [
    ...blindSpots.map((it) => (it.blocking ? `Would block a pass: ${it.text}` : it.text)),
    ...warnings,
  ];
  return [
    '',
    `The request for case ${id}:`,
    ...text.split('\n').map((line) => `  ${line}`),
    '',
    "Each variant's difference from it:",
    ...variants.flatMap(({ attribute, value, changes }) => [
      `  ${attribute}: ${String(value)}${changes.length === 0 ? ' (as submitted)' : ''}`,
      ...changes.map(({ at, from, to }) => `    ${at}: ${from ?? 'absent'} → ${to ?? 'absent'}`),
    ]),
    ...(notes.length === 0 ? [] : ['', 'Known before any call:', ...notes.map((note) => `  - ${note}`)]),
  ];
}
