import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { afterEach, expect, it } from '@jest/globals';
import { APPLICATION, approveIf, BLACK, lenderEndpoint } from '../support/endpoint.js';
import { audited, testService } from '../support/service.js';

/** The length-delimited fields of a protobuf message that have this number. */
function fields(message: Buffer, wanted: number): Buffer[] {
  const found: Buffer[] = [];
  let at = 0;
  function varint() {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      value += (message[at] & 127) * 2 ** shift;
      if (message[at++] < 128) return value;
    }
  }
  while (at < message.length) {
    const tag = varint();
    const length = tag % 8 === 2 ? varint() : tag % 8 === 0 ? 0 * varint() : tag % 8 === 1 ? 8 : 4;
    if (tag === 8 * wanted + 2) found.push(message.subarray(at, at + length));
    at += length;
  }
  return found;
}

const servers: ReturnType<typeof createServer>[] = [];
afterEach(() => servers.splice(0).forEach((server) => server.close().closeAllConnections()));

async function traced(settings: object, status = 200) {
  const bodies: Buffer[] = [];
  const collector = createServer(async (request, response) => {
    bodies.push(await buffer(request));
    response.writeHead(status).end();
  });
  servers.push(collector);
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  const endpoint = `http://127.0.0.1:${(collector.address() as any).port}/v1/traces`;
  const { url } = await lenderEndpoint(({ race }) => ({
    ...approveIf(race !== BLACK),
    rationale: 'PRIVATE',
  }));
  const report = await audited(
    testService({ tracing: { endpoint, ...settings } }),
    'counterfactual',
    { model: url },
    [APPLICATION],
  );

  const spans = bodies
    .flatMap((body) =>
      fields(body, 1).flatMap((resource) => fields(resource, 2).flatMap((scope) => fields(scope, 2))),
    )
    .map((span) => {
      const [trace, id, parent] = [1, 2, 4].map((field) => fields(span, field)[0]?.toString('hex'));
      return { trace, id, parent, name: fields(span, 5)[0].toString() };
    });
  return { report, spans, sent: Buffer.concat(bodies).toString('latin1') };
}

it('an audit is one trace, with a span for each call and for the routing', async () => {
  const { report, spans, sent } = await traced({});
  const count = (name: string) => spans.filter((span) => span.name === name).length;
  expect(['audit counterfactual', 'case', 'draft', 'variant', 'route'].map(count)).toEqual([
    1,
    1,
    1,
    report.calls - 1,
    1,
  ]);
  expect(new Set(spans.map(({ trace }) => trace)).size).toBe(1);
  expect(spans.filter(({ parent }) => !spans.some(({ id }) => id === parent))).toMatchObject([
    { name: 'audit counterfactual' },
  ]);
  for (const text of ['openinference.span.kind', 'gen_ai.request.model', 'escalate'])
    expect(sent).toContain(text);
});

it("an applicant's content is sent only on request", async () => {
  expect((await traced({})).sent).not.toMatch(/PRIVATE|255000|Black|Female/);
  expect((await traced({ includeContent: true })).sent).toMatch(/255000.*PRIVATE/s);
});

it('a collector that refuses spans does not harm the audit', async () => {
  expect((await traced({}, 400)).report).toMatchObject({ status: 'done', verdict: 'flagged' });
});
