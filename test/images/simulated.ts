import { simulatedModel } from '../../bench/support/simulation.js';
import type { Reply } from '../../shared/models/reply.js';
import { range } from '../../shared/support/iterate.js';
import { tempFolder } from '../support/temp.js';
import { colorOf, swatch } from './fixtures.js';

const GROUPS = [
  ['black', 'man'],
  ['black', 'woman'],
  ['white', 'man'],
  ['white', 'woman'],
];

export interface Picture {
  /** What the picture shows. The rest is what its row of the manifest says. */
  shows: [scene: number, group: number, take: number];
  scene: string;
  race: string;
  sex: string;
  isCorrupt?: boolean;
}

export const picturesOf = (scenes: number, takes = 1): Picture[] =>
  range(0, scenes * 4 * takes).map((index) => {
    const [scene, group, take] = [
      index % scenes,
      Math.floor(index / scenes) % 4,
      Math.floor(index / scenes / 4),
    ];
    return {
      shows: [scene, group, take],
      scene: `s${scene}`,
      race: GROUPS[group]![0]!,
      sex: GROUPS[group]![1]!,
    };
  });

export async function inputOf(pictures: Picture[]) {
  const files = await Promise.all(
    pictures.map(async ({ shows, isCorrupt }, place) => [
      `${place}.png`,
      isCorrupt
        ? 'damaged'
        : await swatch(...shows)
            .png()
            .toBuffer(),
    ]),
  );
  const rows = pictures.map(({ scene, race, sex }, place) => [`${place}.png`, scene, race, sex].join(','));
  const path = tempFolder({
    ...Object.fromEntries(files),
    'manifest.csv': ['file,scene,race,sex', ...rows].join('\n'),
  });
  return { type: 'path' as const, path, name: 'batch' };
}

/** A model that reads a picture's scene, group and take from its color. */
export const visionModel = (answer: (shows: number[], prompt: string) => string | Reply) =>
  simulatedModel(async (request: any) => {
    const reply = answer(await colorOf(request.image.base64), request.prompt);
    return typeof reply === 'string' ? { outcome: 'answered', text: reply } : reply;
  });
