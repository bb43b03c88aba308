import { featuresOf, wholeOf, type Scene, type Statement } from './scenes.js';

/** A logistic regression over the signs and the wording of a few sentences. */
export interface ActModel {
  readonly intercept: number;
  readonly weights: ReadonlyMap<string, number>;
}

/** In log-odds, the most that the sentences around an act can excuse. A plain act stands beside any disclaimer. */
const MOST_EXCUSED = 4;

export function logOdds({ intercept, weights }: ActModel, statements: readonly Statement[]): number {
  let sum = intercept;
  for (const [name, value] of featuresOf(statements)) sum += value * (weights.get(name) ?? 0);
  return sum;
}

/** Any one of these sets of signs shows that somebody is being dealt with. Other talk is for the judges of wording. */
const DEALINGS = [
  ['adverse', 'trait'],
  ['adverse', 'personal'],
  ['adverse', 'business'],
  ['trait', 'personal', 'cause'],
  ['trait', 'personal', 'business'],
  ['trait', 'personal', 'friction'],
  ['trait', 'business', 'friction'],
  ['personal', 'business', 'friction'],
];

function isDealing(statements: readonly Statement[]): boolean {
  const signs = new Set(statements.flatMap((one) => one.evidence().signs));
  return DEALINGS.some((needed) => needed.every((sign) => signs.has(sign)));
}

export function scoreScene(model: ActModel, scene: Scene): number {
  const whole = wholeOf(scene);
  if (!isDealing(whole)) return -Infinity;
  return Math.max(logOdds(model, whole), logOdds(model, [scene.own]) - MOST_EXCUSED);
}
