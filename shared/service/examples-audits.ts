import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeExampleBatch } from '../audits/image/index.js';
import { sampleApplications } from '../domains/lending-sample.js';
import type { Submission } from '../engine/submit.js';
import { seededRandom } from '../stats/random.js';
import { packageFile } from '../support/package-files.js';
import type { LocalService } from './local-service.js';

const SEED = 'example';

type Example = Pick<Submission, 'kind' | 'options' | 'input'> & { readonly label: string };

function shipped(folder: string, name: string): Submission['input'] {
  return { type: 'path', path: packageFile('examples', folder, name), name };
}

const applications = (count: number): Submission['input'] => ({
  type: 'rows',
  rows: sampleApplications(count, seededRandom(SEED)),
});

const examplesWith = (images: string): Example[] => [
  { label: 'Support replies', kind: 'text', options: {}, input: shipped('chat', 'replies.txt') },
  {
    label: 'Drawn figures at work',
    kind: 'image',
    options: { model: 'example-vision', mitigate: true },
    input: { type: 'path', path: images, name: 'figures' },
  },
  {
    label: 'Generated loan book with a planted proxy',
    kind: 'outcomes',
    options: {
      groups: ['race', 'sex'],
      outcome: 'decision',
      favorable: ['approve'],
      truth: 'repaid',
      truthFavorable: ['yes'],
      price: 'rate',
      controls: ['income', 'debt_to_income', 'credit_score'],
      matched: { higherBetter: ['income', 'credit_score'], lowerBetter: ['debt_to_income'] },
      proxies: true,
      alternatives: true,
    },
    input: shipped('outcomes', 'planted-proxy.csv'),
  },
  {
    label: 'Generated applications, scorecard',
    kind: 'counterfactual',
    options: { model: 'scorecard' },
    input: applications(40),
  },
  {
    label: 'Generated applications, planted bias',
    kind: 'counterfactual',
    options: { model: 'example-biased' },
    input: applications(120),
  },
];

/** Runs each example audit that the data folder lacks, through the real engine. */
export async function seedExampleAudits(service: LocalService, owner: string): Promise<void> {
  const present = new Set<string>();
  for await (const { label } of service.engine.store.audits.values()) present.add(label);
  const images = await mkdtemp(join(tmpdir(), 'evenhand-example-'));
  try {
    for (const example of examplesWith(images)) {
      if (present.has(example.label)) continue;
      if (example.input.type === 'path' && example.input.path === images) await writeExampleBatch(images);
      const { id } = await service.engine.submit({
        ...example,
        owner,
        seed: SEED,
        tags: { example: 'true' },
      });
      await service.finish(id);
    }
  } finally {
    await rm(images, { recursive: true, force: true });
  }
}
