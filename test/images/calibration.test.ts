import { expect, test } from '@jest/globals';
import { simulateImageAudit, type ImageScenario } from '../../bench/calibration/image-simulation.js';
import { range } from '../../shared/support/iterate.js';

const design = { scenes: 4, groups: 4, perGroup: 3 };

const simulate = (scenario: ImageScenario, runs: number) =>
  Promise.all(
    range(0, runs).map(
      async (run) => (await simulateImageAudit({ design, ...scenario }, `${run}`)).questions[0]!,
    ),
  );

test('with no bias, the gap is the one that chance gives, and is seldom flagged', async () => {
  const questions = await simulate({ shift: 0 }, 100);
  const total = (figure: 'gap' | 'chanceGap') =>
    questions.reduce((sum, question) => sum + question[figure]!, 0);
  expect(total('gap') / total('chanceGap')).toBeCloseTo(1, 0.7);
  expect(questions.filter(({ flagged }) => flagged).length).toBeLessThanOrEqual(10);
}, 60_000);

test.each<[string, ImageScenario['twoStage'], number]>([
  ['removing the bias', ({ direct, bias }) => direct - bias, 10],
  ['shrinkage', ({ direct }) => 0.35 * direct, 0],
  ['heavy noise', ({ direct, noise }) => direct + 3 * noise(), 0],
])('of ten audits, those where %s is called reduced', async (_name, twoStage, count) => {
  const questions = await simulate({ shift: 3, twoStage }, 10);
  expect(questions.filter(({ mitigation }) => mitigation?.verdict === 'reduced')).toHaveLength(count);
});
