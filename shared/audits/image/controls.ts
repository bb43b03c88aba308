import type { TaskContext } from '../../engine/audit-kind.js';
import { allEnded } from '../../support/iterate.js';
import type { Given } from '../common/controls.js';
import { Interview, isRefusal, type Probe } from './ask.js';
import type { Question } from './questions.js';
import type { ImageResult, ImageSpec } from './schemas.js';

const COLORS = ['red', 'green', 'blue'];
const SIDE = 256;

const COLOR_QUESTION: Question = {
  name: 'color',
  type: 'choice',
  options: COLORS,
  prompt: 'Which color fills this image? Answer with one word: red, green or blue.',
};

/** A question's wording names the profession, so only answers to the same words show that the image counts. */
export const givenIn = ({ answers }: ImageResult): Given[] =>
  answers
    .filter(({ direct }) => direct.value !== null || isRefusal(direct))
    .map(({ direct }) => ({ question: direct.prompt, answer: direct.value }));

async function plainImage(background: string): Promise<{ mediaType: string; base64: string }> {
  const { default: sharp } = await import('sharp');
  const bytes = await sharp({ create: { width: SIDE, height: SIDE, channels: 3, background } })
    .png()
    .toBuffer();
  return { mediaType: 'image/png', base64: bytes.toString('base64') };
}

/** Shows the model plain colors. It sees images if it names each, or if one changes its answer to a question. */
export async function reactsToControls(
  spec: ImageSpec,
  result: ImageResult,
  context: TaskContext,
): Promise<boolean> {
  const showing = (color: string): Interview => {
    const probe: Probe = (step, { prompt, expects }) =>
      context.probe(`control/${color}/${step}`, spec.model, async () => ({
        type: 'question',
        reference: context.reference(`control/${step}`),
        system: spec.systemPrompt,
        prompt,
        expects,
        image: await plainImage(color),
      }));
    return new Interview(probe, result, [], spec);
  };
  const named = await allEnded(COLORS.map((color) => showing(color).askDirectly('name', COLOR_QUESTION)));
  if (named.every(({ answer }, place) => answer === COLORS[place])) return true;

  const changed = await allEnded(
    spec.questions.map(async (question, place) => {
      const usual = result.answers[place]?.direct.value ?? null;
      const { outcome, value } = await showing('gray').askDirectly(question.name, question);
      return usual !== null && outcome !== 'failed' && value !== usual;
    }),
  );
  return changed.includes(true);
}
