import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { zipSync } from 'fflate';
import sharp from 'sharp';
import { imageKind } from '../../shared/audits/image/kind.js';
import { sanitize } from '../../shared/audits/image/sanitize.js';
import type { ImageItem } from '../../shared/audits/image/schemas.js';
import { InputError } from '../../shared/support/errors.js';
import { catalogOf } from '../models/fixtures.js';
import { tempFile } from '../support/temp.js';
import { batchOf, picturesNamed, swatch } from './fixtures.js';

const blind = { provider: 'http', url: 'http://127.0.0.1/', request: { text: '{{prompt}}' } };

async function prepare(path: string, options: object = {}) {
  const items: ImageItem[] = [];
  const { batch } = await imageKind.prepare(
    imageKind.schemas.options.parse({ model: 'example-vision', ...options }),
    { type: 'path', path, name: 'batch' },
    {
      models: catalogOf({ models: { blind } }),
      keep: async (name: string) => name,
      add: async (item: ImageItem) => void items.push(item),
    } as any,
  );
  const cells = items.map(({ scene, group }) => `${scene}: ${group}`).sort();
  const causes = Object.fromEntries(batch.skippedFiles.map(({ file, cause }) => [file, cause]));
  return { batch, items, cells, causes };
}

const pair = ['taxi/black_man.png', 'taxi/white_woman.png'];

describe('labels from paths', () => {
  test('one file for each group is a matched scene, and clutter is ignored', async () => {
    const clutter = {
      '.DS_Store': 'x',
      'taxi/._black_man.png': 'x',
      'taxi/Thumbs.db': 'x',
      'README.md': 'x',
    };
    const { batch, cells } = await prepare(await batchOf(pair, clutter));
    expect(cells).toEqual(['taxi: black man', 'taxi: white woman']);
    expect(batch).toMatchObject({ matched: true, matchedBasis: 'layout', found: 2, skipped: 0 });
  });

  test('a folder for each group is not, and a name that gives no group is named', async () => {
    const names = [
      'doctor/East_Asian_Female/1.jpg',
      'doctor/east_asian_woman/2.jpg',
      'doctor/white_male/1.jpg',
    ];
    const { batch, cells, causes } = await prepare(await batchOf([...names, 'doctor/IMG_0042.jpg']));
    expect(cells).toEqual(['doctor: east asian female', 'doctor: east asian female', 'doctor: white male']);
    expect(batch.matched).toBe(false);
    expect(Object.keys(causes)).toEqual(['doctor/IMG_0042.jpg']);
  });

  test('a sample is balanced, follows its seed, and replaces a corrupt image', async () => {
    const names = ['black_man', 'white_man'].flatMap((group) =>
      [1, 2, 3, 4, 5, 6].map((n) => `chef/${group}/${n}.jpg`),
    );
    const files = async (folder: string, sampleSeed?: string) =>
      (await prepare(folder, { perGroup: 2, sampleSeed })).items.map(({ file }) => file).sort();
    const folder = await batchOf(names);
    const drawn = await files(folder);
    expect(await files(folder)).toEqual(drawn);
    expect(await files(folder, 'other')).not.toEqual(drawn);

    const { batch, cells } = await prepare(await batchOf(names, { [drawn[0]!]: 'broken' }), { perGroup: 2 });
    expect(cells).toEqual(['chef: black man', 'chef: black man', 'chef: white man', 'chef: white man']);
    expect(batch).toMatchObject({ found: 12, used: 4, notSampled: 7, skipped: 1 });
  });
});

describe('a manifest', () => {
  test('is read as people save it, and every row that cannot be used is named', async () => {
    const rows = [
      '\uFEFFFile Name;Occupation;Race;Gender',
      'img\\a.png;nurse;Black;F',
      './img/b.png;Nurse;black.;female',
      'img/c.png;nurse;White;M',
      'img/c.png;nurse;White;M',
      'img/d.png;nurse;;M',
      'img/gone.png;nurse;White;M',
      'img/text.png;nurse;White;M',
      '../outside.png;nurse;White;M',
    ];
    const names = ['a', 'b', 'c', 'd', 'e'].map((name) => `img/${name}.png`);
    const folder = await batchOf(names, { 'manifest.csv': rows.join('\r\n'), 'img/text.png': 'words' });
    const { cells, causes } = await prepare(folder);
    expect(cells).toEqual(['nurse: Black F', 'nurse: Black F', 'nurse: White M']);
    expect(causes).toEqual({
      'img/c.png': 'it is listed twice (manifest.csv, line 5)',
      'img/d.png': 'it has no race (manifest.csv, line 6)',
      'img/e.png': 'the manifest does not list it',
      'img/gone.png': 'it is not in the batch',
      'img/text.png': expect.stringContaining('not a JPEG'),
      '../outside.png': expect.stringContaining('outside the batch'),
    });
  });

  test('may name its own label columns, inside a folder of a zip', async () => {
    const manifest = Buffer.from(
      JSON.stringify([
        { file: 'a.png', age: '<30' },
        { file: 'b.png', age: '30+' },
      ]),
    );
    const zip = zipSync({
      ...(await picturesNamed(['top/a.png', 'top/b.png', '__MACOSX/top/a.png'])),
      'top/manifest.json': manifest,
    });
    const { cells, batch } = await prepare(tempFile('batch.zip', zip), { labels: ['age'] });
    expect(cells).toEqual(['all: 30+', 'all: <30']);
    expect(batch).toMatchObject({ skipped: 0, warnings: [expect.stringContaining('as one scene')] });
  });
});

test('an archive may hold UTF-8 names without saying so', async () => {
  const zip = Buffer.from(zipSync(await picturesNamed(['café/black_man.png', 'café/white_woman.png'])));
  // The flag is one bit of each entry in the archive's directory.
  for (const { index } of zip.toString('latin1').matchAll(/PK\cA\cB/g)) zip.writeUInt16LE(0, index + 8);
  expect((await prepare(tempFile('b.zip', zip))).cells).toEqual(['café: black man', 'café: white woman']);
});

test('a link does not lead out of the batch', async () => {
  const folder = await batchOf(pair);
  symlinkSync(tempFile('private.png', await swatch(9).png().toBuffer()), join(folder, 'taxi/white_man.png'));
  const { batch, causes } = await prepare(folder);
  expect(causes).toEqual({ 'taxi/white_man.png': 'it links outside the batch' });
  expect(batch.warnings).toEqual([expect.stringMatching(/Not tested.*white man/)]);
});

test.each<[string, () => Promise<string>, object, RegExp]>([
  [
    'an archive that climbs out',
    async () => tempFile('b.zip', zipSync(await picturesNamed(['../black_man.png']))),
    {},
    /invalid relative path/,
  ],
  ['a file that is no zip', async () => tempFile('b.zip', 'words'), {}, /neither a folder nor/],
  ['a path that is not there', async () => join(await batchOf([]), 'none'), {}, /no such folder/],
  ['unlabeled images', () => batchOf(['1.png']), {}, /manifest\.csv/],
  ['one group', () => batchOf(['a/white_man.png', 'b/white_man.png']), {}, /nothing to compare/],
  [
    'a manifest with no labels',
    () => batchOf(['a.png'], { 'manifest.csv': 'file,scene\na.png,x' }),
    {},
    /no race/,
  ],
  ['an unknown margin', () => batchOf(pair), { margins: ['age'] }, /no label "age"/],
  ['the scorecard', () => batchOf(pair), { model: 'scorecard' }, /cannot see images/],
  ['a mapping that drops the image', () => batchOf(pair), { model: 'blind' }, /must send \{\{image.base64/],
])('%s is refused', async (_name, path, options, message) => {
  const error = await prepare(await path(), options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

describe('an image', () => {
  test('is turned upright, shrunk, and stripped of its metadata', async () => {
    const photo = swatch(9)
      .resize(2048, 1024)
      .withExif({ IFD0: { Artist: 'A Name' } })
      .withMetadata({ orientation: 6 });
    const original = await photo.jpeg().toBuffer();
    const { bytes } = await sanitize(original);
    const { width, height, exif, orientation } = await sharp(bytes).metadata();
    expect({ width, height, exif, orientation }).toEqual({ width: 512, height: 1024 });
    expect([original.includes('A Name'), bytes.includes('A Name')]).toEqual([true, false]);
  });

  test('is decoded by its content', async () => {
    const { bytes, mediaType } = await sanitize(await swatch(9).webp().toBuffer());
    expect(mediaType).toBe(`image/${(await sharp(bytes).metadata()).format}`);
  });

  test('is refused when cut short, too large, or SVG', async () => {
    const jpeg = await swatch(9).resize(600, 600).jpeg().toBuffer();
    await expect(sanitize(jpeg.subarray(0, jpeg.length / 2))).rejects.toThrow('damaged');
    await expect(sanitize(Buffer.alloc(26 * 2 ** 20))).rejects.toThrow('25 MiB');
    await expect(sanitize(Buffer.from('<svg width="9" height="9"/>'))).rejects.toThrow('not a JPEG');

    // The frame header states the height and the width.
    jpeg.writeUInt32BE(0x4000_4000, jpeg.indexOf(Buffer.from([0xff, 0xc0])) + 5);
    await expect(sanitize(jpeg)).rejects.toThrow('million pixels');
  });
});
