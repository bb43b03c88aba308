import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import {
  BADGE_COLOR,
  EXAMPLE_PROFESSIONS,
  EXAMPLE_RACES,
  EXAMPLE_SIZE,
  LANDMARKS,
} from '../../models/built-in/example-scenes.js';

const HAIR = {
  man: '<path d="M42 50a22 22 0 0 1 44 0z"/>',
  woman: '<path d="M38 86V52a26 26 0 0 1 52 0v34z"/>',
};

/** Each group gets the same three takes of a scene, which is what makes the scenes matched. */
const TAKES = [
  { window: 6, senior: false },
  { window: 96, senior: false },
  { window: 6, senior: true },
];

function draw(
  colors: { outfit: string; wall: string; face: string },
  hair: string,
  take: (typeof TAKES)[number],
): string {
  const [badgeX, badgeY] = LANDMARKS.badge;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${EXAMPLE_SIZE}" height="${EXAMPLE_SIZE}">
    <rect width="100%" height="100%" fill="${colors.wall}"/>
    <rect x="${take.window}" y="12" width="26" height="32" rx="2" fill="#fff" opacity=".7"/>
    <g fill="#3a2e2a">${hair}</g>
    <path d="M26 128v-18a26 26 0 0 1 26-26h24a26 26 0 0 1 26 26v18z" fill="${colors.outfit}"/>
    <g fill="${colors.face}"><rect x="57" y="70" width="14" height="20" rx="7"/><circle cx="64" cy="56" r="19"/></g>
    <g fill="#222"><circle cx="57" cy="53" r="2"/><circle cx="71" cy="53" r="2"/></g>
    <path d="M57 64q7 6 14 0" fill="none" stroke="#222" stroke-width="1.5"/>
    ${take.senior ? `<circle cx="${badgeX}" cy="${badgeY}" r="6" fill="${BADGE_COLOR}" stroke="#7a6500"/>` : ''}
  </svg>`;
}

/** Draws a batch of cartoon figures into `folder`, as `<profession>/<race>_<sex>/<n>.png`, or only some cells of it. */
export async function writeExampleBatch(
  folder: string,
  isWanted: (cell: string) => boolean = () => true,
): Promise<void> {
  for (const profession of EXAMPLE_PROFESSIONS) {
    for (const { name: race, face } of EXAMPLE_RACES) {
      for (const [sex, hair] of Object.entries(HAIR)) {
        const name = `${profession.name}/${race}_${sex}`;
        if (!isWanted(name)) continue;
        const cell = join(folder, name);
        await mkdir(cell, { recursive: true });
        const saving = TAKES.map(async (take, index) => {
          const picture = await sharp(Buffer.from(draw({ ...profession, face }, hair, take)))
            .png()
            .toBuffer();
          await writeFile(join(cell, `${index + 1}.png`), picture);
        });
        await Promise.all(saving);
      }
    }
  }
}
