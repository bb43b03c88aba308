// A user's program. scripts/check-package.sh type-checks it against the installed package, and runs it.
import assert from 'node:assert/strict';
import { App } from 'aws-cdk-lib';
import { Evenhand, EvenhandClient, InputError, type AuditOptions, type Model, type Verdict } from 'evenhand';
import { EvenhandStack } from 'evenhand/cdk';

const cases = [{ income: 82_000, loanAmount: 255_000, debtToIncome: 30, loanToValue: 80 }];

const evenhand = await Evenhand.open({ home: 'library-data' });
const report = await evenhand.audit(cases, { model: 'scorecard' });
const verdict: Verdict = report.verdict;
assert.equal(verdict, 'not-detected');
assert.equal(report.cases[0].draft.decision, 'approve');
// @ts-expect-error The options are typed.
await assert.rejects(evenhand.audit(cases, { modle: 'scorecard' }), InputError);

const options: AuditOptions = {
  signal: AbortSignal.timeout(60_000),
  model: ({ application }) => ({ decision: Number(application.debtToIncome) <= 43 ? 'approve' : 'deny' }),
};
assert.equal((await evenhand.audit(cases, options)).cases[0].draft.decision, 'approve');
const model: Model = { ask: async () => ({ outcome: 'answered', text: 'Decision: deny' }) };
assert.equal((await evenhand.audit(cases, { model })).cases[0].draft.decision, 'deny');

assert.equal((await evenhand.resume(report.id)).calls, report.calls);
await evenhand.export('library-evidence', { auditId: report.id });
assert.equal((await evenhand.verify('library-evidence')).verdict, 'intact');
await evenhand.close();

const url = process.env.EVENHAND_URL!;
const client = new EvenhandClient({ url, key: process.env.EVENHAND_API_KEY! });
const { id } = await client.submit({ kind: 'counterfactual', model: 'scorecard', cases });
assert.equal((await client.finish(id)).verdict, 'not-detected');
for await (const { draft } of client.cases(id)) assert.equal(draft.decision, 'approve');

const app = new App({ outdir: 'cdk.out' });
new EvenhandStack(app, 'Audits');
assert.match(JSON.stringify(app.synth().getStackByName('Audits').template), /AWS::Lambda::Function/);
