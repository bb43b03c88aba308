import type { OutcomesAnalysis } from '../analysis.js';
import type { Cell } from '../../../reports/parts/csv.js';

type Row = Readonly<Record<string, unknown>>;

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** An interval becomes two columns, and a list or a set of reasons becomes one. */
function cellsOf(name: string, value: unknown): [string, Cell][] {
  const column = snakeCase(name);
  if (/[iI]nterval$/.test(name)) {
    const [low, high] = (value ?? []) as number[];
    return [
      [`${column}_low`, low],
      [`${column}_high`, high],
    ];
  }
  if (typeof value !== 'object' || value === null) return [[column, value as Cell]];
  return [[column, [...new Set(Object.values(value))].join(' | ')]];
}

/** One line for each row of each of the report's tables, which `table` names. A column is empty where it does not apply. */
export function csvRows(analysis: OutcomesAnalysis): Cell[][] {
  const {
    groups,
    intersections,
    geography,
    periods,
    means,
    calibration,
    adjusted,
    adjustedPrice,
    stratified,
    findings,
  } = analysis;
  const tables: Record<string, readonly Row[]> = {
    ...{ groups, intersections, geography, periods, means, calibration, adjusted, adjustedPrice, stratified },
    leftOut: analysis.leftOut ?? [],
    unknownValues: analysis.unknownValues ?? [],
    segments: (analysis.segments ?? []).map(({ by, value, rank, n, verdict, lead }) => ({
      ...{ ...lead, by, segment: value, rank, segmentN: n, verdict },
    })),
    redlining: (analysis.redlining ?? []).map(({ peerShares, ...row }) => row),
    overpriced: (analysis.overpriced ?? []).flatMap(({ column, loans }) =>
      loans.map(({ values, segments, ...loan }) => ({ column, ...loan })),
    ),
    matched: analysis.matched?.groups ?? [],
    proxies: analysis.proxies?.ranking ?? [],
    leakage: analysis.proxies?.leakage ?? [],
    alternatives: analysis.alternatives.flatMap(({ attribute, value, reference, candidates, recommended }) =>
      candidates.map((each) => ({
        attribute,
        value,
        reference,
        ...each,
        recommended: each.name === recommended,
      })),
    ),
    findings: findings.map(({ segment, ...finding }) => ({
      ...finding,
      ...(segment && { by: segment.by, segment: segment.value }),
    })),
    smallerGaps: analysis.smallerGaps,
  };
  const rows = Object.entries(tables).flatMap(([table, own]) =>
    own.map(
      (row) => new Map(Object.entries({ table, ...row }).flatMap(([name, value]) => cellsOf(name, value))),
    ),
  );
  const columns = [...new Set(['table', ...rows.flatMap((row) => [...row.keys()])])];
  return [columns, ...rows.map((row) => columns.map((column) => row.get(column)))];
}
