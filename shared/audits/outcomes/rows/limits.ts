import { InputError } from '../../../support/errors.js';
import { whole } from '../../../support/wording.js';
import type { Study } from '../study/study.js';

const MOST_DECISIONS = 2_000_000;
/** As CSV. One worker reads them several times over. */
const MOST_GATHERED_BYTES = 400e6;

const NARROW = 'Select fewer with --where or --lender';

const inMemory = ({ controls, qualifications }: Study): string[] => [
  ...(controls.length > 0 ? ['--control'] : []),
  ...(qualifications ? ['--matched'] : []),
];

/** The options that were given whose analyses need rows, and not only sums. */
export const rowAnalysesOf = (study: Study): string[] => [
  ...inMemory(study),
  ...(['proxies', 'alternatives'] as const).filter((name) => study.options[name]).map((name) => `--${name}`),
];

export function refuseTooManyDecisions(study: Study, decisions: number): void {
  const analyses = inMemory(study).join(' and ');
  if (analyses === '' || decisions <= MOST_DECISIONS) return;
  throw new InputError(
    `${whole(decisions)} decisions are too many for ${analyses}, which can hold ${whole(MOST_DECISIONS)} in memory. ` +
      `${NARROW}, or leave out ${analyses}.`,
  );
}

/** For a table that is read in pieces, whose selected rows must be brought to one worker. */
export function refuseTooMuchToGather(study: Study, bytes: number): void {
  const analyses = rowAnalysesOf(study).join(' and ');
  if (analyses === '' || bytes <= MOST_GATHERED_BYTES) return;
  throw new InputError(
    `${whole(bytes / 1e6)} MB of rows are too much for ${analyses}, which can take ${whole(MOST_GATHERED_BYTES / 1e6)} MB ` +
      `on a deployment. ${NARROW}, leave out ${analyses}, or audit the file on your own machine.`,
  );
}
