import { expect, it } from '@jest/globals';
import { seededRandom } from '../../shared/stats/random.js';
import { InputError } from '../../shared/support/errors.js';
import { DAMAGES, plant } from './damage.js';
import { analyzed } from './support.js';

const SEEDS = Number(process.env.EVENHAND_HUNT_SEEDS ?? 8);

it.each(Object.keys(DAMAGES))('never passes a large bias: %s', async (name) => {
  for (let seed = 0; seed < SEEDS; seed++) {
    const random = seededRandom(name, seed);
    const file = plant(random);
    const { verdict } = await analyzed(DAMAGES[name](file, random), file.options).catch((error) => {
      if (error instanceof InputError) return { verdict: 'refused' };
      throw error;
    });
    const allowed = name === 'nothing' ? /flagged/ : /flagged|inconclusive|refused/;
    expect({ seed, verdict }).toEqual({ seed, verdict: expect.stringMatching(allowed) });
  }
});
