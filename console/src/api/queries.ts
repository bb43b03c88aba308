import {
  QueryClient,
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useRef } from 'react';
import { ApiError, get, type Query } from './client';
import { onSessionChange } from './session';

const POLL_MS = 1000;

const mayPass = (error: Error): boolean => error instanceof ApiError && error.mayPass;

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server may be on this very machine, so the browser's idea of being offline says nothing.
    queries: { retry: (failures, error) => failures < 2 && mayPass(error), networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

// One person's data must not be shown to the next.
onSessionChange(() => queryClient.clear());

export interface ReadOptions<Reply> {
  readonly query?: Query;
  readonly enabled?: boolean;
  /** For a reply that cannot change, and is costly to make. */
  readonly once?: boolean;
  /** It is read again this often, in milliseconds, for as long as it is on screen. */
  readonly every?: number;
  /** It is read again for as long as this holds. */
  readonly pollWhile?: (reply: Reply) => boolean;
}

export function useLoad<Reply>(
  key: readonly unknown[],
  load: () => Promise<Reply>,
  { enabled, once, every, pollWhile }: ReadOptions<Reply> = {},
): UseQueryResult<Reply> {
  return useQuery({
    queryKey: key,
    queryFn: load,
    staleTime: once ? 'static' : 0,
    enabled,
    refetchInterval: ({ state: { data } }) =>
      data !== undefined && pollWhile?.(data) ? POLL_MS : (every ?? false),
  });
}

export const useApi = <Reply>(address: string, options: ReadOptions<Reply> = {}): UseQueryResult<Reply> =>
  useLoad([address, options.query], () => get<Reply>(address, options.query), options);

export type Action<Input, Reply> = UseMutationResult<Reply, Error, Input>;

/** A change. Whether it works or is refused, what is on screen may be stale, and is read again. */
export function useAction<Input = void, Reply = unknown>(
  act: (input: Input) => Promise<Reply>,
): Action<Input, Reply> {
  // A second press can come before the screen shows that the first is under way.
  const underWay = useRef<Promise<Reply>>(undefined);
  return useMutation({
    mutationFn: (input: Input) =>
      (underWay.current ??= act(input).finally(() => (underWay.current = undefined))),
    onSettled: () => queryClient.invalidateQueries(),
  });
}
