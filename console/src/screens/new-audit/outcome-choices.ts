/** What stands for the decision. */
export type Basis = 'decision' | 'steering' | 'cutoff';

export interface Filter {
  readonly column: string;
  readonly operator: string;
  readonly value: string;
}

export const NOTHING_CHOSEN = {
  basis: 'decision' as Basis,
  /** The column of decisions or, for steering, of products. */
  outcome: '',
  costlier: [] as string[],
  score: '',
  cutoff: '',
  price: [] as string[],
  groups: [] as string[],
  asGroups: {} as Record<string, string[]>,
  /** By column, as typed. */
  bands: {} as Record<string, string>,
  controls: [] as string[],
  filters: [] as Filter[],
  by: [] as string[],
  lender: '',
  area: '',
  tractMinority: '',
  listsFiles: false,
  higherBetter: [] as string[],
  lowerBetter: [] as string[],
  same: [] as string[],
  id: '',
  denialReasons: [] as string[],
  intersections: false,
  proxies: false,
  alternatives: false,
  /** In points. */
  approvalChange: '',
};
export type Choices = typeof NOTHING_CHOSEN;

export interface ChoiceProps {
  readonly choices: Choices;
  readonly set: (changes: Partial<Choices>) => void;
  readonly columns: readonly string[];
}

const numbersIn = (text: string): number[] =>
  text
    .split(/[,;\s]+/)
    .filter(Boolean)
    .map(Number);

const bandsOf = ({ bands, by }: Choices, groups: readonly string[]): (readonly [string, number[]])[] =>
  Object.entries(bands)
    .map(([column, text]) => [column, numbersIn(text)] as const)
    .filter(([column, cuts]) => cuts.length > 0 && [...groups, ...by].includes(column));

/** What must still be chosen, apart from the decision's column and values. */
export function lackIn(choices: Choices, groups: readonly string[]): string | false {
  const { basis, outcome, costlier, score, cutoff, filters } = choices;
  return (
    (basis === 'steering' &&
      (outcome === '' || costlier.length === 0) &&
      'Choose the column of products, and the costlier ones.') ||
    (basis === 'cutoff' && (score === '' || cutoff === '') && 'Choose the score and its cutoff.') ||
    (filters.some(({ column, value }) => column === '' || value.trim() === '') &&
      'Finish each filter, or remove it.') ||
    (bandsOf(choices, groups).some(([, cuts]) => cuts.some(Number.isNaN)) &&
      'Write bands as numbers, such as 25, 62.')
  );
}

/** As `POST /v1/audits` takes them, with whatever is empty left out, so that a saved plan is short. */
export function optionsFor(choices: Choices, groups: readonly string[]): object {
  const { basis, outcome, higherBetter, lowerBetter, same, alternatives, approvalChange } = choices;
  const lender = choices.lender.trim();
  const isMatched = choices.listsFiles || higherBetter.length + lowerBetter.length + same.length > 0;
  const options = {
    ...(basis === 'steering'
      ? { steering: { column: outcome, costlier: choices.costlier } }
      : {
          price: choices.price,
          ...(isMatched && {
            matched: { higherBetter, lowerBetter, same },
            denialReasons: choices.denialReasons,
          }),
          ...(alternatives && { alternatives, maxApprovalChange: Number(approvalChange) / 100 }),
        }),
    ...(basis === 'decision' && { outcome }),
    ...(basis === 'cutoff' && { score: choices.score, cutoff: Number(choices.cutoff) }),
    ...(lender && { lender, area: choices.area, tractMinority: choices.tractMinority }),
    where: choices.filters.map(({ column, operator, value }) => column + operator + value),
    by: choices.by,
    groups: choices.groups,
    asGroups: Object.fromEntries(Object.entries(choices.asGroups).filter(([, values]) => values.length > 0)),
    bands: Object.fromEntries(bandsOf(choices, groups)),
    controls: choices.controls,
    id: choices.id,
    intersections: choices.intersections,
    proxies: choices.proxies,
  };
  const isEmpty = (value: unknown): boolean =>
    value === '' || value === false || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
  return Object.fromEntries(Object.entries(options).filter(([, value]) => !isEmpty(value)));
}
