import type { UseQueryResult } from '@tanstack/react-query';
import { get, path } from '../../api/client';
import { useLoad } from '../../api/queries';
import type { Message, Page } from '../../api/types';
import { isScoring, type Shown } from './bubble';
import type { Streaming } from './use-sending';

const PAGE_SIZE = 500;

export interface Stored {
  readonly items: Message[];
  readonly arriving: Pick<Message, 'position' | 'text'>[];
}

async function readAll(address: string, cursor?: string): Promise<Stored> {
  const page = await get<Page<Message> & Stored>(address, { limit: PAGE_SIZE, cursor });
  if (page.nextCursor === null) return page;
  const rest = await readAll(address, page.nextCursor);
  return { ...rest, items: [...page.items, ...rest.items] };
}

export const isUnsettled = ({ items, arriving }: Stored): boolean =>
  arriving.length > 0 || items.some(isScoring);

/** A conversation's messages, read again for as long as a reply or a score is on its way. */
export const useMessages = (id: string | undefined): UseQueryResult<Stored> =>
  useLoad(['messages', id], () => readAll(path`/v1/conversations/${id ?? ''}/messages`), {
    enabled: id !== undefined,
    pollWhile: isUnsettled,
  });

/** The stored messages, and the replies on their way. This page's own stream is ahead of the server's copy. */
export function withArriving(stored: Stored | undefined, streaming: Streaming | undefined): Shown[] {
  const own = streaming ? [streaming.prompt] : [];
  const unfinished = [
    ...(stored?.arriving ?? []),
    ...(streaming ? [{ position: streaming.prompt.position + 1, text: streaming.reply }] : []),
  ].map(({ position, text }) => ({ position, role: 'assistant' as const, text: `${text}…` }));
  const latest = new Map([...own, ...unfinished, ...(stored?.items ?? [])].map((one) => [one.position, one]));
  return [...latest.values()].sort((a, b) => a.position - b.position);
}
