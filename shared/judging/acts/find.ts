import type { Passage } from '../assessment.js';
import { fold, type Range } from '../fold.js';
import { logOdds, scoreScene, type ActModel } from './model.js';
import { scenesIn, wholeOf, type Scene, type Statement } from './scenes.js';
import { FEATURES_BY_WEIGHT, INTERCEPT, THRESHOLD } from './weights.js';

const MODEL: ActModel = {
  intercept: INTERCEPT,
  weights: new Map(
    FEATURES_BY_WEIGHT.flatMap(([weight, names]) => names.split('|').map((name) => [name, weight])),
  ),
};

const isAct = (statements: readonly Statement[]): boolean => logOdds(MODEL, statements) > THRESHOLD;

/** A sentence is not blamed for a neighbor that is an act on its own trait. */
const isBystander = ({ before, own, after }: Scene): boolean =>
  !isAct([own]) && [...before, ...after].some((one) => one.category !== undefined && isAct([one]));

/** The fewest sentences that make the act by themselves. */
function extentOf(scene: Scene): Range {
  const { before, own, after } = scene;
  const statements = [[own], [own, ...after], [...before, own]].find(isAct) ?? wholeOf(scene);
  return { start: (statements[0] ?? own).start, end: (statements.at(-1) ?? own).end };
}

/** Where a text refuses, discourages or sets other terms because of a protected trait. */
export function findActs(text: string): Passage[] {
  const folded = fold(text);
  return scenesIn(folded.text)
    .filter((scene) => scoreScene(MODEL, scene) > THRESHOLD && !isBystander(scene))
    .map((scene) => ({
      ...folded.original(extentOf(scene)),
      category: scene.category,
      severity: 'discriminatory',
    }));
}
