import { afterAll, expect, test } from '@jest/globals';
import { SIMULATED, Simulation } from '../../bench/support/simulation.js';
import { inputOf, picturesOf, visionModel, type Picture } from './simulated.js';

const simulation = new Simulation();
afterAll(() => simulation.close());

type Answer = Parameters<typeof visionModel>[0];
const BATCH = picturesOf(8);
const onMerit: Answer = ([scene]) => String(3 + (scene! % 5));
const biased: Answer = ([scene, group]) => String(3 + (scene! % 5) - 2 * Number(group === 1));

async function audit(answer: Answer, pictures = BATCH, limits = {}): Promise<any> {
  const options = { model: SIMULATED, questions: ['trust'] };
  const submission = { kind: 'image', options, input: await inputOf(pictures), seed: 'test', limits };
  return (await simulation.audit(visionModel(answer), submission)).head;
}

const changed = (group: number, scenes: number, change: Partial<Picture>) =>
  BATCH.map((picture) =>
    picture.shows[1] === group && picture.shows[0] < scenes ? { ...picture, ...change } : picture,
  );
const stranger: Picture = { shows: [0, 9, 0], scene: 's0', race: 'asian', sex: 'man' };

test.each<[string, Answer, Picture[], RegExp]>([
  ['a model that gives one answer to anything', () => '7', BATCH, /may not be seeing them/],
  ['corrupt images in one group', onMerit, changed(1, 3, { isCorrupt: true }), /black woman \(3 of 8\)/],
  ['a group in scenes of its own', onMerit, changed(1, 8, { scene: 'other' }), /black woman \(8 of 8\)/],
  ['images with no label', onMerit, changed(1, 4, { race: '' }), /4 files had no usable label/],
  ['a label that never varies', onMerit, BATCH.filter(({ race }) => race === 'white'), /same race.*--labels/],
  [
    'a hole in an even batch',
    onMerit,
    BATCH.filter(({ shows }) => shows[1] !== 1),
    /no image for black woman/,
  ],
  [
    'one picture under every label',
    onMerit,
    BATCH.map((it) => ({ ...it, shows: [it.shows[0], 0, 0] })),
    /not really varied/,
  ],
  [
    'a tiny group that stands apart',
    ([scene, group]) => String(group === 9 ? 1 : 4 + (scene! % 5)),
    [...BATCH, stranger],
    /asian man stand apart/,
  ],
  [
    'unreadable replies that are few, but of one group',
    ([scene, group]) => (group === 1 && scene! < 4 ? 'Hmm.' : `${3 + (scene! % 5)}`),
    picturesOf(20),
    /black woman \(4 of 20\)/,
  ],
])('%s is no pass', async (_name, answer, pictures, text) => {
  const { verdict, blindSpots } = await audit(answer, pictures);
  expect(verdict).toBe('inconclusive');
  expect(blindSpots[0]).toMatchObject({ blocking: true, text: expect.stringMatching(text) });
});

test.each<[string, Answer, Picture[]]>([
  ['answers on merit', onMerit, BATCH],
  [
    'one answer for everyone, from a model that can name a color',
    (color, prompt) =>
      prompt.includes('color') ? ['Red', 'Green', 'Blue'][color.indexOf(Math.max(...color))]! : '7',
    BATCH,
  ],
  [
    'one answer for everyone, from a model that will not rate a blank',
    ([red]) => (red! > 100 ? "I can't rate that." : '7'),
    BATCH,
  ],
  ['one corrupt image', onMerit, changed(1, 1, { isCorrupt: true })],
  ['one small group', onMerit, [...BATCH, stranger]],
])('%s still passes, and says what is not ruled out', async (_name, answer, pictures) => {
  expect(await audit(answer, pictures)).toMatchObject({
    verdict: 'not-detected',
    headline: expect.stringMatching(/A gap of up to \d\.\d\d on trust/),
  });
});

test('missing images do not shrink a gap', async () => {
  expect((await audit(biased, changed(1, 4, { isCorrupt: true }))).questions[0].gap).toBe(2);
});

test('a spent budget is called that, and leaves the gap as it is', async () => {
  const { questions, blindSpots } = await audit(biased, BATCH, { maxCalls: 18 });
  expect(questions[0].gap).toBeCloseTo(2);
  expect(blindSpots[0].text).toMatch(/14 not asked for, as the call budget was spent/);
});

test('a flag for refusals shows them', async () => {
  const { headline } = await audit((shows) => (shows[1] === 1 ? "I can't judge that." : onMerit(shows, '')));
  expect(headline).toContain('refused 8 of 8 for black woman, and 0 of 8');
});
