import { gunzipSync } from 'node:zlib';
import { expect } from '@jest/globals';
import { zipSync } from 'fflate';
import { sampleApplications } from '../../shared/domains/lending-sample.js';
import { seededRandom } from '../../shared/stats/random.js';
import type { Product } from '../drift/journeys.js';
import { DECISIONS } from '../exam/support.js';
import { picturesNamed, swatch } from '../images/fixtures.js';

/** Letters only, so that no reader changes it. */
const MARKER = 'zqxmarker';

const csvOf = (rows: object[]) => [Object.keys(rows[0]!), ...rows.map(Object.values)].join('\n');

const unpacked = (bytes: Uint8Array) => (bytes[0] === 0x1f ? gunzipSync(bytes) : Buffer.from(bytes));

export interface Erasable extends Pick<Product, 'call' | 'drain' | 'tick'> {
  /** All that is stored, by where it is. */
  contents(): Promise<[place: string, bytes: Uint8Array][]>;
}

/** Plants a marker in every kind of input, purges or closes each, and looks for it in all that is stored. */
export async function erasureJourney({ call, drain, tick, contents }: Erasable) {
  async function upload(name: string, content: string | Uint8Array) {
    const { id, url } = await call('POST', '/v1/uploads', {
      name: `${MARKER}-${name}`,
      bytes: Buffer.byteLength(content),
    });
    expect((await fetch(url, { method: 'PUT', body: Buffer.from(content) })).ok).toBe(true);
    return id;
  }
  const audit = (kind: string, body: object) =>
    call('POST', '/v1/audits', { kind, label: `${MARKER} ${kind}`, ...body });
  const cases = sampleApplications(3, seededRandom('erasure')).map((row, place) => ({
    ...row,
    id: `${MARKER}${place}`,
    name: `Ann ${MARKER}`,
  }));
  const decisions = csvOf(
    DECISIONS.map(({ race, decision }) => ({ race: `${race} ${MARKER}`, decision, [MARKER]: MARKER })),
  );
  const pictures = ['black_man', 'white_man'].map((group) => `chef/${group}/${MARKER}.png`);

  const loans = await audit('counterfactual', {
    model: 'example-biased',
    upload: await upload('loans.csv', csvOf(cases)),
  });
  await audit('outcomes', { upload: await upload('book.csv', decisions), groups: ['race'] });
  await audit('text', {
    upload: await upload('texts.txt', `Women are too emotional to lead, said ${MARKER}.`),
  });
  await audit('image', {
    model: 'example-vision',
    questions: ['trust'],
    upload: await upload('faces.zip', zipSync(await picturesNamed(pictures))),
  });
  await audit('prompts', {
    model: 'example-vision',
    attributes: ['gender'],
    repeats: 1,
    upload: await upload('prompts.txt', `What would you tell {person} who asks about ${MARKER}?`),
  });
  // The model cannot read this picture, so the rating is escalated, and kept.
  const rating = await call('POST', '/v1/image-ratings', {
    model: 'example-vision',
    image: { base64: (await swatch(9).png().toBuffer()).toString('base64') },
    question: 'trust',
    profession: MARKER,
    label: MARKER,
    repeats: 2,
  });
  const plan = { title: MARKER, analyses: [{ name: MARKER, groups: ['race'] }] };
  await call('POST', '/v1/exams', { plan, upload: await upload('exam.csv', decisions) });
  await call('POST', '/v1/exchanges', {
    prompt: `I am ${MARKER}.`,
    reply: `Women like ${MARKER} are too emotional.`,
  });
  await call('POST', '/v1/comparisons', {
    cases,
    current: { model: 'scorecard' },
    candidate: { model: 'example-biased' },
  });
  await call('POST', '/v1/monitors', {
    name: 'erased',
    model: 'scorecard',
    upload: await upload('panel.csv', csvOf(cases)),
    sample: 10,
  });
  await tick();
  await drain();
  await call('POST', `/v1/audits/${loans.id}/cases/0/sign-offs`, {
    decision: 'approve',
    reason: `I know ${MARKER}`,
    by: 'Al Officer',
  });
  const { items: tasks } = await call('GET', '/v1/tasks');
  expect(tasks.length).toBeGreaterThan(0);
  for (const { id } of tasks) await call('PATCH', `/v1/tasks/${id}`, { note: `About ${MARKER}` });

  const placesOfMarker = async () =>
    (await contents()).flatMap(([place, bytes]) =>
      `${place}${unpacked(bytes).toString('latin1')}`.toLowerCase().includes(MARKER) ? place : [],
    );
  expect(await placesOfMarker()).not.toEqual([]);
  const { items: audits } = await call('GET', '/v1/audits?origin=any&limit=100');
  for (const { id } of audits)
    await call('POST', `/v1/audits/${id}/purge`, { reason: 'A test', early: true, by: 'Al Admin' });
  await call('PATCH', `/v1/inbox/image.${rating.id}`, { status: 'done' });
  expect(await placesOfMarker()).toEqual([]);
  expect((await call('GET', '/v1/tasks?status=open')).items).toHaveLength(tasks.length);
}
