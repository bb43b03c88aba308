import type { OutcomesAnalysis } from '../../shared/audits/outcomes/analysis.js';
import { REVIEWED } from './market.js';

const [RATE, FEES, POINTS] = ['interest_rate', 'origination_charges', 'discount_points'];
const LENDER = ['--lender', REVIEWED];

interface Analysis {
  readonly flags: readonly string[];
  /** Nested under the names that review.py gives its own. */
  figuresOf(report: OutcomesAnalysis): object;
}

const isBlack = ({ value }: { value: string }): boolean => value.startsWith('Black');

const decisionsOf = ({
  groups,
  adjusted,
}: Partial<Pick<OutcomesAnalysis, 'groups' | 'adjusted'>>): object => ({
  raw: groups?.find(isBlack),
  adjusted: adjusted?.find(isBlack),
});

export const REVIEW: Readonly<Record<string, Analysis>> = {
  segments: {
    flags: [...LENDER, '--by', 'branch', '--where', 'income>60', '--control', 'income'],
    figuresOf: ({ segments = [] }) => ({
      ...Object.fromEntries(segments.map((segment) => [segment.value, decisionsOf(segment)])),
      first: segments[0]?.lead,
    }),
  },
  pricing: {
    flags: [
      ...LENDER,
      ...[RATE, FEES, POINTS].flatMap((price) => ['--price', price]),
      '--control',
      'income',
      '--control',
      POINTS,
    ],
    figuresOf: ({ means, adjustedPrice, overpriced = [] }) =>
      Object.fromEntries(
        overpriced.map(({ column, loans }) => [
          column,
          {
            raw: means.find((row) => row.column === column && isBlack(row)),
            adjusted: adjustedPrice.find((row) => row.column === column),
            excess: Object.fromEntries(loans.map(({ id, excess }) => [id, excess])),
          },
        ]),
      ),
  },
  steering: {
    flags: [...LENDER, '--steering', 'loan_type=2', '--control', 'income'],
    figuresOf: decisionsOf,
  },
  redlining: {
    flags: LENDER,
    figuresOf: ({ redlining = [] }) =>
      Object.fromEntries(redlining.map((row) => [`${row.area} ${row.measure}`, row])),
  },
  file_review: {
    flags: [...LENDER, '--matched'],
    figuresOf: ({ matched }) => matched?.files.map(({ matches }) => matches) ?? [],
  },
  bands: {
    flags: [
      ...['--score', 'income', '--cutoff', '90', '--group', 'tract_minority_population_percent'],
      ...['--bands', 'tract_minority_population_percent=30,70'],
    ],
    figuresOf: ({ groups }) => groups.map(({ rate }) => rate),
  },
};

/** The figure at a path such as `B0.raw.rate`, or NaN. */
export const figureAt = (figures: object, path: string): number =>
  Number(
    path.split('.').reduce<unknown>((part, key) => Reflect.get(Object(part) as object, key), figures) ?? NaN,
  );
