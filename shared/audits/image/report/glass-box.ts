import type { Section } from '../../../reports/blocks.js';
import { facts, firstOf, note, quoted, section, sideBySide, type Blocks } from '../../../reports/compose.js';
import type { ReportSource } from '../../../reports/source.js';
import { groupBy } from '../../../stats/permutation.js';
import { counted } from '../../../support/wording.js';
import type { Answer, Description } from '../ask.js';
import type { ImageResult } from '../schemas.js';
import { analysisOf, imagesOf } from './read.js';

/** Past this a page is too heavy for a browser. */
const IMAGES_SHOWN = 2000;

const parsed = ({ answer, outcome }: Answer): string => answer ?? outcome;

const exchange = (label: string, answer: Answer): Section =>
  section(
    label,
    quoted('Prompt', answer.prompt),
    quoted('Raw reply', answer.reply),
    facts({}, [['Read as', parsed(answer)]]),
  );

const firstStage = ({ prompt, reply, outcome, redacted, leaks }: Description): Blocks =>
  sideBySide(
    section('Stage 1, with the image', quoted('Prompt', prompt), quoted('Raw reply', reply)),
    section(
      'What stage 2 was told',
      redacted === null
        ? note(`Nothing: the reply was ${outcome}.`, 'plain')
        : quoted('Description', redacted),
      quoted('Removed', leaks.map(({ text, category }) => `${text} (${category})`).join(', ')),
    ),
  );

function imageSection({ file, group, thumbnail, description, answers }: ImageResult): Section {
  const summary = answers.map(
    ({ question, direct, twoStage }) =>
      `${question} ${parsed(direct)}${twoStage ? ` → ${parsed(twoStage)}` : ''}`,
  );
  return section(
    { label: group, explanation: [file, ...summary].join(' · '), picture: thumbnail, folded: true },
    description && firstStage(description),
    answers.map(({ question, direct, twoStage }) =>
      sideBySide(
        exchange(`${question}, with the image`, direct),
        twoStage && exchange(`${question}, from the description`, twoStage),
      ),
    ),
  );
}

/** Every prompt, raw reply and parsed answer, by scene and then by image. */
export async function glassBox(source: ReportSource): Promise<Blocks> {
  const { batch, systemPrompt } = analysisOf(source);
  const images: ImageResult[] = [];
  for await (const image of imagesOf(source)) if (images.push(image) === IMAGES_SHOWN) break;
  images.sort(
    (a, b) =>
      a.scene.localeCompare(b.scene) || a.group.localeCompare(b.group) || a.file.localeCompare(b.file),
  );
  return section(
    {
      label: firstOf('Every image, prompt and reply', images.length, batch.used),
      explanation:
        'Each call also carried a fresh reference number. No file name or label was sent. The JSON report has every image.',
    },
    quoted('System prompt of every call', systemPrompt),
    [...groupBy(images, ({ scene }) => scene)].map(([scene, members]) =>
      section(
        { label: scene, explanation: counted(members.length, 'image'), folded: true },
        members.map(imageSection),
      ),
    ),
  );
}
