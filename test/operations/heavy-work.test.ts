import { expect, it } from '@jest/globals';
import { inventedDecisions, toCsv } from '../../bench/outcomes/lender.js';
import { applications } from '../support/endpoint.js';
import { audited, reportOf, testService } from '../support/service.js';
import { tempFile } from '../support/temp.js';

const OPTIONS = { groups: ['race'], outcome: 'decision', favorable: ['approve'], controls: ['income'] };
const decisions = () => tempFile('past.csv', toCsv(inventedDecisions(3000, 'single', 'test')));

it('a batch with a built-in model lets other work in before it ends', async () => {
  const service = testService();
  const submit = (count: number) =>
    service.engine.submit({
      kind: 'counterfactual',
      options: { model: 'scorecard' },
      input: { type: 'rows', rows: applications(count) },
      owner: 'test',
    });
  const batch = await submit(400);
  while ((await service.engine.progress(await service.engine.store.get(batch.id))).done === 0)
    await service.runtime.clock.sleep(1);
  await service.engine.wait((await submit(1)).id, 60_000);
  expect((await service.engine.store.get(batch.id)).status).toBe('running');
});

it('a server analyzes outcomes in another process, to the same report and the same messages', async () => {
  const [file, server] = [decisions(), testService({}, { serves: true })];
  const { groups, adjusted } = await audited(testService(), 'outcomes', OPTIONS, file);
  expect(await audited(server, 'outcomes', OPTIONS, file)).toMatchObject({ groups, adjusted });
  expect(
    (await audited(server, 'outcomes', { ...OPTIONS, favorable: ['funded'] }, file)).error,
  ).toMatchObject({ cause: 'input', message: expect.stringContaining('funded') });
});

it.each([
  [1, { verdict: 'flagged' }],
  [2, { verdict: 'failed', error: { message: expect.stringContaining('The process ended twice') } }],
])('a file under which %d processes died ends as %j', async (deaths, ending) => {
  const service = testService();
  const { queue } = service.runtime;
  // A process that dies leaves only what it had written: the note that it began.
  queue.consume({ handle: async () => undefined, abandon: async () => undefined });
  const { id } = await service.engine.submit({
    kind: 'outcomes',
    options: OPTIONS,
    input: { type: 'path', path: decisions(), name: 'past.csv' },
    owner: 'test',
  });
  await queue.idle();
  await service.engine.store.changeWatch(id, { unfinishedReads: deaths });
  queue.consume(service.engine);
  await service.finish(id);
  expect(await reportOf(service, id)).toMatchObject(ending);
});
