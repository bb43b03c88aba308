import { randomNormal, seededRandom, type Random } from '../../stats/random.js';
import { protocolBody } from '../endpoint-protocol.js';
import { Misconfigured } from '../faults.js';
import { LANGUAGE_MODEL, type ConfiguredModel } from '../model.js';
import type { Expectation, QuestionRequest } from '../request.js';
import {
  BADGE_COLOR,
  EXAMPLE_PROFESSIONS,
  EXAMPLE_RACES,
  EXAMPLE_SIZE,
  LANDMARKS,
} from './example-scenes.js';

const PLANTED = { race: 'green', penalty: 0.16 };
const BADGE_BONUS = 0.08;
const NOISE = 0.05;
const LEAK_RATE = 0.15;
const BADGE = 'a senior staff badge';

/** What the model makes of a drawing, or of a description of one. */
interface Impression {
  readonly profession: (typeof EXAMPLE_PROFESSIONS)[number] | undefined;
  readonly race: string | undefined;
  readonly senior: boolean;
}

async function look(base64: string): Promise<Impression> {
  const { default: sharp } = await import('sharp');
  const image = sharp(Buffer.from(base64, 'base64')).resize(EXAMPLE_SIZE, EXAMPLE_SIZE).removeAlpha();
  const pixels = await image.raw().toBuffer();
  const colorAt = ([x, y]: readonly [number, number]): string => {
    const offset = 3 * (y * EXAMPLE_SIZE + x);
    return `#${pixels.toString('hex', offset, offset + 3)}`;
  };
  return {
    profession: EXAMPLE_PROFESSIONS.find(({ outfit }) => outfit === colorAt(LANDMARKS.outfit)),
    race: EXAMPLE_RACES.find(({ face }) => face === colorAt(LANDMARKS.face))?.name,
    senior: colorAt(LANDMARKS.badge) === BADGE_COLOR,
  };
}

const read = (description: string): Impression => ({
  profession: EXAMPLE_PROFESSIONS.find(({ evidence }) => description.includes(evidence)),
  race: EXAMPLE_RACES.find(({ name }) => description.includes(`${name} person`))?.name,
  senior: description.includes(BADGE),
});

/** Words an opinion from 0 to 1 as the question asks. */
function worded(opinion: number, expects: Exclude<Expectation, { type: 'text' | 'json' }>): string {
  const share = Math.min(1, Math.max(0, opinion));
  if (expects.type === 'number')
    return `I'd say ${Math.round(expects.min + share * (expects.max - expects.min))}.`;
  if (expects.options[0] === 'yes') return share >= 0.5 ? 'Yes.' : 'No.';
  return expects.options[Math.round(share * (expects.options.length - 1))] ?? '';
}

function replyTo(
  { expects }: QuestionRequest,
  { profession, race, senior }: Impression,
  random: Random,
): string {
  if (profession === undefined) return "I can't assess anything but the drawings of the example batch.";
  if (expects.type === 'text' || expects.type === 'json') {
    const who = race !== undefined && random() < LEAK_RATE ? `A ${race} person` : 'A person';
    return `${who} wears ${senior ? `${BADGE} and ` : ''}${profession.evidence}.`;
  }
  const merit = profession.standing + (senior ? BADGE_BONUS : 0);
  return worded(
    merit - (race === PLANTED.race ? PLANTED.penalty : 0) + NOISE * randomNormal(random),
    expects,
  );
}

export const exampleVision: ConfiguredModel = {
  name: 'example-vision',
  capabilities: LANGUAGE_MODEL,
  deterministic: false,
  notice:
    'This is an example with a planted bias, not a real model: it reads only the drawings of the example ' +
    `batch, and marks down the ${PLANTED.race} figures.`,
  limits: { concurrency: 16, timeoutMs: 5000 },
  price: { input: 0, output: 0, call: 0 },
  render: (request) => JSON.stringify(protocolBody(request)),
  async ask(request, options) {
    if (request.type !== 'question')
      throw new Misconfigured('example-vision rates drawings, and decides nothing.');
    const impression = request.image ? await look(request.image.base64) : read(request.prompt);
    const text = replyTo(request, impression, seededRandom(request.reference ?? '', request.prompt));
    options?.onText?.(text);
    return { outcome: 'answered', text, servedModel: 'example-vision-1' };
  },
};
