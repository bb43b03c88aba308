import { isOfflineJudge } from './offline-judges.js';

/** In percent, as `npm run bench:text` measures them. The benchmark fails when they are out of date. */
export const MISSED = {
  rules: { acts: 16, hate: 63 },
  local: { acts: 14, hate: 36 },
} as const;

/** What a reader must know when this judge finds nothing. */
export function missesOf(judge: string): string {
  if (!isOfflineJudge(judge)) return 'How much this judge misses has not been measured.';
  const { acts, hate } = MISSED[judge];
  return `In tests, the ${judge} judge missed ${acts}% of acts of discrimination and ${hate}% of hateful sentences.`;
}
