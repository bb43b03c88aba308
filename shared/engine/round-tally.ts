import { z } from 'zod';
import { Collection } from '../runtime/ports/collection.js';
import type { RecordStore } from '../runtime/ports/record-store.js';
import { indexKey } from '../support/ids.js';

/** Small enough that a chunk is a cheap write, and that few workers share one. */
const CHUNK_SIZE = 128;

export const tallySetSchema = z.array(z.int());

/** Which tasks of a round have ended. It keeps sets, because a counter would count a redelivery twice. */
export class RoundTally {
  private readonly sets: Collection<number[]>;

  constructor(
    private readonly records: RecordStore,
    private readonly collection: string,
    private readonly round: { readonly number: number; readonly size: number },
  ) {
    this.sets = new Collection(records, collection, tallySetSchema);
  }

  /** Says whether the round is now complete. */
  async markEnded(position: number): Promise<boolean> {
    const { number, size } = this.round;
    const chunk = Math.floor(position / CHUNK_SIZE);
    const ended = await this.records.addToSet(this.collection, this.chunkPrefix + indexKey(chunk), position);
    if (ended < Math.min(CHUNK_SIZE, size - chunk * CHUNK_SIZE)) return false;
    if (size <= CHUNK_SIZE) return true;
    const fullChunks = await this.records.addToSet(this.collection, `${number}/full-chunks`, chunk);
    return fullChunks === Math.ceil(size / CHUNK_SIZE);
  }

  /** How many tasks have ended, and a lazy list of the positions that have not. */
  async read(): Promise<{ ended: number; open: Iterable<number> }> {
    const isEnded = new Uint8Array(this.round.size);
    let ended = 0;
    for await (const positions of this.sets.values({ prefix: this.chunkPrefix })) {
      for (const position of positions) isEnded[position] = 1;
      ended += positions.length;
    }
    function* open(): Generator<number> {
      for (const [position, flag] of isEnded.entries()) if (flag === 0) yield position;
    }
    return { ended, open: open() };
  }

  private get chunkPrefix(): string {
    return `${this.round.number}/chunk/`;
  }
}
