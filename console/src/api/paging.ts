import type { UseQueryResult } from '@tanstack/react-query';
import { useState } from 'react';
import { get, withQuery, type Query } from './client';
import { useLoad, type ReadOptions } from './queries';
import type { Page } from './types';

const LARGEST_PAGE = 500;

export interface Paged<Item> {
  readonly page: UseQueryResult<Page<Item>>;
  /** From 1. */
  readonly number: number;
  readonly next?: () => void;
  readonly previous?: () => void;
}

/** Under a filter the server may answer with a short page, so this reads on until it has `size` items. */
export async function readPage<Item>(
  address: string,
  query: Query,
  size: number,
  from?: string,
): Promise<Page<Item>> {
  const items: Item[] = [];
  for (let cursor = from; ;) {
    const limit = Math.min(size - items.length, LARGEST_PAGE);
    const { items: more, nextCursor } = await get<Page<Item>>(address, { ...query, limit, cursor });
    items.push(...more);
    if (nextCursor === null || items.length >= size) return { items, nextCursor };
    cursor = nextCursor;
  }
}

/** One page at a time, from the server. A new address or filter starts again at the first. */
export function usePaged<Item>(
  address: string,
  { query = {}, size = 25, ...options }: ReadOptions<Page<Item>> & { readonly size?: number } = {},
): Paged<Item> {
  const list = withQuery(address, query);
  const [trail, setTrail] = useState({ list, cursors: [] as string[] });
  const cursors = trail.list === list ? trail.cursors : [];
  const cursor = cursors.at(-1);
  const page = useLoad([list, size, cursor], () => readPage<Item>(address, query, size, cursor), options);
  const nextCursor = page.data?.nextCursor;
  return {
    page,
    number: cursors.length + 1,
    next: nextCursor ? () => setTrail({ list, cursors: [...cursors, nextCursor] }) : undefined,
    previous: cursor === undefined ? undefined : () => setTrail({ list, cursors: cursors.slice(0, -1) }),
  };
}

export const firstPageOnly = <Item>({ page }: Paged<Item>): Paged<Item> => ({ page, number: 1 });
