import { expect, it } from '@jest/globals';
import { testApi } from '../support/api.js';
import { APPLICATION } from '../support/endpoint.js';

const cases = [APPLICATION];
const model = 'scorecard';

const requestsNaming = (named: string): [string, object][] => [
  ['/v1/audits', { kind: 'counterfactual', cases, model: named }],
  ['/v1/audits', { kind: 'counterfactual', cases, model, judge: named }],
  ['/v1/audits', { kind: 'text', cases: [{ text: 'Hello' }], judge: named }],
  ['/v1/dry-runs', { kind: 'counterfactual', cases, model: named }],
  ['/v1/monitors', { name: 'm', cases, model: named }],
  ['/v1/monitors', { name: 'm', cases, model, writer: named }],
  ['/v1/monitors', { name: 'm', cases, model, options: { judge: named } }],
  ['/v1/comparisons', { cases, current: { model }, candidate: { model: named } }],
];

it('no field of a request can name a command, a module or a function on AWS', async () => {
  // With the catalog's own refusal off, this tests the routes alone.
  const { call } = await testApi({}, { runsAnyCode: true });
  for (const [path, body] of ['exec:true', 'file:model.js', 'lambda:f'].flatMap(requestsNaming)) {
    const { status, json } = await call('admin', 'POST', path, body);
    expect([path, status, json.detail]).toEqual([path, 400, expect.stringContaining('only these models')]);
  }
});
