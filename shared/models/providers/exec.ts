import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { EntryOf } from '../../config/models.js';
import { Semaphore } from '../../support/semaphore.js';
import { Misconfigured, type ModelFault } from '../faults.js';
import { parseJson, valueAt } from '../find-json.js';
import { MAX_REPLY_BYTES } from '../transport.js';
import { overChannel } from './endpoint.js';
import { holdsReply } from './holds-reply.js';
import { brief } from './http-faults.js';
import { unlessStopped, withinSeconds } from './patience.js';
import { startGroup, type ProcessGroup } from './process-group.js';
import type { Environment, Provider } from './provider.js';

/** A program that prints two lines for each request shows it at the first. */
const FIRST_REPLY_QUIET_MS = 50;
const SECONDS_TO_EXIT = 1;
const KEPT_ERROR_CHARACTERS = 2000;

/**
 * One run of the command. Only their order ties replies to requests, and one stray line would give each later
 * applicant another's decision. So one request is out at a time, and any line but its reply ends the run.
 */
class Run {
  fault: ModelFault | undefined;
  private readonly group: ProcessGroup;
  private readonly closed: Promise<unknown>;
  private readonly turns = new Semaphore(1);
  private waiting: ((outcome: string | ModelFault) => void) | undefined;
  private hasReplied = false;
  private unfinishedLine = '';
  private errors = '';

  constructor(
    private readonly name: string,
    private readonly entry: EntryOf<'exec'>,
    env: Environment,
  ) {
    // Python holds back what it prints to a pipe, which would look like a hang.
    const whole = { PYTHONUNBUFFERED: '1', ...process.env, ...env };
    this.group = startGroup(entry.command, { cwd: entry.directory, env: whole });
    const { child } = this.group;
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      this.read(text);
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      if (env.EVENHAND_DEBUG) process.stderr.write(text);
      this.errors = (this.errors + text).slice(-KEPT_ERROR_CHARACTERS);
    });
    child.on('error', ({ message }) => this.fail(`could not start in ${entry.directory ?? '.'}: ${message}`));
    child.on('exit', () => {
      this.group.kill();
    });
    child.on('close', (code, signal) =>
      this.fail(`${signal ? `was ended by ${signal}` : `exited with code ${code}`}.${this.lastWords()}`),
    );
    this.closed = new Promise((resolve) => child.on('close', resolve));
  }

  ask(body: string): Promise<string> {
    return this.turns.run(async () => {
      const outcome = this.fault ?? (await this.send(body));
      await (this.hasReplied ? nextTurn() : sleep(FIRST_REPLY_QUIET_MS));
      this.hasReplied = true;
      if (typeof outcome !== 'string') throw outcome;
      if (this.fault) throw this.fault;
      return outcome;
    });
  }

  /** The end of its input asks it to exit. */
  async close(): Promise<void> {
    this.group.child.stdin.end();
    for (const reason of ['did not exit.', 'could not be ended.']) {
      await withinSeconds(SECONDS_TO_EXIT, this.closed, () => this.fail(reason)).catch(() => undefined);
    }
  }

  private send(body: string): Promise<string | ModelFault> {
    const seconds = this.entry.limits.timeoutSeconds;
    // A document may come with its own layout, and in JSON a line break is only ever layout.
    this.group.child.stdin.write(`${body.replace(/[\r\n]+/g, ' ')}\n`);
    return withinSeconds(seconds, new Promise((settle) => (this.waiting = settle)), () =>
      this.fail(
        `gave no reply in ${seconds} s. It must print one line for each request, and flush it.${this.lastWords()}`,
      ),
    );
  }

  private read(text: string): void {
    const lines = (this.unfinishedLine + text).split('\n');
    this.unfinishedLine = lines.pop() ?? '';
    if (this.unfinishedLine.length > MAX_REPLY_BYTES)
      this.fail(`printed a line of over ${MAX_REPLY_BYTES} bytes.`);
    for (const line of lines.map((it) => it.trim()).filter(Boolean)) {
      const { waiting } = this;
      if (waiting && this.isReply(parseJson(line))) {
        this.waiting = undefined;
        waiting(line);
      } else {
        const what = waiting ? 'is not a reply in JSON' : 'answers no request';
        this.fail(`printed a line that ${what}: ${brief(line)}. Print logs to standard error.`);
      }
    }
  }

  private isReply(parsed: unknown): boolean {
    return holdsReply(parsed, this.entry.reply) || valueAt(parsed, 'error') !== undefined;
  }

  private fail(what: string): ModelFault {
    if (this.fault) return this.fault;
    this.fault = new Misconfigured(`${this.name} ${what}`);
    this.group.kill();
    this.waiting?.(this.fault);
    return this.fault;
  }

  /** A stack trace has its cause on the last line in Python, and above its frames elsewhere. */
  private lastWords(): string {
    const lines = this.errors.split('\n').filter((line) => /^\S/.test(line));
    const line = lines.findLast((it) => /error|exception|panic/i.test(it)) ?? lines.at(-1);
    return line === undefined ? '' : ` It said: ${brief(line)}`;
  }
}

/** One long-lived process: a request a line on its standard input, and a reply a line on its output. */
export const exec: Provider<EntryOf<'exec'>> = {
  namedBy: 'command',
  runsCode: true,
  connect(name, entry, { env }) {
    let run: Run | undefined;
    return Promise.resolve(
      overChannel(name, entry, {
        exchange(body, { signal }) {
          if (!run || run.fault) run = new Run(name, entry, env);
          return unlessStopped(name, run.ask(body), signal);
        },
        close: async () => run?.close(),
      }),
    );
  },
};
