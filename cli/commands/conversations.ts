import { Option, type Command } from 'commander';
import {
  conversationFilterSchema,
  type ConversationFilter,
  type ListedConversation,
} from '../../shared/chat/filter.js';
import { textTable } from '../../shared/reports/parts/terminal.js';
import { withApi } from '../connect.js';
import { minuteOf } from '../monitor-text.js';
import { positiveInteger, withCommonFlags, type CommonFlags } from '../options.js';
import { printResult } from '../output.js';

export function define(command: Command): void {
  withCommonFlags(command)
    .argument('[words]', 'to find in a title, an external id or a message')
    .addOption(
      new Option('--status <status>', 'of its worst message').choices(
        conversationFilterSchema.shape.status.unwrap().options,
      ),
    )
    .option('--sender <name>', 'the key or person that sent it')
    .option('--external-id <id>', "the sending application's own id for it")
    .option('--own', "only your own; everyone's need the compliance role")
    .option('--limit <n>', 'how many', positiveInteger, 50)
    .action(
      async (
        search: string | undefined,
        flags: CommonFlags & ConversationFilter & { own?: boolean; limit: number },
      ) => {
        const { status, sender, externalId, own, limit } = flags;
        const found: ListedConversation[] = [];
        await withApi(flags, async (api) => {
          for await (const one of api.conversations({
            search,
            status,
            sender,
            externalId,
            scope: own ? 'own' : 'all',
          }))
            if (found.push(one) === limit) break;
        });
        const rows = found.map((one) => [
          ...[one.id, minuteOf(one.updatedAt), one.sender, one.externalId ?? '-'],
          ...[one.worst?.status ?? 'unscored', one.title],
        ]);
        printResult(flags, found, () =>
          found.length === 0
            ? ['There are no such conversations.']
            : textTable(['Id', 'Last (UTC)', 'Sender', 'External id', 'Worst', 'Title'], rows),
        );
      },
    );
}
