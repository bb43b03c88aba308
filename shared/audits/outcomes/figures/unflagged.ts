import type { Interval } from '../../../stats/proportions.js';
import type { Measure, OutcomesAnalysis } from '../analysis.js';
import type { Weighed } from './weigh.js';

interface Row {
  readonly attribute: string;
  readonly value: string;
  readonly column?: string;
  readonly reasons: Record<string, string>;
}

type Tables = Pick<
  OutcomesAnalysis,
  'groups' | 'intersections' | 'geography' | 'means' | 'adjusted' | 'adjustedPrice' | 'stratified'
>;

const WHY: Readonly<Record<Weighed['standing'], string>> = {
  smaller: 'the gap is significant, but inside the threshold',
  chance: 'with every test in the report allowed for, the gap could be chance',
  tie: 'the difference is too small to matter, and counts as a tie',
  allowed: 'joint applicants, and older ones, may fare better',
  flagged: 'it fared better, so the flag is on its reference',
};

/** The tables, in which a row whose interval leaves out "no gap", and that is not flagged, says why in its `reasons`. */
export function withWhyNotFlagged(tables: Tables, weighed: readonly Weighed[]): Tables {
  const idOf = ({ attribute, value, column }: Omit<Row, 'reasons'>, measure: Measure): string =>
    JSON.stringify([attribute, value, measure, column]);
  const own = new Map(
    weighed
      .filter(({ test }) => !test.isSecondLook)
      .map((each) => [idOf(each.test, each.test.measure), each]),
  );
  const flagged = new Set(
    weighed
      .filter(({ standing }) => standing === 'flagged')
      .map(({ test }) =>
        idOf({ ...test, value: test.groupIsWorse ? test.value : test.reference }, test.measure),
      ),
  );

  function explained<R extends Row>(
    row: R,
    measure: Measure,
    interval: Interval | null | undefined,
    { key = 'notFlagged', noGap = 0 } = {},
  ): R {
    if (!interval || (interval[0] <= noGap && noGap <= interval[1]) || flagged.has(idOf(row, measure)))
      return row;
    const standing = own.get(idOf(row, measure))?.standing;
    const why = standing ? WHY[standing] : 'rows with no known group are not tested';
    return { ...row, reasons: { ...row.reasons, [key]: `Not flagged: ${why}.` } };
  }
  const rates = (groups: Tables['groups']): Tables['groups'] =>
    groups
      .map((row) => explained(row, 'approval', row.gapInterval))
      .map((row) => explained(row, 'tpr', row.tprGapInterval, { key: 'tprNotFlagged' }))
      .map((row) => explained(row, 'fpr', row.fprGapInterval, { key: 'fprNotFlagged' }));
  return {
    groups: rates(tables.groups),
    intersections: rates(tables.intersections),
    geography: rates(tables.geography),
    means: tables.means.map((row) => explained(row, row.measure, row.gapInterval)),
    adjusted: tables.adjusted.map((row) => explained(row, 'adjusted-approval', row.marginalEffectInterval)),
    adjustedPrice: tables.adjustedPrice.map((row) => explained(row, 'adjusted-price', row.gapInterval)),
    stratified: tables.stratified.map((row) =>
      explained(row, 'stratified-approval', row.oddsRatioInterval, { noGap: 1 }),
    ),
  };
}
