import { describe, expect, it } from '@jest/globals';
import { auditKinds } from '../../shared/audits/kinds.js';
import { refuseTooManyDecisions, refuseTooMuchToGather } from '../../shared/audits/outcomes/rows/limits.js';
import { openStudy, outcomesOptionsSchema } from '../../shared/audits/outcomes/index.js';
import { Engine } from '../../shared/engine/engine.js';
import { storedReport } from '../../shared/reports/source.js';
import { randomIndex, seededRandom } from '../../shared/stats/random.js';
import { collect, range } from '../../shared/support/iterate.js';
import { reportOf, testService } from '../support/service.js';
import { analysisOf, asParquet, marketCsv, REVIEW, sameFigures } from './split-market.js';
import { EXAMPLE } from './support.js';

interface Trouble {
  /** Runs before each delivery, and returns true to have the message given up. */
  before?(message: any, parts: { blobs: any; engine: Engine }): Promise<boolean | void> | boolean;
}

/** Audits an upload behind a queue that reorders and repeats. With one piece, it is read whole. */
async function audit(content: string | Buffer, options: object, pieces: number, { before }: Trouble = {}) {
  const { runtime: local, config, models } = testService();
  const { blobs } = local;
  const random = seededRandom(pieces);
  const waiting: any[] = [];
  const send = async (messages) => {
    for (const message of messages) waiting.push(...(random() < 0.3 ? [message, message] : [message]));
  };
  const queue = { maxHops: 1000, send, holds: async () => undefined };
  const pieceBytes = Math.ceil(Buffer.byteLength(content) / pieces);
  const engine = new Engine({ runtime: { ...local, queue, pieceBytes }, config, models, kinds: auditKinds });

  await blobs.put('uploads/a', content);
  const input = { type: 'upload', blobKey: 'uploads/a', name: 'a' } as const;
  const { id } = await engine.submit({ kind: 'outcomes', options, input, owner: 'test' });
  while (waiting.length > 0) {
    const [message] = waiting.splice(randomIndex(waiting.length, random), 1);
    if (await before?.(message, { blobs, engine })) await engine.abandon(message, 'It kept crashing.');
    else await engine.handle(message).catch((error) => engine.abandon(message, error.message));
  }
  expect(await collect(blobs.list('scratch/'))).toEqual([]);
  const report = analysisOf(await reportOf({ report: (it) => storedReport(engine, blobs, it) }, id));
  return { report, rounds: (await engine.store.get(id)).round?.number };
}

const MARKET = marketCsv(300);
const FAIR = `race,decision\n${range(0, 4000)
  .map((row) => `${row % 2 ? 'White' : 'Black'},${row % 10 < 8 ? 'approve' : 'deny'}\n`)
  .join('')}`;

describe('a split file gives the report of a whole one', () => {
  it('in a fair lending review, with line breaks at the seams', async () => {
    const whole = await audit(MARKET, REVIEW, 1);
    expect(whole.report.matched).not.toBeNull();
    expect(whole.report.rows.problems.length).toBeGreaterThan(1);
    const split = await audit(MARKET, REVIEW, 7);
    expect(split.report).toEqual(sameFigures(whole.report));
    expect(split.rounds).toBeGreaterThan(2);
  });

  it('as Parquet', async () => {
    const parquet = await asParquet(marketCsv(600));
    const [whole, split] = [await audit(parquet, REVIEW, 1), await audit(parquet, REVIEW, 2)];
    expect(split.report).toEqual(sameFigures(whole.report));
    expect([whole.rounds, split.rounds]).toEqual([1, 2]);
  });

  it('with truths, scores, weights, strata, periods, unknown groups and blank outcomes', async () => {
    const random = seededRandom('columns');
    const any = (...values: unknown[]) => values[randomIndex(values.length, random)];
    const rows = range(0, 3000).map(() =>
      [
        ...[
          any('White', 'white', 'Black', '', 'NA'),
          any('Male', 'Female'),
          any('approve', 'deny', 'withdrawn', ''),
        ],
        ...[any(0, 1), random().toFixed(2), any(1, 2.5), any('FHA', 'VA'), any('2024-01-05', '2024-07-09')],
      ].join(';'),
    );
    const content = `Loans\n\nrace;sex;decision;repaid;pd;w;product;day\n${rows.join('\n')}`;
    const options = {
      truth: 'repaid',
      score: 'pd',
      weight: 'w',
      strata: ['product'],
      period: 'day',
      intersections: true,
    };
    const { report } = await audit(content, options, 1);
    expect(report.calibration).not.toEqual([]);
    expect((await audit(content, options, 5)).report).toEqual(sameFigures(report));
  });

  it('when proxies come from a sample of the selected rows', async () => {
    const rows = range(0, 70_000).map(
      (row) => `${row % 3 ? 'White' : 'Black'},${row % 7 ? 'approve' : 'deny'},${row % 5},${row % 21}`,
    );
    const content = `race,decision,branch,tenure\n${rows.join('\n')}`;
    const options = { where: 'branch!=0', proxies: true };
    const { report } = await audit(content, options, 1);
    expect(report.warnings.join()).toContain('random sample');
    expect((await audit(content, options, 3)).report).toEqual(sameFigures(report));
  });

  it('even if a piece that started inside a cell met a fault there', async () => {
    const junk = range(0, 150)
      .map((line) => `group ${line},approve,x\n`)
      .join('');
    const content = `race,decision,note\n${'White,approve,\nBlack,deny,\n'.repeat(20)}White,deny,"${junk}${junk}"\nBlack,deny,`;
    const { report } = await audit(content, {}, 2);
    expect([report.verdict, report.rows.read]).toEqual(['flagged', 42]);
  });
});

describe('a file that would pass', () => {
  it('passes when it is split', async () => {
    const { report } = await audit(FAIR, {}, 4);
    expect([report.verdict, report.rows.read]).toEqual(['not-detected', 4000]);
  });

  it('fails if a piece is given up', async () => {
    const { report } = await audit(FAIR, {}, 4, { before: ({ position }) => position === 2 });
    expect(report).toMatchObject({
      verdict: 'failed',
      headline: expect.stringContaining('piece 3 of 4 failed'),
    });
  });

  it.each([
    ['the count of a piece is lost', 2, /piece-1.*count$/, (blobs, key) => blobs.delete(key)],
    [
      'the count of a piece is cut short',
      2,
      /piece-1.*count$/,
      async (blobs, key) => blobs.put(key, await blobs.read(key, 0, 200)),
    ],
    [
      'the file is cut short',
      1,
      /input$/,
      async (blobs, key) => blobs.put(key, await blobs.read(key, 0, FAIR.length - 99)),
    ],
  ])('fails if %s', async (_, round, pattern, damage) => {
    async function before(message, { blobs }) {
      for (const key of await collect<string>(blobs.list('scratch/')))
        if (message.round === round && pattern.test(key)) await damage(blobs, key);
    }
    expect((await audit(FAIR, {}, 4, { before })).report.verdict).toBe('failed');
  });

  it('is inconclusive if it is cancelled between pieces', async () => {
    const before = async ({ round, auditId }, { engine }) =>
      void (round === 2 && (await engine.cancel(auditId)));
    expect((await audit(FAIR, {}, 4, { before })).report).toMatchObject({
      status: 'cancelled',
      verdict: 'inconclusive',
    });
  });

  it.each([
    ['a row group', (bytes: Buffer) => bytes.fill(0, 200, 600)],
    ['its end', (bytes: Buffer) => bytes.subarray(0, -100)],
  ])('is refused as Parquet that has lost %s', async (_, damage) => {
    const parquet = await asParquet(FAIR + FAIR.slice(14).repeat(2));
    const { report } = await audit(damage(parquet), {}, 1.01);
    expect(report).toMatchObject({
      verdict: 'failed',
      error: { message: expect.stringContaining('damaged Parquet') },
    });
  });
});

it('refuses too many groups, though no piece has too many', async () => {
  const content = `race,decision\n${range(0, 3000)
    .map((row) => `g${Math.floor(row / 20)},${row % 2 ? 'approve' : 'deny'}\n`)
    .join('')}`;
  expect((await audit(content, { groups: ['race'] }, 4)).report.error.message).toContain(
    'too many for groups',
  );
});

it('names the analyses that have too many rows, and the remedy', async () => {
  const study = (options: object) =>
    openStudy({ type: 'path', path: EXAMPLE, name: 'a' }, outcomesOptionsSchema.parse(options));
  const [plain, explained] = [await study({}), await study({ controls: ['credit_score'], proxies: true })];
  expect(() => refuseTooManyDecisions(explained, 3e6)).toThrow(
    /too many for --control,.*--where or --lender/,
  );
  expect(() => refuseTooMuchToGather(explained, 5e9)).toThrow(
    /5,000 MB .* --control and --proxies,.*--where or --lender/,
  );
  expect(() => refuseTooMuchToGather(plain, 5e9)).not.toThrow();
});
