import { createReadStream } from 'node:fs';

const NEWLINE = 0x0a;

export interface Line {
  /** Its newline included, if it has one. */
  readonly bytes: Buffer;
  readonly offset: number;
}

/** Splits on the newline byte alone, so that no change to a file can be read away. */
export async function* linesOf(path: string): AsyncGenerator<Line> {
  let pieces: Buffer[] = [];
  let offset = 0;
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 }) as AsyncIterable<Buffer>) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const bytes = Buffer.concat([...pieces, chunk.subarray(start, end + 1)]);
      yield { bytes, offset };
      [pieces, start, offset] = [[], end + 1, offset + bytes.length];
    }
    if (start < chunk.length) pieces.push(chunk.subarray(start));
  }
  if (pieces.length > 0) yield { bytes: Buffer.concat(pieces), offset };
}
