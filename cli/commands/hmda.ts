import { InvalidArgumentError, type Command } from 'commander';
import { InputError } from '../../shared/support/errors.js';
import { counted } from '../../shared/support/wording.js';
import {
  DATA_BROWSER_URL,
  downloadHmda,
  type DataBrowserQuery,
} from '../../shared/tables/hmda/data-browser.js';
import { footprintOf, joinedCsv } from '../../shared/tables/hmda/fetch-market.js';
import { setting } from '../local.js';
import { commaList } from '../options.js';
import { printResult, tell } from '../output.js';
import { checkOutputPath, writeOutput } from '../write-output.js';

const FIRST_YEAR = 2018;
const NEWLINE = 0x0a;

interface Flags {
  readonly year: number;
  readonly state?: string[];
  readonly county?: string[];
  readonly msa?: string[];
  readonly lei?: string[];
  readonly market?: boolean;
  readonly out?: string;
  readonly baseUrl?: string;
  readonly json?: boolean;
}

function year(text: string): number {
  if (!/^\d{4}$/.test(text) || Number(text) < FIRST_YEAR) {
    throw new InvalidArgumentError(`Give a year from ${FIRST_YEAR}, when the Data Browser starts.`);
  }
  return Number(text);
}

const codes =
  (shape: RegExp, example: string) =>
  (text: string, earlier: string[] = []): string[] => {
    const all = commaList(text.toUpperCase(), earlier);
    if (all.length === 0 || !all.every((code) => shape.test(code)))
      throw new InvalidArgumentError(`Give ${example}.`);
    return all;
  };

async function fetchRecords(flags: Flags): Promise<void> {
  const given = { states: flags.state, counties: flags.county, msamds: flags.msa, leis: flags.lei };
  const filters = Object.entries(given).flatMap(([name, values]) =>
    values ? [[name, values] as const] : [],
  );
  if (filters.length === 0 || filters.filter(([name]) => name !== 'leis').length > 1) {
    throw new InputError('Give one of --state, --county and --msa, or --lei, or one of them with --lei.');
  }
  if (flags.market && flags.lei?.length !== 1)
    throw new InputError(
      '--market needs one --lei. To fetch a market by its place, give --state, --county or --msa alone.',
    );
  const path =
    flags.out ??
    `hmda-${flags.year}-${filters
      .flatMap(([, values]) => values)
      .join('-')
      .slice(0, 100)}${flags.market ? '-market' : ''}.csv`;
  const baseUrl = flags.baseUrl ?? setting('EVENHAND_HMDA_URL') ?? DATA_BROWSER_URL;

  // Ending the download, and not the process, lets the partial file be removed.
  const interruption = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => {
      interruption.abort(new Error('it was interrupted'));
    });
  }
  const download = (query: DataBrowserQuery['filters']): AsyncIterable<Uint8Array> =>
    downloadHmda(baseUrl, { year: flags.year, filters: query }, interruption.signal);
  let [bytes, lines] = [0, 0];
  async function* counting(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let lastByte = NEWLINE;
    [bytes, lines] = [0, 0];
    for await (const chunk of chunks) {
      bytes += chunk.length;
      for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) lines++;
      lastByte = chunk.at(-1) ?? lastByte;
      yield chunk;
    }
    if (lastByte !== NEWLINE) lines++;
    if (lines < 2) throw new InputError(`The Data Browser has no records of ${flags.year} for that query.`);
  }
  tell(`Fetching the records of ${flags.year}. A large query can take some minutes to start.`);
  let records = counting(download(Object.fromEntries(filters)));
  if (flags.market) {
    await checkOutputPath(path);
    const { filters: places, areas, nowhere } = await footprintOf(records);
    tell(`Fetching every lender's records in its ${counted(areas, 'area')}.`);
    if (nowhere > 0) tell(`Left out, for naming no area: ${counted(nowhere, 'record')} of the lender's.`);
    records = counting(joinedCsv(places.map(download)));
  }
  await writeOutput(path, records);
  printResult(flags, { path, rows: lines - 1, bytes }, () => [
    `${counted(lines - 1, 'record')}. Next: evenhand outcomes ${path}${flags.market ? ` --lender ${flags.lei?.join() ?? ''}` : ''}`,
  ]);
}

export function define(command: Command): void {
  command
    .command('fetch')
    .description('download public mortgage records from the HMDA Data Browser')
    .requiredOption('--year <year>', `from ${FIRST_YEAR}`, year)
    .option('--state <codes>', 'such as DE, or DE,MD', codes(/^[A-Z]{2}$/, 'two-letter codes, such as DE'))
    .option('--county <codes>', 'FIPS codes', codes(/^\d{5}$/, 'five-digit codes, such as 10003'))
    .option('--msa <codes>', 'metropolitan areas', codes(/^\d{5}$/, 'five-digit codes, such as 48864'))
    .option('--lei <codes>', 'lenders', codes(/^[A-Z0-9]{20}$/, 'legal entity identifiers, of 20 characters'))
    .option('--market', "with --lei: every lender's records in the areas where that one is active")
    .option('--out <file>', 'where to write (default: hmda-<year>-<filter>.csv)')
    .option('--base-url <url>', 'a mirror of the API (or set EVENHAND_HMDA_URL)')
    .option('--json', 'print one JSON document, and nothing else')
    .action(fetchRecords);
}
