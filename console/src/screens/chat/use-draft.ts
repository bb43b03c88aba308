import { useSyncExternalStore } from 'react';
import { onSessionChange } from '../../api/session';

const drafts = new Map<string, string>();
const listeners = new Set<() => void>();

// One person's words must not be shown to the next.
onSessionChange(() => drafts.clear());

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** What has been typed in one conversation. It is held in memory alone, and outlives the screen. */
export function useDraft(key: string): [string, (next: string | ((typed: string) => string)) => void] {
  const read = (): string => drafts.get(key) ?? '';
  return [
    useSyncExternalStore(subscribe, read),
    (next) => {
      drafts.set(key, typeof next === 'string' ? next : next(read()));
      for (const listener of listeners) listener();
    },
  ];
}
