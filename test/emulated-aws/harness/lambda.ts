import { fork, type ChildProcess } from 'node:child_process';
import { randomBytes, randomUUID } from 'node:crypto';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Caller, Gate } from './gate.js';
import { RolePolicy } from './permissions.js';
import { REGION } from './operator.js';
import type { Resource, Template } from './template.js';

const MAX_CHAIN = 12;
const MAX_PAYLOAD_BYTES = 6 * 2 ** 20;

/** Hears a response that is streamed: its head, and then each piece of its body. */
export type StreamListener = (part: { head?: any; chunk?: string }) => void;

class Instance implements Caller {
  depth = 0;
  readonly child: ChildProcess;
  readonly loaded: Promise<any>;
  private hear: (report: any) => void = () => undefined;

  constructor(
    readonly handler: string,
    readonly policy: RolePolicy,
    options: { cwd: string; env: Record<string, string | undefined> },
    logs: string[],
  ) {
    this.child = fork(resolve('test/emulated-aws/harness/bootstrap.js'), {
      ...options,
      execArgv: [],
      silent: true,
    });
    for (const input of [this.child.stdout!, this.child.stderr!]) {
      createInterface({ input }).on('line', (line) => {
        if (line.startsWith('\0')) this.hear(JSON.parse(line.slice(1)));
        else logs.push(line);
      });
    }
    this.child.on('close', () => this.hear({ error: `${handler} ended:\n${logs.slice(-12).join('\n')}` }));
    this.loaded = this.outcome();
  }

  outcome(listen?: StreamListener) {
    return new Promise<{ result: any; peakKb: number }>((done, failed) => {
      this.hear = (report) => {
        if ('head' in report || 'chunk' in report) listen?.(report);
        else if (report.error) failed(new Error(report.error));
        else done(report);
      };
    });
  }
}

/** A function of the template: its real bundle, in processes that have only the template's environment. */
export class EmulatedFunction {
  readonly handler: string;
  readonly policy: RolePolicy;
  readonly codeFolder: string;
  readonly stats = { invocations: 0, longestChain: 0, peakMegabytes: 0 };
  private readonly idle: Instance[] = [];
  private readonly busy = new Set<Instance>();

  constructor(
    readonly resource: Resource,
    template: Template,
    private readonly gate: Gate,
    private readonly logs: string[],
  ) {
    this.handler = resource.properties.Handler.split('.')[0];
    this.policy = new RolePolicy(template, resource.raw.Properties.Role['Fn::GetAtt'][0]);
    this.codeFolder = join(template.outdir, resource.raw.Metadata['aws:asset:path']);
  }

  /** `depth` is the number of invocations that led to this one. Rejects if the function fails or dies. */
  async invoke(event: unknown, depth = 0, listen?: StreamListener) {
    const { stats, gate, handler } = this;
    const instance = this.idle.pop() ?? (await this.start());
    instance.depth = depth + 1;
    stats.invocations++;
    stats.longestChain = Math.max(stats.longestChain, instance.depth);
    if (instance.depth > MAX_CHAIN)
      gate.violations.push(`${handler} ended a chain of ${instance.depth} invocations`);

    this.busy.add(instance);
    const deadline = Date.now() + 1000 * this.resource.raw.Properties.Timeout;
    instance.child.send({ event, deadline, awsRequestId: randomUUID() });
    try {
      const { result, peakKb } = await instance.outcome(listen);
      stats.peakMegabytes = Math.max(stats.peakMegabytes, peakKb / 1024);
      if ((JSON.stringify(result) ?? '').length > MAX_PAYLOAD_BYTES)
        gate.violations.push(`${handler} replied with over 6 MB`);
      return result;
    } finally {
      this.busy.delete(instance);
      if (instance.child.connected && !instance.child.killed) this.idle.push(instance);
    }
  }

  /** Ends the instances that are in the middle of an invocation, and says how many there were. */
  killBusy() {
    return [...this.busy].filter(({ child }) => child.kill('SIGKILL')).length;
  }

  /** The next invocation starts cold, with nothing cached. */
  recycle() {
    for (const { child } of this.idle.splice(0)) child.kill('SIGKILL');
  }

  /** The CPU time, in milliseconds, that each of some new processes took to load the handler. */
  async timeColdStarts(count: number) {
    const times: number[] = [];
    while (times.length < count) {
      const { child, loaded } = await this.start();
      times.push((await loaded).result.loadCpuMs);
      child.kill('SIGKILL');
    }
    return times;
  }

  private async start() {
    const { Handler, Environment, MemorySize } = this.resource.properties;
    const accessKey = `ASIA${randomBytes(8).toString('hex').toUpperCase()}`;
    const env = {
      ...Environment.Variables,
      _HANDLER: Handler,
      AWS_LAMBDA_FUNCTION_NAME: this.resource.id,
      AWS_LAMBDA_FUNCTION_MEMORY_SIZE: String(MemorySize),
      AWS_REGION: REGION,
      AWS_ENDPOINT_URL: this.gate.url,
      AWS_ACCESS_KEY_ID: accessKey,
      AWS_SECRET_ACCESS_KEY: 'test',
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
    };
    const instance = new Instance(this.handler, this.policy, { cwd: this.codeFolder, env }, this.logs);
    this.gate.callers.set(accessKey, instance);
    await instance.loaded;
    return instance;
  }
}
