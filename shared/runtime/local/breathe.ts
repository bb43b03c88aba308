/** A one-case audit waits this long at each of its steps, at most, behind a batch. */
const SLICE_MS = 4;

let sliceStart = 0;
let nextTurn: Promise<void> | undefined;

/**
 * SQLite and the built-in models answer at once, so a batch would go from promise to promise and never let a request
 * in. This passes a value on, and first waits for the event loop's next turn if this one has gone on long enough.
 */
export function breathe<T>(value: T): Promise<T> {
  if (performance.now() - sliceStart < SLICE_MS) return Promise.resolve(value);
  nextTurn ??= new Promise((resolve) => {
    setImmediate(() => {
      [sliceStart, nextTurn] = [performance.now(), undefined];
      resolve();
    });
  });
  return nextTurn.then(() => value);
}
