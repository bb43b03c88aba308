import type { NamedFile } from './bytes.js';
import type { DecimalMark } from './numbers.js';

/** A file on this machine, with the name that the user knows it by, or records that are already in memory. */
export type TableSource =
  { readonly type: 'rows'; readonly rows: readonly unknown[] } | ({ readonly type: 'path' } & NamedFile);

/** One text for each column, trimmed. An empty text is an empty cell. */
export type Cells = readonly string[];

/** A record as its format gives it, before any header is known. `line` is where it starts. */
export type RawRecord =
  { readonly line: number; readonly cells: Cells } | { readonly line: number; readonly problem: string };

/** Reads from the start each time it is called. */
export type RawRecords = () => AsyncIterable<readonly RawRecord[]>;

/** `number` counts data rows from 1, unusable ones included. */
export type TableRow = RawRecord & { readonly number: number };

export type TableFormat = 'delimited' | 'json' | 'json-lines' | 'xlsx' | 'parquet' | 'rows';

/** How DuckDB can scan the file by itself, provided that the rest of it is as tidy as its start. */
export type DirectScan =
  | { readonly type: 'parquet'; readonly path: string }
  | {
      readonly type: 'delimited';
      readonly path: string;
      readonly delimiter: string;
      readonly hasQuoting: boolean;
      readonly gzip: boolean;
      readonly linesBeforeData: number;
    };

/** Where the table lies in a grid of cells that may have titles above it. */
export interface Layout {
  readonly columns: readonly string[];
  /** Data starts below this line. */
  readonly headerLine: number;
  readonly titleLines: readonly number[];
  /** How many of the caller's known names the header has. */
  readonly known: number;
  /** The share of the sampled records that are the header, or below it and as wide. */
  readonly regular: number;
  /** Whether what stands for the header is a row of data. */
  readonly lacksHeader: boolean;
  readonly sampled: number;
  /** Widths at which extra, empty cells are only padding. At any other, the row has slipped. */
  readonly paddedWidths: readonly number[];
}

/** How the lines of a delimited file become rows. */
export interface Reading {
  readonly delimiter: string;
  readonly hasQuoting: boolean;
  readonly layout: Layout;
}

/** An open table holds no file handle. Each pass over its rows reads the source again. */
export interface Table {
  readonly name: string;
  readonly format: TableFormat;
  /** As the file spells them. An unnamed one is called `column N`. */
  readonly columns: readonly string[];
  /** For `parseNumber`. It is undefined when the file gives no sign of which it uses. */
  readonly decimalMark: DecimalMark | undefined;
  /** The first usable rows. */
  readonly sample: readonly Cells[];
  readonly warnings: readonly string[];
  readonly rows: AsyncIterable<TableRow>;
  /** The same rows, many at a time, which is faster. */
  readonly batches: AsyncIterable<readonly TableRow[]>;
  readonly directScan?: DirectScan;
  readonly reading?: Reading;
}

/** What a format hands over: data records only, each as wide as `columns`, or a problem. */
export interface TableContent {
  readonly format: TableFormat;
  readonly columns: readonly string[];
  readonly records: RawRecords;
  /** The mark to assume when no cell shows one. */
  readonly usualDecimalMark: DecimalMark | undefined;
  readonly warnings?: readonly string[];
  readonly directScan?: DirectScan;
  readonly reading?: Reading;
}
