import { z } from 'zod';
import type { TableSource } from '../../../tables/table.js';
import { RACES } from './races.js';
import { readSurnames } from './surnames.js';
import { readZipAreas } from './zip-areas.js';

const byRace = z.array(z.number().min(0)).length(RACES.length).readonly();

/** The Census tables as plain data, which can be kept with an audit or sent to a deployment. */
export const censusTablesSchema = z.strictObject({
  /** The chance of each race, by surname in capitals. */
  surnames: z.record(z.string(), byRace),
  /** Adults of each race, by five-digit ZIP area and in all. */
  areas: z.record(z.string(), byRace),
  nation: byRace,
});
export type CensusTables = z.infer<typeof censusTablesSchema>;

export async function readCensusTables(paths: { surnames: string; zipAreas: string }): Promise<CensusTables> {
  const file = (path: string): TableSource => ({ type: 'path', path, name: path });
  return {
    surnames: await readSurnames(file(paths.surnames)),
    ...(await readZipAreas(file(paths.zipAreas))),
  };
}
