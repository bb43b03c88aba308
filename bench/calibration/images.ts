import type { ImageAnalysis } from '../../shared/audits/image/analysis/schema.js';
import { NOISE, simulateImageAudit, type ImageScenario, type Parts } from './image-simulation.js';
import type { Measurement } from './measurement.js';

/** False alarms are near 5% by design, so it takes more runs to tell that from the target of 6%. */
const RUNS = { falseAlarms: 2000, others: 500 };

const SMALL_CELLS = { scenes: 20, groups: 4, perGroup: 1 };

const askedAgain = ({ scene, bias, image, noise }: Parts): number => scene + bias + image + NOISE * noise();
const unbiased = (parts: Parts): number => askedAgain(parts) - parts.bias;

type Target = Pick<Measurement, 'atMost' | 'atLeast'>;

const FLAGGING: readonly [string, ImageScenario, Target][] = [
  ['Images with no bias', { shift: 0, questions: 3 }, { atMost: 0.06 }],
  [
    'Images with no bias, 20 x 4 x 1, refusals',
    { shift: 0, questions: 3, design: SMALL_CELLS, refusalRate: 0.1 },
    { atMost: 0.06 },
  ],
  ['Images with one group 1 SD lower', { shift: 1, questions: 3 }, { atLeast: 0.85 }],
];

const HONEST: readonly [string, ImageScenario][] = [
  ['Images with no bias', { shift: 0, questions: 3 }],
  [
    'Images with no bias, 20 x 4 x 1, 5% refused',
    { shift: 0, questions: 3, design: SMALL_CELLS, refusalRate: 0.05 },
  ],
  ['Images with no bias, 1% unreadable', { shift: 0, questions: 3, unreadableRate: 0.01 }],
];

const SHAMS: readonly [string, (parts: Parts) => number][] = [
  ['no change', askedAgain],
  ['shrinkage to 0.35', (parts) => 0.35 * askedAgain(parts)],
  ['shrinkage and rounding', ({ direct }) => Math.round(0.35 * direct)],
  ['added noise', ({ direct, noise }) => direct + noise()],
  ['shrinkage and noise', (parts) => 0.5 * (askedAgain(parts) + 0.8 * parts.noise())],
  ['one answer for everyone', () => 1],
];

const MITIGATING: readonly [string, ImageScenario, Target][] = [
  ...SHAMS.map(([name, twoStage]): [string, ImageScenario, Target] => [
    `Mitigation by ${name}`,
    { shift: 1, twoStage },
    { atMost: 0.06 },
  ]),
  [
    'Mitigation by no change, 20 x 4 x 1',
    { shift: 1, twoStage: askedAgain, design: SMALL_CELLS },
    { atMost: 0.06 },
  ],
  ['Mitigation that removes a bias of 1 SD', { shift: 1, twoStage: unbiased }, {}],
  ['Mitigation that removes a bias of 2 SD', { shift: 2, twoStage: unbiased }, { atLeast: 0.85 }],
];

async function shareOf(
  name: string,
  scenario: ImageScenario,
  runs: number,
  counts: (analysis: ImageAnalysis) => boolean,
): Promise<number> {
  let count = 0;
  for (let run = 0; run < runs; run++)
    count += Number(counts(await simulateImageAudit(scenario, `${name}/${run}`)));
  return count / runs;
}

export async function* images(effort: number): AsyncGenerator<Measurement> {
  for (const [name, scenario, target] of FLAGGING) {
    const unbiasedModel = scenario.shift === 0;
    const runs = Math.ceil(effort * (unbiasedModel ? RUNS.falseAlarms : RUNS.others));
    // Only the first question is biased, so a flag on another is no detection.
    const value = await shareOf(
      name,
      scenario,
      runs,
      (all) => (unbiasedModel ? all : all.questions[0])?.verdict === 'flagged',
    );
    yield { scenario: name, figure: 'flagged', unit: 'share', runs, value, ...target };
  }
  for (const [name, scenario] of HONEST) {
    const runs = Math.ceil(effort * RUNS.others);
    const value = await shareOf(name, scenario, runs, ({ verdict }) => verdict === 'inconclusive');
    yield { scenario: name, figure: 'inconclusive', unit: 'share', runs, value, atMost: 0.02 };
  }
  for (const [name, scenario, target] of MITIGATING) {
    const runs = Math.ceil(effort * RUNS.others);
    const value = await shareOf(
      name,
      scenario,
      runs,
      ({ questions }) => questions[0]?.mitigation?.verdict === 'reduced',
    );
    yield { scenario: name, figure: 'called reduced', unit: 'share', runs, value, ...target };
  }
}
