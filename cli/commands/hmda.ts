import { InvalidArgumentError, type Command } from 'commander';
import { InputError } from '../../shared/support/errors.js';
import { counted } from '../../shared/support/wording.js';
import { DATA_BROWSER_URL, downloadHmda } from '../../shared/tables/hmda/data-browser.js';
import { setting } from '../local.js';
import { commaList } from '../options.js';
import { printResult, tell } from '../output.js';
import { writeOutput } from '../write-output.js';

const FIRST_YEAR = 2018;
const NEWLINE = 0x0a;

interface Flags {
  readonly year: number;
  readonly state?: string[];
  readonly county?: string[];
  readonly msa?: string[];
  readonly lei?: string[];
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
  const path =
    flags.out ??
    `hmda-${flags.year}-${filters
      .flatMap(([, values]) => values)
      .join('-')
      .slice(0, 100)}.csv`;
  const baseUrl = flags.baseUrl ?? setting('EVENHAND_HMDA_URL') ?? DATA_BROWSER_URL;

  // Ending the download, and not the process, lets the partial file be removed.
  const interruption = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => {
      interruption.abort(new Error('it was interrupted'));
    });
  }
  let [bytes, lines, lastByte] = [0, 0, NEWLINE];
  async function* counting(): AsyncGenerator<Uint8Array> {
    for await (const chunk of downloadHmda(
      baseUrl,
      { year: flags.year, filters: Object.fromEntries(filters) },
      interruption.signal,
    )) {
      bytes += chunk.length;
      for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) lines++;
      lastByte = chunk.at(-1) ?? lastByte;
      yield chunk;
    }
    if (lastByte !== NEWLINE) lines++;
    if (lines < 2) throw new InputError(`The Data Browser has no records of ${flags.year} for that query.`);
  }
  tell(`Fetching the records of ${flags.year}. A large query can take some minutes to start.`);
  await writeOutput(path, counting());
  printResult(flags, { path, rows: lines - 1, bytes }, () => [
    `${counted(lines - 1, 'record')}. Next: evenhand outcomes ${path}`,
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
    .option('--out <file>', 'where to write (default: hmda-<year>-<filter>.csv)')
    .option('--base-url <url>', 'a mirror of the API (or set EVENHAND_HMDA_URL)')
    .option('--json', 'print one JSON document, and nothing else')
    .action(fetchRecords);
}
