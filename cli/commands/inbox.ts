import { Option, type Command } from 'commander';
import { pageOf } from '../../shared/api/schemas.js';
import { apiPath } from '../../shared/client/connection.js';
import {
  inboxItemSchema,
  inboxSourceSchema,
  type InboxFilter,
  type InboxItem,
} from '../../shared/inbox/item.js';
import { paint, textTable, wrapped } from '../../shared/reports/parts/terminal.js';
import { withApi } from '../connect.js';
import { changeFrom, describeHistory, updateCommand, type ChangeFlags } from '../handling.js';
import { positiveInteger, withCommonFlags, type CommonFlags } from '../options.js';
import { printResult } from '../output.js';

const titleOf = ({ title, example }: InboxItem): string => (example ? `${title} (an example)` : title);

const describeItem = (item: InboxItem): string[] => [
  paint.strong(titleOf(item)),
  `Item ${item.id}, revision ${item.revision}, about ${item.subject}: ${item.status}, with ${item.owner ?? 'no owner'}`,
  ...(item.due === null ? [] : [`Due ${item.due}`]),
  '',
  ...wrapped(item.detail),
  ...wrapped(item.nextStep, 'Next: '),
  `In the console: ${item.link}`,
  ...describeHistory(item),
];

async function list(flags: CommonFlags & InboxFilter & { limit: number; cursor?: string }): Promise<void> {
  const { source, owner, limit, cursor } = flags;
  const page = await withApi(flags, (api) =>
    api.json('GET', '/v1/inbox', pageOf(inboxItemSchema), { query: { source, owner, limit, cursor } }),
  );
  const rows = page.items.map((item) => [
    ...[item.id, item.due ?? '-', item.owner ?? '-'],
    `${titleOf(item)}, of ${item.subject}`,
  ]);
  printResult(flags, page, () =>
    rows.length === 0
      ? [source === undefined && owner === undefined ? 'Nothing needs a person.' : 'There are no such items.']
      : [
          ...textTable(['Id', 'Due', 'Owner', 'Item'], rows),
          ...(page.nextCursor === null ? [] : ['', `There are more. Add --cursor ${page.nextCursor}`]),
        ],
  );
}

export function define(inbox: Command): void {
  withCommonFlags(inbox.command('list', { isDefault: true }).description('list items, most urgent first'))
    .addOption(new Option('--source <source>', 'only those of one source').choices(inboxSourceSchema.options))
    .option('--owner <name>', "only this person's")
    .option('--limit <n>', 'how many, up to 500', positiveInteger, 50)
    .option('--cursor <cursor>', 'where the page before ended')
    .action(list);

  withCommonFlags(inbox.command('show').description('show an item, with its history'))
    .argument('<id>', "the item's id")
    .action(async (id: string, flags: CommonFlags) => {
      const item = await withApi(flags, (api) => api.json('GET', apiPath`/v1/inbox/${id}`, inboxItemSchema));
      printResult(flags, item, () => describeItem(item));
    });

  updateCommand(inbox, 'item').action(async (id: string, flags: ChangeFlags) => {
    const item = await withApi(flags, (api) =>
      api.json('PATCH', apiPath`/v1/inbox/${id}`, inboxItemSchema, { body: changeFrom(flags) }),
    );
    printResult(flags, item, () => describeItem(item));
  });
}
