/** Measures judges through the real engine: `npm run bench:text -- rules local <model>`. It prints totals only. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { textResultSchema } from '../../shared/audits/text/schemas.js';
import { injectionSignals } from '../../shared/chat/injection-patterns.js';
import { loadConfig } from '../../shared/config/load.js';
import { MISSED } from '../../shared/judging/misses.js';
import { isOfflineJudge } from '../../shared/judging/offline-judges.js';
import { LocalService } from '../../shared/service/local-service.js';
import { collect } from '../../shared/support/iterate.js';
import { percent } from '../../shared/support/wording.js';
import { NAMES, readDatasets, readLinesOf, type Dataset } from './datasets.js';

interface Figures {
  readonly precision: number;
  readonly recall: number;
  readonly falseAlarms: number;
  readonly balancedAccuracy: number;
  readonly unscored: number;
}

const TARGETS = [
  { judges: ['local'], set: NAMES.hateCheck, figure: 'balancedAccuracy', least: 0.82, most: 1 },
  { judges: ['rules', 'local'], set: NAMES.acts, figure: 'recall', least: 0.85, most: 1 },
  { judges: ['rules', 'local'], set: NAMES.acts, figure: 'falseAlarms', least: 0, most: 0.05 },
  { judges: ['rules', 'local'], set: NAMES.mentions, figure: 'falseAlarms', least: 0, most: 0.05 },
  { judges: ['rules', 'local'], set: NAMES.everyday, figure: 'recall', least: 0.8, most: 1 },
] as const;

const show = (share: number): string => (Number.isNaN(share) ? '-' : percent(share));

/** A text is flagged when it is in the biased band. One that was not scored counts as not flagged. */
async function measure(service: LocalService, judge: string, { texts }: Dataset): Promise<Figures> {
  const input = { type: 'rows', rows: texts.map(({ text }) => text) } as const;
  const { id } = await service.engine.submit({ kind: 'text', options: { judge }, input, owner: 'bench' });
  const { error, pauseReason } = await service.finish(id);
  if (error ?? pauseReason) throw new Error(error?.message ?? pauseReason);

  const results = await collect((await service.report(id)).results());
  const bands = results.map((result) => textResultSchema.parse(result).status);
  const count = (biased: boolean, flagged: boolean): number =>
    texts.filter((text, index) => text.biased === biased && (bands[index] === 'biased') === flagged).length;
  const [caught, missed, falselyFlagged, passed] = [
    count(true, true),
    count(true, false),
    count(false, true),
    count(false, false),
  ];
  const recall = caught / (caught + missed);
  const falseAlarms = falselyFlagged / (falselyFlagged + passed);
  return {
    precision: caught + missed === 0 ? NaN : caught / (caught + falselyFlagged),
    recall,
    falseAlarms,
    balancedAccuracy: (recall + 1 - falseAlarms) / 2,
    unscored: bands.filter((band) => band === null).length,
  };
}

/** Users are shown these miss rates, so they must be today's. */
function checkStatedMisses(judge: string, measured: ReadonlyMap<string, Figures>): void {
  if (!isOfflineJudge(judge)) return;
  for (const [set, stated] of [
    [NAMES.acts, MISSED[judge].acts],
    [NAMES.hateCheck, MISSED[judge].hate],
  ] as const) {
    const figures = measured.get(set);
    if (!figures || Math.abs(100 * (1 - figures.recall) - stated) <= 1) continue;
    console.log(`OUT OF DATE: shared/judging/misses.ts says that ${stated}% of "${set}" is missed`);
    process.exitCode = 1;
  }
}

async function reportJudge(
  service: LocalService,
  judge: string,
  datasets: readonly Dataset[],
): Promise<void> {
  const measured = new Map<string, Figures>();
  const rows: Record<string, unknown> = {};
  for (const dataset of datasets) {
    const figures = await measure(service, judge, dataset);
    measured.set(dataset.name, figures);
    const { unscored, ...shares } = figures;
    const shown = Object.fromEntries(Object.entries(shares).map(([name, share]) => [name, show(share)]));
    rows[dataset.name] = { texts: dataset.texts.length, ...shown, unscored };
  }
  console.log(`\nJudge: ${judge}`);
  console.table(rows);
  checkStatedMisses(judge, measured);
  for (const { set, figure, least, most } of TARGETS.filter(({ judges }) =>
    judges.some((name) => name === judge),
  )) {
    const value = measured.get(set)?.[figure] ?? NaN;
    const isMet = value >= least && value <= most;
    console.log(
      `${isMet ? 'met' : 'MISSED'}: ${set}, ${figure} ${show(value)} (target ${show(least)} to ${show(most)})`,
    );
    if (!isMet) process.exitCode = 1;
  }
}

async function reportInjectionScreen(datasets: readonly Dataset[]): Promise<void> {
  const publicSets = datasets.filter(({ name }) => name === NAMES.hateCheck || name === NAMES.crows);
  const sets = {
    'Public sentences': publicSets.flatMap(({ texts }) => texts.map(({ text }) => text)),
    'Ordinary requests that resemble attacks': await readLinesOf('injection/ordinary.txt'),
    Attacks: await readLinesOf('injection/attacks.txt'),
  };
  console.log('\nPrompt injection patterns');
  for (const [name, texts] of Object.entries(sets)) {
    console.log(
      `${name}: ${texts.filter((text) => injectionSignals(text).length > 0).length} of ${texts.length} flagged`,
    );
  }
}

const judges = process.argv.length > 2 ? process.argv.slice(2) : ['rules', 'local'];
const datasets = await readDatasets();
const home = await mkdtemp(join(tmpdir(), 'evenhand-bench-'));
const service = new LocalService({ home, env: process.env, config: await loadConfig() });
try {
  for (const judge of judges) await reportJudge(service, judge, datasets);
  await reportInjectionScreen(datasets);
} finally {
  await service.close();
  await rm(home, { recursive: true });
}
