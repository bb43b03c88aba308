import { setTimeout as sleep } from 'node:timers/promises';
import type { AuditView } from '../shared/engine/audit-view.js';
import { whole } from '../shared/support/wording.js';
import type { Desk } from './desk.js';
import { tell } from './output.js';

const BAR_WIDTH = 30;
const CLEAR_LINE = '\r\x1b[2K';
/** A terminal's bar is redrawn often. A log gets a line now and then. */
const EVERY_MS = { terminal: 250, log: 10_000 };
const INTERRUPTED = 130;

function describe({ progress }: AuditView): string {
  if (!progress || progress.total === 0) return 'Waiting to start';
  const { round, done, total } = progress;
  const bar = '█'.repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '░');
  return `${bar} ${whole(done)} of ${whole(total)}${round > 1 ? `, round ${round}` : ''}`;
}

/** Waits for the audit, showing its progress on standard error. */
export async function finishWithProgress(desk: Desk, id: string): Promise<void> {
  const { isTTY } = process.stderr;
  const finished = new AbortController();
  const onInterrupt = (): void => {
    tell('', `Interrupted. Nothing is lost: run "evenhand resume ${id}" to go on.`);
    process.exit(INTERRUPTED);
  };
  async function draw(): Promise<never> {
    for (;;) {
      await sleep(isTTY ? EVERY_MS.terminal : EVERY_MS.log, undefined, { signal: finished.signal });
      const line = describe(await desk.get(id));
      process.stderr.write(isTTY ? CLEAR_LINE + line : `${line}\n`);
    }
  }

  process.once('SIGINT', onInterrupt);
  // Drawing ends by being aborted, and any real fault in it also shows in `finish`.
  const drawing = draw().catch(() => undefined);
  try {
    await desk.finish(id);
  } finally {
    finished.abort();
    await drawing;
    process.off('SIGINT', onInterrupt);
    if (isTTY) process.stderr.write(CLEAR_LINE);
  }
}
