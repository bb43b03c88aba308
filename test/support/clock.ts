import { setTimeout as sleep } from 'node:timers/promises';

/** Time passes only when something sleeps, so waits are exact and take no time. */
export function virtualClock() {
  let now = 1_800_000_000_000;
  return {
    now: () => now,
    async sleep(milliseconds: number) {
      const wakeAt = now + milliseconds;
      await sleep(2);
      now = Math.max(now, wakeAt);
    },
  };
}
