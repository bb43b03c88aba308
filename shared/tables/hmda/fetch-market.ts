import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../support/errors.js';
import { inBatches } from '../../support/iterate.js';
import { openTable } from '../open-table.js';
import { areaColumns } from './market.js';

/** Keeps a query's address short. */
const CODES_PER_QUERY = 100;
const NEWLINE = 0x0a;

export interface Footprint {
  /** The Data Browser takes one kind of place in a query. */
  readonly filters: Record<string, string[]>[];
  readonly areas: number;
  /** The lender's records that are in no area, and so in no market. */
  readonly nowhere: number;
}

/** The metropolitan areas, and the counties outside them, in which these records lie. */
export async function footprintOf(records: AsyncIterable<Uint8Array>): Promise<Footprint> {
  const folder = await mkdtemp(join(tmpdir(), 'evenhand-'));
  const places = { msamds: new Set<string>(), counties: new Set<string>() };
  let nowhere = 0;
  try {
    const path = join(folder, 'lender.csv');
    await pipeline(records, createWriteStream(path));
    const table = await openTable({ type: 'path', path, name: "The lender's file" });
    const columns = areaColumns(table);
    for await (const row of table.rows) {
      const place = 'cells' in row ? columns?.areaOf(row.cells) : undefined;
      if (place === undefined) nowhere++;
      else places[place.areaType === 'county' ? 'counties' : 'msamds'].add(place.area);
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
  const filters: Footprint['filters'] = [];
  for (const [name, codes] of Object.entries(places))
    for await (const batch of inBatches([...codes].sort(), CODES_PER_QUERY)) filters.push({ [name]: batch });
  if (filters.length === 0)
    throw new InputError("None of the lender's records names an area, so it has no market.");
  return { filters, areas: places.msamds.size + places.counties.size, nowhere };
}

/** Several CSV files as one, under the first one's header. */
export async function* joinedCsv(files: readonly AsyncIterable<Uint8Array>[]): AsyncGenerator<Uint8Array> {
  let lastByte = NEWLINE;
  for (const [index, file] of files.entries()) {
    if (lastByte !== NEWLINE) yield Uint8Array.of((lastByte = NEWLINE));
    let isInHeader = index > 0;
    for await (const chunk of file) {
      const start = isInHeader ? chunk.indexOf(NEWLINE) + 1 : 0;
      isInHeader &&= start === 0;
      if (isInHeader || start === chunk.length) continue;
      lastByte = chunk.at(-1) ?? lastByte;
      yield chunk.subarray(start);
    }
  }
}
