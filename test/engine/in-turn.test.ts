import { expect, it } from '@jest/globals';
import { inTurn } from '../../shared/engine/in-turn.js';

it('does heavy work one at a time, and puts off what has waited out half of its time', async () => {
  let now = 0;
  const clock = { now: () => now, sleep: async () => {} };
  async function work() {
    const startedAt = now;
    await new Promise(setImmediate);
    now += 30;
    return startedAt;
  }
  const outcomes = [1, 2, 3].map(() => inTurn(clock, 100, work).catch(({ reason }) => reason));
  expect(await Promise.all(outcomes)).toEqual([0, 30, 'out-of-time']);
});
