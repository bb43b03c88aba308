import { RetryLater, type ModelFault } from '../faults.js';

/** For work that cannot be stopped from outside: the caller gives up, and the work runs on unheard. */
export async function unlessStopped<T>(name: string, work: Promise<T>, signal?: AbortSignal): Promise<T> {
  if (signal === undefined) return work;
  return new Promise((resolve, reject) => {
    const stop = (): void => {
      reject(new RetryLater(`${name}: the call was stopped`));
    };
    if (signal.aborted) stop();
    signal.addEventListener('abort', stop);
    void work.then(resolve, reject).finally(() => {
      signal.removeEventListener('abort', stop);
    });
  });
}

export function withinSeconds<T>(seconds: number, work: Promise<T>, giveUp: () => ModelFault): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(giveUp());
    }, seconds * 1000);
    void work.then(resolve, reject).finally(() => {
      clearTimeout(timer);
    });
  });
}
