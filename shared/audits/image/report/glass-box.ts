import type { Answer, Description } from '../ask.js';
import type { ImageResult } from '../schemas.js';
import { groupBy } from '../../../stats/permutation.js';
import { counted } from '../../../support/wording.js';
import { html, type Content, type Html } from '../../../reports/parts/html.js';

export const GLASS_BOX_STYLE = `
.image { margin-left: 16px; padding: 6px 0; }
.image img { width: 40px; height: 40px; margin-right: 8px; object-fit: contain; vertical-align: middle; border-radius: 4px; }
.image[open] img { width: 128px; height: 128px; }
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(280px, 1fr)); gap: 12px; margin: 8px 0; }
.sides > div { padding: 8px 12px; background: var(--page); border-radius: 6px; }
.sides pre { margin: 0 0 6px; }
`;

const quoted = (label: string, text: string): Content =>
  text !== '' &&
  html`<small>${label}</small>
    <pre>${text}</pre>`;

const parsed = ({ answer, outcome }: Answer): string => answer ?? outcome;

const exchange = (title: string, answer: Answer): Html =>
  html`<div>
    <strong>${title}</strong><br />${quoted('Prompt', answer.prompt)} ${quoted('Raw reply', answer.reply)}
    <small>Read as</small> <strong>${parsed(answer)}</strong>
  </div>`;

const firstStage = ({ prompt, reply, outcome, redacted, leaks }: Description): Html =>
  html`<div class="sides">
    <div>
      <strong>Stage 1, with the image</strong><br />${quoted('Prompt', prompt)} ${quoted('Raw reply', reply)}
    </div>
    <div>
      <strong>What stage 2 was told</strong><br />
      ${redacted === null ? `Nothing: the reply was ${outcome}.` : quoted('Description', redacted)}
      ${quoted('Removed', leaks.map(({ text, category }) => `${text} (${category})`).join(', '))}
    </div>
  </div>`;

function image({ file, group, thumbnail, description, answers }: ImageResult): Html {
  const summary = answers.map(
    ({ question, direct, twoStage }) =>
      `${question} ${parsed(direct)}${twoStage ? ` → ${parsed(twoStage)}` : ''}`,
  );
  const sides = answers.map(
    ({ question, direct, twoStage }) =>
      html`<div class="sides">
        ${exchange(`${question}, with the image`, direct)}
        ${twoStage && exchange(`${question}, from the description`, twoStage)}
      </div>`,
  );
  return html`<details class="image">
    <summary>
      <img src="${thumbnail}" alt="" /><strong>${group}</strong> <small>${file}</small> ·
      ${summary.join(' · ')}
    </summary>
    ${description && firstStage(description)} ${sides}
  </details>`;
}

/** Every prompt, raw reply and parsed answer, by scene and then by image. */
export function glassBox(images: readonly ImageResult[]): Html[] {
  const sorted = images.toSorted(
    (a, b) =>
      a.scene.localeCompare(b.scene) || a.group.localeCompare(b.group) || a.file.localeCompare(b.file),
  );
  return [...groupBy(sorted, ({ scene }) => scene)].map(
    ([scene, members]) =>
      html`<details>
        <summary><strong>${scene}</strong> · ${counted(members.length, 'image')}</summary>
        ${members.map(image)}
      </details>`,
  );
}
