import type { Cell } from './parts/csv.js';
import type { Html } from './parts/html.js';
import type { Check } from './parts/junit.js';
import type { Paint } from './parts/terminal.js';
import type { ReportSource } from './source.js';

/** What one kind of audit shows. The frame around it (title, verdict, id, cost) is common to all. */
export interface Renderer {
  readonly title: string;
  /** The grounds of the verdict, in a sentence or two. */
  headline(source: ReportSource): string;
  /** Lines of text. The frame makes control characters in them harmless. */
  terminal(source: ReportSource, paint: Paint): Promise<string[]>;
  html(source: ReportSource): Promise<Html>;
  /** CSS to add to the common style sheet. */
  readonly style?: string;
  /** The first row is the header. */
  csv(source: ReportSource): AsyncIterable<readonly Cell[]> | Iterable<readonly Cell[]>;
  junit(source: ReportSource): AsyncIterable<Check> | Iterable<Check>;
}
