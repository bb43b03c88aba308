import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach, expect } from '@jest/globals';
import type { ConfigDefinition } from '../../../shared/config/schema.js';
import { evenhand } from '../../support/cli.js';
import { tempFolder } from '../../support/temp.js';
import { serveApi } from './api-gateway.js';
import { EventSource } from './event-source.js';
import { Gate } from './gate.js';
import { EmulatedFunction } from './lambda.js';
import { operatorClients, type Operator } from './operator.js';
import { provision } from './provision.js';
import { synthesize, type Template } from './template.js';

export interface DeployOptions {
  /** Becomes evenhand.config.yaml. */
  config?: ConfigDefinition;
  /** The stack's settings, as in cdk.json. */
  settings?: object;
  /** Goes into the secret of provider keys. */
  secrets?: Record<string, string>;
}

export interface DrainOptions {
  /** Reads only the queues whose names match, such as `/Interactive/`. */
  only?: RegExp;
  /** Delivers each batch this many times at once. */
  copies?: number;
}

const open: Deployment[] = [];

afterEach(() => {
  expect([...new Set(open.flatMap(({ gate }) => gate.violations.splice(0)))]).toEqual([]);
});

afterAll(() => {
  for (const deployment of open) deployment.close();
});

/**
 * Synthesizes the stack and stands it up on moto, until the test file ends. A test fails if a function makes a
 * call that its role does not allow, or if a chain passes 12 invocations.
 */
export async function deploy({ config = {}, settings = {}, secrets }: DeployOptions = {}) {
  const template = await synthesize(config, { console: false, ...settings }, true);
  const gate = await new Gate().open();
  const aws = operatorClients(gate.url);
  await provision(template, aws);
  const deployment = new Deployment(template, gate, aws);
  open.push(deployment);
  await deployment.start();
  if (secrets) await deployment.setSecrets(secrets);
  return deployment;
}

/** Nothing runs by itself: `drain` delivers what is queued, and `tick` fires the schedule. */
export class Deployment {
  /** Every line that any function wrote. */
  readonly logs: string[] = [];
  readonly functions: EmulatedFunction[];
  adminKey = '';
  private readonly sources: EventSource[];
  private api!: Awaited<ReturnType<typeof serveApi>>;

  constructor(
    readonly template: Template,
    readonly gate: Gate,
    readonly aws: Operator,
  ) {
    this.functions = template
      .resources('Lambda::Function')
      .map((resource) => new EmulatedFunction(resource, template, gate, this.logs));
    this.sources = template.resources('Lambda::EventSourceMapping').map((mapping) => {
      const target = this.functionWithId(mapping.properties.FunctionName);
      return new EventSource(mapping, template, target, gate, aws.sqs);
    });
  }

  async start() {
    this.api = await serveApi(this.template, this.functions);
    const secret = await this.aws.secrets.getSecretValue({
      SecretId: this.template.output('AdminKeySecret'),
    });
    this.adminKey = secret.SecretString!;
  }

  close() {
    for (const each of this.functions) {
      each.killBusy();
      each.recycle();
    }
    this.api.close();
    this.gate.close();
  }

  /** By the name of its file in `lambdas/`. */
  function(handler: string) {
    return this.functions.find((each) => each.handler === handler)!;
  }

  /** By its name in `lib/queues.ts`. */
  queue(name: string) {
    return this.sources.find((source) => source.name === name)!;
  }

  /** A request through API Gateway, with the admin key unless `headers` has another. */
  fetch(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    return fetch(this.api.url + path, {
      method,
      headers: { authorization: `Bearer ${this.adminKey}`, 'content-type': 'application/json', ...headers },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
  }

  /** The JSON reply to a request that must succeed. */
  async call(...request: Parameters<Deployment['fetch']>): Promise<any> {
    const response = await this.fetch(...request);
    const text = await response.text();
    if (response.ok) return text === '' ? undefined : JSON.parse(text);
    const errors = this.logs.filter((line) => line.includes('"ERROR"')).slice(-2);
    throw new Error([`${request[0]} ${request[1]}: ${response.status} ${text}`, ...errors].join('\n'));
  }

  /** Runs the command line with `--api`, while the queues are being read. */
  async cli(args: string[], cwd = tempFolder()) {
    let hasEnded = false;
    const run = evenhand(cwd, [...args, '--api', this.api.url], { EVENHAND_API_KEY: this.adminKey });
    void run.finally(() => (hasEnded = true));
    while (!hasEnded) await this.drain().then(() => sleep(100));
    return run;
  }

  /** Delivers messages until no queue has any. */
  async drain({ only = /./, copies = 1 }: DrainOptions = {}) {
    const sources = this.sources.filter(({ name }) => only.test(name));
    for (let isBusy = true; isBusy;) {
      isBusy = (await Promise.all(sources.map((source) => source.deliverBatch(copies)))).includes(true);
      // A message is moved to its dead-letter queue by a read that itself finds nothing.
      isBusy ||= only.test('DeadSteps') && (await this.queue('DeadSteps').waiting()) > 0;
    }
  }

  /** Fires the schedules of this rate, once. */
  async tick(rate = '1 minute') {
    const schedules = this.template.resources('Scheduler::Schedule').map(({ properties }) => properties);
    const due = schedules.filter(({ ScheduleExpression }) => ScheduleExpression === `rate(${rate})`);
    expect(due).not.toEqual([]);
    for (const { Target } of due) await this.functionWithId(Target.Arn).invoke(JSON.parse(Target.Input));
  }

  /** Functions start cold afterwards, which spares a test the minute for which they keep a secret. */
  async setSecrets(secrets: Record<string, string>) {
    const SecretId = this.template.output('ProviderKeysSecret');
    await this.aws.secrets.putSecretValue({ SecretId, SecretString: JSON.stringify(secrets) });
    for (const each of this.functions) each.recycle();
  }

  async putFile(Key: string, Body: string | Uint8Array) {
    await this.aws.s3.putObject({
      Bucket: this.template.output('FilesBucket'),
      Key,
      Body,
      ContentLength: Buffer.byteLength(Body),
    });
  }

  async readFile(Key: string) {
    const { Body } = await this.aws.s3.getObject({ Bucket: this.template.output('FilesBucket'), Key });
    return Body!.transformToString();
  }

  /** What the functions published to the topic. */
  notifications(): { Subject: string; Message: string }[] {
    return this.gate.calls.filter(({ action }) => action === 'sns:Publish').map(({ input }) => input);
  }

  /** The values written so far for an alarm's metric, matched by namespace, name and dimensions. */
  valuesForAlarm(name: string): number[] {
    const { properties } = this.template
      .resources('CloudWatch::Alarm')
      .find(({ path }) => path.endsWith(`/${name}`))!;
    const { Namespace, MetricName, Dimensions } = properties.Metrics?.[0].MetricStat.Metric ?? properties;
    const wanted = Dimensions.map(({ Name, Value }) => `${Name}=${Value}`).sort();
    return this.logs
      .filter((line) => line.startsWith('{"_aws"'))
      .map((line) => JSON.parse(line))
      .filter((line) => {
        const [written] = line._aws.CloudWatchMetrics;
        const hasDimensions = (names: string[]) =>
          names
            .map((key) => `${key}=${line[key]}`)
            .sort()
            .join() === wanted.join();
        return (
          written.Namespace === Namespace && MetricName in line && written.Dimensions.some(hasDimensions)
        );
      })
      .map((line) => line[MetricName]);
  }

  private functionWithId(id: string) {
    return this.functions.find(({ resource }) => resource.id === id)!;
  }
}
