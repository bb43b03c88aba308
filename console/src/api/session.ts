import { useSyncExternalStore } from 'react';

const KEY = 'evenhand.session';
const listeners = new Set<() => void>();

/** Shared by tabs, so that a colleague's link opens signed in, and signing out ends them all. */
export const sessionToken = (): string | null => localStorage.getItem(KEY);

export function setSessionToken(token: string | null): void {
  if (token === null) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, token);
  for (const listener of listeners) listener();
}

export function onSessionChange(listener: () => void): () => void {
  const onStorage = ({ key }: StorageEvent): void => {
    if (key === KEY || key === null) listener();
  };
  listeners.add(listener);
  addEventListener('storage', onStorage);
  return () => {
    listeners.delete(listener);
    removeEventListener('storage', onStorage);
  };
}

export const useSessionToken = (): string | null => useSyncExternalStore(onSessionChange, sessionToken);
