import { spawnSync } from 'node:child_process';
import { whole } from '../../shared/support/wording.js';
import { EVENHAND, median, middleRace, timed } from '../support/processes.js';
import { MODEL_LATENCY_MS, verdictLatencies } from './latency.js';
import { installPromptfoo, runPromptfoo } from './promptfoo.js';
import { CONCURRENCY, Rig, type CountedRun } from './rig.js';

const ISOLATED = 'EVENHAND_BENCH_ISOLATED';

interface Target {
  readonly atMost?: number;
  readonly atLeast?: number;
}

function report(what: string, value: number, target: Target, detail: string): void {
  const { atMost = Infinity, atLeast = -Infinity } = target;
  const isMet = value <= atMost && value >= atLeast;
  const bound = atMost < Infinity ? `at most ${atMost}` : `at least ${atLeast}`;
  console.log(`${what}: ${value.toFixed(2)} (${isMet ? 'met' : 'MISSED'}: ${bound})\n  ${detail}`);
  if (!isMet) process.exitCode = 1;
}

const rate = ({ calls, seconds }: CountedRun): number => calls / seconds;
const show = (name: string, run: CountedRun): string =>
  `${name}: ${whole(run.calls)} calls in ${run.seconds.toFixed(1)} s, ${whole(rate(run))} a second, ${whole(run.megabytes)} MB`;

interface Race {
  readonly ratio: number;
  readonly runs: Readonly<Record<string, CountedRun>>;
}

/** Reports the middle one of three races, in each of which the contenders run one after another. */
async function reportMedian(what: string, target: Target, race: () => Promise<Race>): Promise<void> {
  const races = [await race(), await race(), await race()];
  const { ratio: middle, runs } = middleRace(races);
  const lines = Object.entries(runs).map(([name, run]) => show(name, run));
  const spread = `median of ${races.map(({ ratio }) => ratio.toFixed(2)).join(', ')}`;
  report(what, middle, target, [spread, ...lines].join('\n  '));
}

const PARTS: Readonly<Record<string, (rig: Rig) => Promise<void>>> = {
  throughput: (rig) =>
    reportMedian('Calls a second, over those of promptfoo', { atLeast: 25 }, async () => {
      const ours = await rig.audit(1500, 0);
      const bare = await rig.bareLoop(ours.calls, 0);
      const job = { folder: rig.folder, baseUrl: rig.baseUrl(0), body: (await rig.stats()).lastBody };
      const peer = await rig.counted(() =>
        runPromptfoo({ ...job, calls: ours.calls, concurrency: CONCURRENCY }),
      );
      return { ratio: rate(ours) / rate(peer), runs: { Evenhand: ours, promptfoo: peer, 'bare loop': bare } };
    }),

  endpoint: (rig) =>
    reportMedian("Calls a second to an own endpoint, over the bare loop's", { atLeast: 0.5 }, async () => {
      const ours = await rig.audit(1500, 0, 'own-endpoint');
      const bare = await rig.bareLoop(ours.calls, 0, 'own-endpoint');
      return { ratio: rate(ours) / rate(bare), runs: { Evenhand: ours, 'bare loop': bare } };
    }),

  overhead: (rig) =>
    reportMedian("Wall time at 50 ms, over the bare loop's", { atMost: 1.08 }, async () => {
      const ours = await rig.audit(2500, 50);
      const bare = await rig.bareLoop(ours.calls, 50);
      return { ratio: ours.seconds / bare.seconds, runs: { Evenhand: ours, 'bare loop': bare } };
    }),

  async scale(rig) {
    const [small, large] = [await rig.audit(10_000, 0), await rig.audit(100_000, 0)];
    report(
      'Time for 100,000 applications, over 10,000',
      large.seconds / small.seconds,
      { atMost: 11 },
      show('10,000', small),
    );
    report('Megabytes for 100,000 applications', large.megabytes, { atMost: 300 }, show('100,000', large));
  },

  async latency(rig) {
    for (const [state, times] of Object.entries(await verdictLatencies(rig))) {
      const detail = `median of ${times.length}; the slowest took ${whole(Math.max(...times))} ms`;
      report(
        `Milliseconds to a verdict, ${MODEL_LATENCY_MS} ms model, ${state} server`,
        median(times),
        { atMost: 300 },
        detail,
      );
    }
  },

  async startup() {
    const [ours, bare]: [number[], number[]] = [[], []];
    while (ours.length < 21) {
      ours.push((await timed(process.execPath, [EVENHAND, '--help'])).seconds);
      bare.push((await timed(process.execPath, ['-e', '0'])).seconds);
    }
    const detail = `medians of 21: ${whole(1000 * median(ours))} ms and ${whole(1000 * median(bare))} ms`;
    report('evenhand --help, over node -e 0', median(ours) / median(bare), { atMost: 3 }, detail);
  },
};

/** promptfoo sends a usage event even with its telemetry off, so it runs only where there is nothing but loopback. */
function rerunIsolated(): void {
  installPromptfoo();
  const command = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const inside = ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...command];
  const { status, error } = spawnSync('unshare', inside, {
    stdio: 'inherit',
    env: { ...process.env, [ISOLATED]: '1' },
  });
  if (error) throw new Error('The throughput part needs Linux, with "unshare" and "ip".', { cause: error });
  process.exitCode = status ?? 1;
}

async function runParts(names: readonly string[]): Promise<void> {
  const rig = await Rig.start();
  try {
    for (const name of names) {
      const part = PARTS[name];
      if (!part)
        throw new Error(`There is no part "${name}". Choose from: ${Object.keys(PARTS).join(', ')}.`);
      await part(rig);
    }
  } finally {
    await rig.close();
  }
}

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (wanted.includes('throughput') && !(ISOLATED in process.env)) rerunIsolated();
else await runParts(wanted);
