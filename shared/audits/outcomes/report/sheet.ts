import type { Verdict } from '../../../engine/verdict.js';
import type { Html } from '../../../reports/parts/html.js';

export type SheetCell = string | { readonly verdict: Verdict; readonly remark: string };

/** One table of the report, which the terminal and the page each lay out in their own way. */
export interface Sheet {
  readonly title: string;
  /** A title that starts with `>` is set to the right. */
  readonly columns: readonly string[];
  readonly rows: readonly (readonly SheetCell[])[];
  readonly notes: readonly string[];
  /** Drawn above the table, on the page. */
  readonly plot?: () => Html;
  /** Detail that the terminal leaves to the other formats. */
  readonly pageOnly?: boolean;
}

/** Rows in order of first appearance of their key. */
export function groupedBy<Row>(rows: readonly Row[], keyOf: (row: Row) => string): [string, Row[]][] {
  return [...new Set(rows.map(keyOf))].map((key) => [key, rows.filter((row) => keyOf(row) === key)]);
}

/** Why these figures are missing, once for each row that lacks one. */
export const reasonNotes = (
  rows: readonly { readonly value: string; readonly reasons: Readonly<Record<string, string>> }[],
  ...figures: string[]
): string[] =>
  groupedBy(
    rows.flatMap(({ value, reasons }) =>
      figures.flatMap((figure) => (figure in reasons ? [{ value, reason: reasons[figure] ?? '' }] : [])),
    ),
    ({ reason }) => reason,
  ).map(([reason, own]) => `${[...new Set(own.map(({ value }) => value))].join(', ')}: ${reason}`);
