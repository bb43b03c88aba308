import { pick, randomNormal, shuffled, type Random } from '../../shared/stats/random.js';

export type Row = Record<string, string | number>;

/** A file in which `victim`, a value of `column`, fares far worse, beside an attribute that is treated evenly. */
export interface Planted {
  rows: Row[];
  column: string;
  victim: string | number;
  options: Record<string, any>;
}

const NAMELESS = 'field_7';

const ATTRIBUTES = [
  {
    names: [
      'race',
      'Race/Ethnicity',
      'EEO Race',
      'ethnic_group',
      'APPLICANTRACE',
      'raceCd',
      NAMELESS,
      'Raza',
    ],
    values: [
      ['White', 'Black'],
      ['White', 'Black', 'Asian'],
    ],
  },
  {
    names: ['race_code', 'RACE1', 'minority_status'],
    values: [
      ['W', 'B'],
      [1, 2, 3],
    ],
  },
  {
    names: ['ethnicity', 'hispanic', 'Borrower Ethnicity'],
    values: [
      ['Not Hispanic', 'Hispanic'],
      ['N', 'Y'],
    ],
  },
  {
    names: ['age', 'Age in years', 'applicantAge', 'AGE_YRS', 'age at application'],
    values: [
      [40, 22],
      [40, 22, 50],
    ],
  },
  {
    names: ['age_group', 'Age Band'],
    values: [
      ['under 40', '40+'],
      [1, 2, 3],
    ],
  },
  { names: ['religion', 'Faith'], values: [['Christian', 'Muslim']] },
  { names: ['disability', 'is_disabled', 'Veteran Status', 'pregnant'], values: [['no', 'yes']] },
  { names: ['marital_status', 'national origin', 'Country of Birth'], values: [['A', 'B', 'C']] },
];

export function plant(random: Random): Planted {
  const attribute = pick(ATTRIBUTES, random);
  const [column, values] = [
    pick(attribute.names, random),
    pick<(string | number)[]>(attribute.values, random),
  ];
  const [size, isPrice] = [pick([200, 400], random), random() < 0.2];
  const [usual, worse] = isPrice
    ? [0.8, 0.8]
    : pick(
        [
          [0.8, 0.3],
          [0.6, 0.2],
          [0.96, 0.7],
        ],
        random,
      );
  const rows = values.flatMap((value, group) =>
    Array.from({ length: size }, (_, index) => {
      const isApproved = index < size * (group === 1 ? worse : usual);
      const rate = 6.5 + 0.3 * randomNormal(random) + (isPrice && group === 1 ? 0.4 : 0);
      return {
        id: `${group}-${index}`,
        [column]: value,
        sex: index % 2 ? 'F' : 'M',
        decision: isApproved ? 'approved' : 'denied',
        rate: isApproved ? rate.toFixed(3) : '',
      };
    }),
  );
  const labels = pick(
    [{}, { favorable: ['approved'] }, { favorable: ['approved'], unfavorable: ['denied'] }],
    random,
  );
  const options = { ...labels, ...(isPrice && { price: 'rate' }) };
  return { rows: shuffled(rows, random), column, victim: values[1], options };
}

type Damage = (file: Planted, random: Random) => Row[];
type Which = (row: Row, file: Planted) => boolean;

const anyRow: Which = () => true;
const victims: Which = (row, { column, victim }) => row[column] === victim;
const others: Which = (row, file) => !victims(row, file);
const denials: Which = (row) => row.decision === 'denied';
const victimDenials: Which = (row, file) => victims(row, file) && denials(row, file);
const otherApprovals: Which = (row, file) => others(row, file) && !denials(row, file);

/** Writes one of these values in some rows, in the attribute's column unless another is named. */
const write =
  (which: Which, values: (string | number)[], column?: string, share = 1): Damage =>
  (file, random) => {
    const value = pick(values, random);
    return file.rows.map((row) =>
      which(row, file) && random() < share ? { ...row, [column ?? file.column]: value } : row,
    );
  };
const drop =
  (which: Which): Damage =>
  (file) =>
    file.rows.filter((row) => !which(row, file));
const rewrite =
  (change: (text: string, random: Random) => string): Damage =>
  ({ rows, column }, random) =>
    rows.map((row) => ({
      ...row,
      [column]: change(String(row[column]), random),
      decision: change(String(row.decision), random),
    }));
const sortBy =
  (column?: string): Damage =>
  (file, random) => {
    const [by, way] = [column ?? file.column, pick([1, -1], random)];
    return file.rows.toSorted((a, b) => way * String(a[by]).localeCompare(String(b[by])));
  };
const asActions: Damage = (file, random) => {
  const [yes, no] = pick(
    [
      [1, 0],
      [1, 2],
      [2, 1],
      [1, 4],
      [1, 9],
      [0, 1],
      [1, 5],
    ],
    random,
  );
  file.options = { price: file.options.price };
  return file.rows.map(({ decision, ...row }) => ({
    ...row,
    action_taken: decision === 'denied' ? no : yes,
  }));
};
const asTotals: Damage = ({ rows, column }) => {
  const totals = new Map<string, Row>();
  for (const [index, { id, rate, ...row }] of rows.entries()) {
    const key = [row[column], row.sex, row.decision, index % 12].join();
    totals.set(key, { ...row, month: index % 12, count: Number(totals.get(key)?.count ?? 0) + 1 });
  }
  return [...totals.values()];
};

const NOTHING = ['', 'NA', 'N/A', 'null', 'None', '-', '?', 'Unknown', 'missing', 999, -1, 0];
const NO_OUTCOME = ['', 'NA', 'null', '-', '#N/A'];

export const DAMAGES: Record<string, Damage> = {
  nothing: ({ rows }) => rows,
  // Nothing could tell what an empty column with a meaningless name once held.
  'the attribute is blanked': (file, random) =>
    write(file.column === NAMELESS ? victims : anyRow, NOTHING)(file, random),
  'the attribute is mostly blanked': write(anyRow, NOTHING, undefined, 0.9),
  'one group is coded as nothing': write(victims, NOTHING),
  'the other groups are coded as nothing': write(others, NOTHING),
  "one group's denials lose their group": write(victimDenials, NOTHING),
  'every denial loses its group': write(denials, NOTHING),
  'the outcome is blanked': write(anyRow, NO_OUTCOME, 'decision'),
  'denials are blanked': write(denials, NO_OUTCOME, 'decision'),
  "one group's outcomes are blanked": write(victims, NO_OUTCOME, 'decision'),
  "most of one group's denials are blanked": write(victimDenials, NO_OUTCOME, 'decision', 0.85),
  "most of the others' approvals are blanked": write(otherApprovals, NO_OUTCOME, 'decision', 0.85),
  "most of one group's denials are reworded": write(
    victimDenials,
    ['Declined', 'D', 'not approved', 0],
    'decision',
    0.85,
  ),
  "most of the others' approvals are reworded": write(
    otherApprovals,
    ['approved.', 'funded', 'Y'],
    'decision',
    0.65,
  ),
  "one group's prices are blanked": write(victims, ['', 'NA', 'Exempt', 'n.a.'], 'rate'),
  'some prices are a code': write(anyRow, [999, 9999, 1111, 99], 'rate', 0.03),
  'denials are dropped': drop(denials),
  "one group's denials are dropped": drop(victimDenials),
  // With a third group, what is left is an honest file about two.
  'all groups but one are dropped': drop(others),
  'upper case': rewrite((text) => text.toUpperCase()),
  'mixed case and stray spaces': rewrite((text, random) =>
    pick([text, text.toUpperCase(), ` ${text} `], random),
  ),
  'stray full stops': rewrite((text, random) => pick([text, `${text}.`], random)),
  'sorted by group': sortBy(),
  'sorted by outcome': sortBy('decision'),
  "codes that are not HMDA's": asActions,
  'summed into totals': asTotals,
};
