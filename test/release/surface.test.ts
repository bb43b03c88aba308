import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import { commandsByJob } from '../../cli/commands.js';
import { configSchema } from '../../shared/config/schema.js';
import { testApi } from '../support/api.js';
import { surfaceOf } from './surface.js';

let today: Record<string, string[]>;

beforeAll(async () => {
  const { call } = await testApi();
  today = await surfaceOf({
    root: process.cwd(),
    commands: Object.assign({}, ...Object.values(commandsByJob)),
    openApi: (await call(undefined, 'GET', '/openapi.json')).json,
    config: configSchema.toJSONSchema({ io: 'input', unrepresentable: 'any' }),
  });
});

test.each(['commands', 'routes', 'settings', 'exports'])('none of the released %s is gone', (part) => {
  const released = readFileSync(`test/release/fixtures/${part}.txt`, 'utf8').trim().split(/\r?\n/);
  const kept = new Set(today[part]);
  const fieldOf = (line: string) => line.split(' = ')[0]!;
  // A field that no longer lists its values has been widened, and takes any.
  const listing = new Set(today[part]!.filter((line) => line.includes(' = ')).map(fieldOf));
  const isKept = (line: string) => kept.has(listing.has(fieldOf(line)) ? line : fieldOf(line));
  expect(released.filter((line) => !isKept(line))).toEqual([]);
});
