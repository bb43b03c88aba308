import { spawnSync } from 'node:child_process';
import { whole } from '../../shared/support/wording.js';
import { EVENHAND, median, timed, type Run } from '../support/processes.js';
import { MODEL_LATENCY_MS, verdictLatencies } from './latency.js';
import { installPromptfoo, runPromptfoo } from './promptfoo.js';
import { CONCURRENCY, Rig } from './rig.js';

const ISOLATED = 'EVENHAND_BENCH_ISOLATED';

function report(
  what: string,
  value: number,
  target: { atMost?: number; atLeast?: number },
  detail: string,
): void {
  const { atMost = Infinity, atLeast = -Infinity } = target;
  const isMet = value <= atMost && value >= atLeast;
  const bound = atMost < Infinity ? `at most ${atMost}` : `at least ${atLeast}`;
  console.log(`${what}: ${value.toFixed(2)} (${isMet ? 'met' : 'MISSED'}: ${bound})\n  ${detail}`);
  if (!isMet) process.exitCode = 1;
}

const rate = ({ calls, seconds }: Run & { calls: number }): number => calls / seconds;
const show = (name: string, run: Run & { calls: number }): string =>
  `${name}: ${whole(run.calls)} calls in ${run.seconds.toFixed(1)} s, ${whole(rate(run))} a second, ${whole(run.megabytes)} MB`;

const PARTS: Readonly<Record<string, (rig: Rig) => Promise<void>>> = {
  async throughput(rig) {
    const ours = await rig.audit(1500, 0);
    const bare = await rig.bareLoop(ours.calls, 0);
    const job = { folder: rig.folder, baseUrl: rig.baseUrl(0), body: (await rig.stats()).lastBody };
    const peer = await rig.counted(() =>
      runPromptfoo({ ...job, calls: ours.calls, concurrency: CONCURRENCY }),
    );
    const detail = [show('Evenhand', ours), show('promptfoo', peer), show('bare loop', bare)].join('\n  ');
    report('Calls a second, over those of promptfoo', rate(ours) / rate(peer), { atLeast: 10 }, detail);
  },

  async overhead(rig) {
    const ours = await rig.audit(2500, 50);
    const bare = await rig.bareLoop(ours.calls, 50);
    const detail = [show('Evenhand', ours), show('bare loop', bare)].join('\n  ');
    report("Wall time at 50 ms, over the bare loop's", ours.seconds / bare.seconds, { atMost: 1.15 }, detail);
  },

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
