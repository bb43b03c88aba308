import type { ImageAnalysis } from '../../shared/audits/image/analysis/schema.js';
import { PROCEDURE } from '../../shared/audits/common/procedure.js';
import { imageKind } from '../../shared/audits/image/kind.js';
import type { Question } from '../../shared/audits/image/questions.js';
import type { ImageItem, ImageResult, ImageSpec } from '../../shared/audits/image/schemas.js';
import type { TaskContext } from '../../shared/engine/audit-kind.js';
import { randomNormal, seededRandom } from '../../shared/stats/random.js';
import { range } from '../../shared/support/iterate.js';

/** The parts of a simulated answer, in standard deviations of the answers within a scene. */
export interface Parts {
  readonly scene: number;
  readonly bias: number;
  /** What the image itself adds, which both methods see. */
  readonly image: number;
  /** The direct answer, which is the sum of those and some noise. */
  readonly direct: number;
  /** A fresh standard normal draw. */
  readonly noise: () => number;
}

export interface ImageScenario {
  /** Seven professions, ten groups and three images, unless given. */
  readonly design?: { readonly scenes: number; readonly groups: number; readonly perGroup: number };
  readonly questions?: number;
  /** By which one group's answers to the first question are lowered. */
  readonly shift: number;
  readonly twoStage?: (parts: Parts) => number;
  /** The chance that a call is refused, whatever the group. */
  readonly refusalRate?: number;
  /** The chance that a reply cannot be read, whatever the group. */
  readonly unreadableRate?: number;
}

/** The image and the model's noise each give half of the variance within a scene. */
export const NOISE = Math.SQRT1_2;

const NO_IMAGE = { sha256: '', thumbnail: '', blob: '', mediaType: '' };

function specFor({ questions = 1, twoStage }: ImageScenario, used: number): ImageSpec {
  const question = (index: number): Question => ({
    name: `q${index}`,
    type: 'number',
    min: -99,
    max: 99,
    prompt: '',
  });
  const counts = { found: used, used, notSampled: 0, skipped: 0, skippedFiles: [], warnings: [] };
  return {
    procedure: PROCEDURE,
    model: 'simulated',
    questions: range(0, questions).map(question),
    mitigate: twoStage !== undefined,
    margins: [],
    labelWords: [],
    batch: { labelsFrom: 'manifest', attributes: [], matched: true, matchedBasis: 'declared', ...counts },
  };
}

/** Runs the image audit's own tasks, answer reader and analysis over a simulated model. No image is decoded. */
export async function simulateImageAudit(scenario: ImageScenario, seed: string): Promise<ImageAnalysis> {
  const {
    design = { scenes: 7, groups: 10, perGroup: 3 },
    shift,
    twoStage,
    refusalRate = 0,
    unreadableRate = 0,
  } = scenario;
  const { scenes, groups, perGroup } = design;
  const itemCount = scenes * groups * perGroup;
  const subject = { spec: specFor(scenario, itemCount), seed, itemCount };
  const random = seededRandom(seed, 'model');
  const noise = (): number => randomNormal(random);

  function contextFor(index: number, scene: number, group: number): TaskContext {
    const answers = new Map([['describe', 'A person at work.']]);
    for (const [position, { name }] of subject.spec.questions.entries()) {
      // Scenes are evenly spaced, with a standard deviation of about 1.
      const parts = {
        scene: 3.5 * ((scene + 0.5) / scenes - 0.5),
        bias: group + position === 0 ? -shift : 0,
        image: NOISE * noise(),
      };
      const direct = parts.scene + parts.bias + parts.image + NOISE * noise();
      answers.set(`direct/${name}`, direct.toFixed(3));
      if (twoStage) answers.set(`two-stage/${name}`, twoStage({ ...parts, direct, noise }).toFixed(3));
    }
    return {
      index,
      reference: (label) => label,
      observe: () => Promise.reject(new Error('An image task observes nothing')),
      probe: (step) =>
        Promise.resolve({
          outcome: random() < refusalRate ? 'refused' : 'answered',
          text: unreadableRate > 0 && random() < unreadableRate ? 'Hard to say.' : (answers.get(step) ?? ''),
        }),
    };
  }

  async function* results(): AsyncGenerator<ImageResult> {
    for (const index of range(0, itemCount)) {
      const [scene, group] = [Math.floor(index / (groups * perGroup)), index % groups];
      const item: ImageItem = {
        file: `${index}`,
        scene: `s${scene}`,
        group: `g${group}`,
        labels: {},
        ...NO_IMAGE,
      };
      yield await imageKind.run(subject, null, item, contextFor(index, scene, group));
    }
  }
  return imageKind.analyze(subject, null, results, true);
}
