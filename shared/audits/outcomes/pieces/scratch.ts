import { deserialize, serialize } from 'node:v8';
import type { BlobStore } from '../../../runtime/ports/blob-store.js';
import { required } from '../../../support/iterate.js';
import type { Cut, Piece } from '../../../tables/pieces/large-file.js';
import type { TableRow } from '../../../tables/table.js';
import { bisgGrouping } from '../bisg/grouping.js';
import { storedCensus, type Spec } from '../spec.js';
import type { Grouping } from '../study/groupings.js';
import { openStudy, type Study } from '../study/study.js';
import type { StudySums } from '../tally/study-counter.js';

/** What a worker made of one piece. Until its `skip` is known to be right, a refusal may be only a misreading. */
export type PieceCount = Pick<Piece, 'lines' | 'overhang'> &
  ({ readonly sums: StudySums; readonly selectedBytes: number } | { readonly refusal: string });

export const startKey = (tableKey: string): string => `${tableKey}.start`;

/** The study of the whole table, as its start gives it. */
export async function withStudy<T>(
  spec: Spec,
  blobs: BlobStore,
  use: (study: Study, estimate: Grouping | undefined) => Promise<T>,
): Promise<T> {
  const census = await storedCensus(spec, blobs);
  return blobs.withFile(startKey(spec.table.key), async (path) => {
    const study = await openStudy({ type: 'path', path, name: spec.table.name }, spec.options, spec);
    return use(study, census && bisgGrouping(study, census));
  });
}

/** What one reading of a piece leaves for the merge. A repeat of it writes the same again. */
export class PieceFiles {
  private readonly key: string;

  constructor(
    private readonly blobs: BlobStore,
    { table }: Spec,
    { index, skip }: Cut,
  ) {
    this.key = `${table.key}.piece-${index}-skip-${skip}`;
  }

  saveCount(count: PieceCount): Promise<void> {
    return this.blobs.put(`${this.key}.count`, serialize(count));
  }

  async count(): Promise<PieceCount> {
    return deserialize(await this.load('count')) as PieceCount;
  }

  saveRows(batches: AsyncIterable<readonly TableRow[]>): Promise<void> {
    async function* lines(): AsyncGenerator<string> {
      for await (const batch of batches) yield `${JSON.stringify(batch)}\n`;
    }
    return this.blobs.put(`${this.key}.rows`, lines());
  }

  async *rows(): AsyncGenerator<TableRow[]> {
    const lines = new TextDecoder().decode(await this.load('rows')).split('\n');
    for (const line of lines.slice(0, -1)) yield JSON.parse(line) as TableRow[];
  }

  private async load(suffix: string): Promise<Uint8Array> {
    return required(await this.blobs.get(`${this.key}.${suffix}`), `The ${suffix} file of a piece`);
  }
}
