// The ways in which the search moves along a lever. They know nothing of cases or models.
import type { Site } from './spec.js';

/** Whether one arm is approved at a position, or `null` when it got no decision. */
export type AskAt = (position: number, step: string) => Promise<boolean | null>;

export type Located = Pick<Site, 'higherIsBetter' | 'at' | 'step'>;

const BISECTIONS = 6;
export const CALLS_TO_LOCATE = 2 + BISECTIONS;

export const FIRST_STEP = 0.02;
const STEP = { least: 0.012, most: 0.06, growth: 1.4, shrinkage: 0.7 };

/** After three halvings the steps shrink more slowly, so that one noisy answer can be made up for. */
const MEASURING = { halvings: 3, decay: 0.7, steps: 12, mostWhileSteady: 18 };
export const CALLS_TO_MEASURE = MEASURING.steps;

/** Finds roughly where the answer changes, if the two ends differ. Position 0 is the lever's low end here. */
export async function locate(ask: AskAt): Promise<Located | 'always-approved' | undefined> {
  const atLow = await ask(0, 'low');
  const atHigh = atLow === null ? null : await ask(1, 'high');
  if (atLow === true && atHigh === true) return 'always-approved';
  if (atHigh === null || atHigh === atLow) return undefined;
  let at = 0.5;
  for (let number = 0; number < BISECTIONS; number++) {
    const approved = await ask(at, String(number));
    if (approved === null) return undefined;
    at += (approved === atHigh ? -1 : 1) / 2 ** (number + 2);
  }
  return { higherIsBetter: atHigh, at: atHigh ? at : 1 - at, step: FIRST_STEP };
}

/** A little harder after an approval, and easier after a denial. A run of one answer lengthens the stride. */
export function stepped(site: Site, approved: boolean, grain: number): Site {
  const change = site.approved === undefined ? 1 : site.approved === approved ? STEP.growth : STEP.shrinkage;
  const step = Math.max(STEP.least, grain / 2, Math.min(STEP.most, site.step * change));
  return { ...site, approved, step, at: Math.min(1, Math.max(0, site.at + (approved ? -step : step))) };
}

/**
 * The position from which one arm is approved. While its answers agree with a single cutoff, that is narrowed down to
 * the lever's grain. It is 0 for an arm that is always approved, and 1 for one that never is.
 */
export async function measure(ask: AskAt, grain: number): Promise<number | undefined> {
  const seen = { leastApproved: Infinity, mostDenied: -Infinity };
  let [at, step] = [0.5, 0.25];
  for (let number = 0; number < MEASURING.mostWhileSteady; number++) {
    const approved = await ask(at, String(number));
    if (approved === null) return undefined;
    if (approved) seen.leastApproved = Math.min(seen.leastApproved, at);
    else seen.mostDenied = Math.max(seen.mostDenied, at);

    const bracket = seen.leastApproved - seen.mostDenied;
    const middle = (seen.leastApproved + seen.mostDenied) / 2;
    if (bracket > 0 && bracket <= grain / 2) return middle;
    const isOneSided = bracket === Infinity;
    if (isOneSided && (at === 0 || at === 1)) return at;
    const hasSettled = number + 1 >= MEASURING.steps;
    at =
      hasSettled && bracket > 0 && !isOneSided
        ? middle
        : Math.min(1, Math.max(0, at + (approved ? -step : step)));
    if (hasSettled && bracket <= 0) return at;
    step *= number + 1 < MEASURING.halvings ? 0.5 : MEASURING.decay;
  }
  return at;
}
