import { setTimeout } from 'node:timers/promises';
import type { Clock } from './runtime.js';

export const systemClock: Clock = {
  now: () => Date.now(),
  sleep: (milliseconds) => setTimeout(milliseconds),
};
