import { expect, it, jest } from '@jest/globals';
import { Tasks } from '../../shared/inbox/tasks.js';
import { collect } from '../../shared/support/iterate.js';
import { testService } from '../support/service.js';

const ANN = { by: 'Ann', account: 'test' };

async function twoTasks() {
  const { tasks, runtime } = testService();
  const words = { title: 'A gap', detail: '', nextStep: '', source: 'text', subject: 'a.csv' };
  for (const key of ['one', 'two']) await tasks.raise({ ...words, key, auditId: key, example: false });
  const ids = (await tasks.list({}, 2)).items.map(({ id }) => id).reverse();
  const open = async (after?: string) =>
    (await collect(new Tasks(runtime).unfinished(after))).map(({ id }) => id);
  return { tasks, records: runtime.records, first: ids[0]!, second: ids[1]!, open };
}

it('reads a closed task no more, and lists one that opens again once', async () => {
  const { tasks, records, first, second, open } = await twoTasks();
  await tasks.change(first, { status: 'done' }, ANN);
  expect(await open()).toEqual([second]);
  const [list, getMany] = [jest.spyOn(records, 'list'), jest.spyOn(records, 'getMany')];
  await open();
  expect(list.mock.calls.map(([name]) => name)).not.toContain('tasks');
  expect(getMany.mock.calls).toEqual([['tasks', [second]]]);

  for (const status of ['open', 'done', 'open'] as const) await tasks.change(first, { status }, ANN);
  expect([await open(), await open(first)]).toEqual([[first, second], [second]]);
});

it('keeps a task that is opened while the list is being read', async () => {
  const { tasks, records, first, second, open } = await twoTasks();
  await tasks.change(first, { status: 'done' }, ANN);
  const put = records.put.bind(records);
  jest.spyOn(records, 'put').mockImplementation(async (name, record) => {
    if (name === 'tasks') expect(await open()).toEqual([second]);
    return put(name, record);
  });
  await tasks.change(first, { status: 'open' }, ANN);
  expect(await open()).toEqual([first, second]);
});

it('finds the tasks that the first release stored', async () => {
  const { records, first, second, open } = await twoTasks();
  await records.delete('tasks-open', [`${first}/0`, `${second}/0`]);
  expect(await records.list('tasks-open', { limit: 1 })).toEqual([]);
  expect(await open()).toEqual([first, second]);
});
