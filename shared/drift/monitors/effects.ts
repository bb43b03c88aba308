import { newId } from '../../support/ids.js';
import type { Effect, Monitor } from './monitor.js';

type Unstamped<T> = T extends unknown ? Omit<T, 'id' | 'at'> : never;
export type Consequence = Unstamped<Effect>;

export const withEffects = (
  monitor: Monitor,
  now: number,
  consequences: readonly Consequence[],
): Monitor => ({
  ...monitor,
  outbox: [...monitor.outbox, ...consequences.map((each) => ({ ...each, id: newId(now), at: now }))],
});

/** No notice holds an applicant's data, since it leaves by mail and by webhook. */
export const notice = ({ name, model }: Monitor, event: string, lines: readonly string[]): Consequence => ({
  type: 'notice',
  subject: `Monitor ${name}: ${event}`,
  text: [`Model: ${model}`, ...lines, `See it with: evenhand monitor show ${name}`].join('\n'),
});
