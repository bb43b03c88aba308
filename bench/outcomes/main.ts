import { mkdir, mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import { z } from 'zod';
import type { OutcomesAnalysis } from '../../shared/audits/outcomes/analysis.js';
import { canonicalJson } from '../../shared/support/hash.js';
import { collect, range, required } from '../../shared/support/iterate.js';
import { whole } from '../../shared/support/wording.js';
import { queryRows, sqlPath, sqlText } from '../../shared/tables/duckdb.js';
import { middleRace } from '../support/processes.js';
import { toCsv } from './lender.js';
import { inventedMarket } from './market.js';
import { runInPieces } from './pieces.js';
import { figureAt, REVIEW } from './review.js';
import { costSchema, installPeers, runOutcomes, runPeers, type Cost } from './run.js';
import { LARGE_LENDER, writeWideFile } from './wide-file.js';

const EXAMPLE = 'examples/outcomes/planted-proxy.csv';
const MILLION = 1_000_000;
const TOLERANCE = 1e-9;
/** statsmodels stops its own search for a fit at about this. */
const FIT_TOLERANCE = 1e-6;
const REPEATS = 3;

const figuresSchema = z.record(z.string(), z.record(z.string(), z.number()));

function check(name: string, measured: number, most: number): void {
  const isMet = measured <= most;
  console.log(
    `${isMet ? 'met   ' : 'MISSED'}  ${name}: ${Number(measured.toPrecision(3))} (at most ${Number(most.toPrecision(3))})`,
  );
  if (!isMet) process.exitCode = 1;
}

function describe(name: string, { seconds, cpuSeconds, megabytes }: Cost): void {
  console.log(
    `        ${name}: ${seconds.toFixed(1)} s, ${cpuSeconds.toFixed(1)} s of CPU, ${whole(megabytes)} MB`,
  );
}

/** Our figures under the names that peers.py gives them. */
function figuresOf({ groups, attributes, reweighing }: OutcomesAnalysis): Map<string, unknown> {
  const prefixed = (prefix: string, row: object): [string, unknown][] =>
    Object.entries(row).map(([name, value]) => [prefix + name, value]);
  return new Map([
    ...attributes.flatMap((summary) => prefixed('', summary)),
    ...groups.flatMap((group) => prefixed(`${group.value}.`, group)),
    ...reweighing.flatMap((weights) => prefixed(`${weights.value}.weight.`, weights)),
  ]);
}

function compareFigures(home: string): void {
  const ours = figuresOf(runOutcomes(home, [EXAMPLE, '--group', 'race', '--truth', 'repaid']).report);
  for (const [peer, theirs] of Object.entries(runPeers('figures', EXAMPLE, figuresSchema))) {
    const differences = Object.entries(theirs).map(([name, value]) =>
      Math.abs(Number(ours.get(name)) - value),
    );
    check(
      `Largest difference from ${peer}, over ${differences.length} figures`,
      Math.max(...differences),
      TOLERANCE,
    );
  }
}

async function compareReview(home: string, path: string): Promise<void> {
  const bias = { odds: -1.5, rate: 0.1, steering: 0.1 };
  await writeFile(path, toCsv(inventedMarket({ size: 2000, seed: 'bench', reach: 0.25, bias })));
  for (const [name, theirs] of Object.entries(runPeers('review', path, figuresSchema))) {
    const analysis = required(REVIEW[name], name);
    const ours = analysis.figuresOf(runOutcomes(home, [path, ...analysis.flags]).report);
    const differences = Object.entries(theirs).map(([figure, value]) =>
      Math.abs(figureAt(ours, figure) / value - 1),
    );
    check(
      `Largest relative difference from pandas and statsmodels in ${name}, over ${differences.length} figures`,
      Math.max(...differences),
      FIT_TOLERANCE,
    );
  }
}

async function compareFocalPoints(home: string, path: string): Promise<void> {
  await writeWideFile(path, MILLION);
  const plain = runOutcomes(home, [path]);
  describe('evenhand outcomes', plain);
  for (const flags of [
    ['--by', 'county_code'],
    ['--lender', LARGE_LENDER],
  ]) {
    const { report, ...cost } = runOutcomes(home, [path, ...flags]);
    const name = flags.join(' ');
    describe(
      `${name}, with ${report.segments?.length ?? 0} segments and ${(report.redlining?.length ?? 0) / 2} areas`,
      cost,
    );
    check(`CPU time of ${name} over the plain command's`, cost.cpuSeconds / plain.cpuSeconds, 2);
    check(`Megabytes for ${name}`, cost.megabytes, 600);
  }
}

async function comparePieces(home: string, path: string): Promise<void> {
  await writeWideFile(path, MILLION);
  const parquet = `${path}.parquet`;
  await collect(
    queryRows(
      `COPY (FROM read_csv(${sqlPath(path)}, all_varchar = true)) TO ${sqlText(parquet)} (ROW_GROUP_SIZE 50000)`,
    ),
  );
  const review = { lender: LARGE_LENDER, by: 'county_code', controls: ['income'] };
  const reviewFlags = ['--lender', LARGE_LENDER, '--by', 'county_code', '--control', 'income'];
  for (const [file, options, flags] of [
    [path, {}, []],
    [path, review, reviewFlags],
    [parquet, {}, []],
  ] as const) {
    const { report, pieces, secondsForPiece, secondsToMerge } = await runInPieces(file, options);
    console.log(
      `        ${[basename(file), ...flags].join(' ')}: ${pieces} pieces at ${secondsForPiece.toFixed(2)} s of CPU each, ` +
        `and ${secondsToMerge.toFixed(1)} s to merge them`,
    );
    const unsplit = runOutcomes(home, [file, ...flags]).report;
    const differing = (['rows', 'groups', 'segments', 'redlining', 'adjusted'] as const).filter(
      (part) => canonicalJson(report[part]) !== canonicalJson(unsplit[part]),
    );
    check("Parts of the report that differ from the whole file's", differing.length, 0);
  }
}

async function compareSpeed(home: string, path: string): Promise<void> {
  await writeWideFile(path, MILLION);
  const races = range(0, REPEATS).map(() => {
    const peers = runPeers('timing', path, costSchema.extend({ rates: figuresSchema }));
    const ours = runOutcomes(home, [path]);
    return { peers, ours, ratio: ours.seconds / peers.seconds };
  });
  const { peers, ours, ratio } = middleRace(races);
  console.log(
    `        A million rows are ${whole((await stat(path)).size / MILLION)} MB. Cores: ${availableParallelism()}.`,
  );
  describe('pandas and MetricFrame', peers);
  describe(`evenhand outcomes, in the middle of ${REPEATS} races`, ours);
  const differences = ours.report.groups.map(({ attribute, value, rate }) =>
    Math.abs(rate - Number(peers.rates[attribute]?.[value])),
  );
  check('Largest difference between their rates', Math.max(...differences), TOLERANCE);
  check("Our time over the peers'", ratio, 1 / 10);
  check('Megabytes for a million rows', Math.max(...races.map((race) => race.ours.megabytes)), 500);

  await writeWideFile(path, 10 * MILLION);
  const large = runOutcomes(home, [path]);
  describe('evenhand outcomes, ten million rows', large);
  check('Rows of ten million not read', Math.abs(10 * MILLION - large.report.rows.read), 0);
  check('Time for ten million rows over that for one', large.seconds / ours.seconds, 12);
  check('Megabytes for ten million rows', large.megabytes, 1000);
}

const parts = Object.entries({
  figures: compareFigures,
  review: compareReview,
  focal: compareFocalPoints,
  pieces: comparePieces,
  speed: compareSpeed,
});
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !parts.some(([part]) => part === name));
if (unknown !== undefined)
  throw new Error(`There is no part "${unknown}". Choose from ${parts.map(([name]) => name).join(', ')}.`);

installPeers();
await mkdir('.cache', { recursive: true });
const folder = await mkdtemp('.cache/outcomes-');
try {
  for (const [name, run] of parts)
    if (asked.length === 0 || asked.includes(name))
      await run(join(folder, 'home'), join(folder, 'input.csv'));
} finally {
  await rm(folder, { recursive: true, force: true });
}
