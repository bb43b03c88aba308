import type { AuditStore } from '../engine/audit-store.js';
import type { Audit } from '../engine/audit.js';
import type { ListOptions, RecordStore, StoredRecord } from '../runtime/ports/record-store.js';
import { indexKey } from '../support/ids.js';
import type { Statement } from './entry.js';
import { verdictIn } from './sealed.js';

const PAGE_SIZE = 250;

/** Items, steps and results are all in item order, so one pass over each pairs them. They are copied as stored. */
export async function* itemStatements(
  records: RecordStore,
  store: AuditStore,
  { id, itemCount }: Audit,
  from: number,
): AsyncGenerator<Statement> {
  const items = itemReader(records, store.items(id).name, from);
  const steps = itemReader(records, store.journal(id).name, from);
  const results = itemReader(records, store.results(id).name, from);

  for (let index = from; index < itemCount; index++) {
    const [[item], journal, [record]] = await Promise.all([items(index), steps(index), results(index)]);
    const members = [
      item !== undefined && `"item":${item}`,
      `"journal":[${journal.join(',')}]`,
      record !== undefined && `"record":${record}`,
    ];
    const { result } = JSON.parse(record ?? '{}') as { result?: unknown };
    yield {
      type: 'item',
      facts: { item: index, verdict: verdictIn(result) },
      contentJson: `{${members.filter(Boolean).join(',')}}`,
    };
  }
}

/** Gives the values of one item after another, as JSON. */
function itemReader(
  records: RecordStore,
  collection: string,
  from: number,
): (index: number) => Promise<string[]> {
  // The tilde sorts after every step of the item before.
  let after = from > 0 ? `${indexKey(from - 1)}~` : undefined;
  let page: StoredRecord<string>[] = [];
  let isLastPage = false;
  return async (index) => {
    const prefix = indexKey(index);
    const values: string[] = [];
    for (;;) {
      for (; page[0]?.key.startsWith(prefix); page.shift()) values.push(page[0].value);
      if (page.length > 0 || isLastPage) return values;
      page = await listJson(records, collection, { after, limit: PAGE_SIZE });
      [after, isLastPage] = [page.at(-1)?.key, page.length < PAGE_SIZE];
    }
  };
}

async function listJson(
  records: RecordStore,
  collection: string,
  options: ListOptions,
): Promise<StoredRecord<string>[]> {
  if (records.listJson) return records.listJson(collection, options);
  const page = await records.list(collection, options);
  return page.map((record) => ({ ...record, value: JSON.stringify(record.value) }));
}
