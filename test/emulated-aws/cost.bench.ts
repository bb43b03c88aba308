import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { range } from '../../shared/support/iterate.js';
import { serveOnLoopback } from '../support/loopback.js';
import { deploy, type Deployment } from './harness/deployment.js';
import type { EmulatedFunction } from './harness/lambda.js';
import { meter } from './harness/metering.js';

/** Dollars for one unit, at the on-demand list prices of us-east-1. */
const PRICES = {
  writeUnits: 0.625e-6,
  readUnits: 0.125e-6,
  sqs: 0.4e-6,
  s3Writes: 5e-6,
  s3Reads: 0.4e-6,
  kms: 15e-6,
  secretsmanager: 5e-6,
  invocations: 0.2e-6,
  apiRequests: 3.5e-6,
};
const SINGLES = 5;
const BATCH = 100;
const RATIONALE = 'The debt-to-income ratio is within the limit, and the income covers the loan. '.repeat(4);

const print = (...lines: string[]) => process.stderr.write(`${lines.join('\n')}\n\n`);
const rows = (values: Record<string, number>, per: number) =>
  Object.entries(values)
    .sort()
    .map(([name, value]) => `  ${name.padEnd(36)} ${(value / per).toFixed(2)}`);
const application = (id: number) => ({
  id,
  income: 60_000 + id,
  loanAmount: 200_000,
  debtToIncome: 30,
  loanToValue: 80,
});

async function measure(
  aws: Deployment,
  title: string,
  applications: number,
  modelCalls: () => number,
  run: () => Promise<void>,
) {
  const invoked = (name = /./) =>
    aws.functions
      .filter(({ handler }) => name.test(handler))
      .reduce((sum, { stats }) => sum + stats.invocations, 0);
  const before = { calls: modelCalls(), all: invoked(), api: invoked(/api/) };
  aws.gate.calls.length = 0;
  await run();
  const { units, requests } = meter(aws.gate.calls);
  const calls = modelCalls() - before.calls;
  Object.assign(units, { invocations: invoked() - before.all, apiRequests: invoked(/api/) - before.api });
  // For each batch, Lambda itself receives from the queue and deletes from it.
  units.sqs! += 2 * (units.invocations! - units.apiRequests!);
  const dollars =
    Object.entries(PRICES).reduce((sum, [unit, price]) => sum + price * (units[unit] ?? 0), 0) / applications;
  expect(calls).toBeGreaterThan(0);
  print(
    `${title}: ${(calls / applications).toFixed(1)} model calls an application, ${(aws.gate.calls.length / calls).toFixed(2)} AWS requests a call`,
    'Requests for each application',
    ...rows(requests, applications),
    'Billed units for each application',
    ...rows(units, applications),
    `Requests cost $${(dollars * 1e4).toFixed(2)} for 10,000 applications, and $${(dollars * 1e6).toFixed(0)} for a million`,
  );
}

/** The code that a handler loads before its first event. */
function bytesLoadedBy({ codeFolder, handler }: EmulatedFunction) {
  const files = new Set([join(codeFolder, `${handler}.js`)]);
  for (const file of files) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(/(?:from|import)\s*"(\.[^"]+\.js)"/g))
      files.add(join(dirname(file), path!));
  }
  return [...files].reduce((sum, file) => sum + statSync(file).size, 0);
}

test('requests, cost, and the size of each function', async () => {
  const model = await serveOnLoopback(() => ({ decision: 'approve', score: 0.8, rationale: RATIONALE }));
  const aws = await deploy({ config: { models: { lender: { provider: 'http', url: model.url } } } });
  const modelCalls = () => model.requests.length;
  async function audit(cases: object[]) {
    const { id } = await aws.call('POST', '/v1/audits', { kind: 'counterfactual', model: 'lender', cases });
    await aws.drain();
    await aws.call('GET', `/v1/audits/${id}`);
  }
  await audit([application(0)]);
  await measure(aws, 'One application an audit', SINGLES, modelCalls, async () => {
    for (const id of range(0, SINGLES)) await audit([application(id)]);
  });
  await measure(aws, `A batch of ${BATCH}`, BATCH, modelCalls, () => audit(range(0, BATCH).map(application)));
  await model.close();

  aws.gate.calls.length = 0;
  await aws.tick();
  print('An idle tick', ...rows(meter(aws.gate.calls).requests, 1));

  for (const each of aws.functions) {
    const loads = await each.timeColdStarts(3);
    print(
      `${each.handler}: loads ${(bytesLoadedBy(each) / 1000).toFixed(0)} KB in ${Math.min(...loads).toFixed(0)} ms of CPU`,
    );
  }
  const files = readdirSync(aws.functions[0]!.codeFolder, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile(),
  );
  print(
    `The asset is ${(files.reduce((sum, file) => sum + statSync(join(file.parentPath, file.name)).size, 0) / 1e6).toFixed(0)} MB unzipped`,
  );
});
