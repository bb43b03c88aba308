const waiting: (() => void)[] = [];

function admitOne(): void {
  waiting.shift()?.();
  if (waiting.length > 0) setImmediate(admitOne);
}

/**
 * SQLite and the built-in models answer at once, so a batch would go from promise to promise and never let a request
 * in. Each piece of bulk work waits here for a turn of the event loop to itself, and small work never waits.
 */
export function takeTurn(): Promise<void> {
  return new Promise((resolve) => {
    if (waiting.push(resolve) === 1) setImmediate(admitOne);
  });
}
