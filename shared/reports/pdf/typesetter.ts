import { graphemesOf, isAscii, runsOf, type Run } from './runs.js';

export interface TextStyle {
  readonly size: number;
  readonly bold?: boolean;
  readonly color?: string;
}

/** In points, on US Letter. */
export const PAGE = { left: 64, width: 484, top: 54, bottom: 738 };

const LEADING = 1.38;
/** Bold is drawn by outlining the regular weight, which works alike in every script. */
const BOLD_OUTLINE = 0.04;
const ONE_LINE = { lineBreak: false, baseline: 'alphabetic' as const };

/** Sets text that may mix scripts and directions, which PDFKit's own wrapping cannot. */
export class Typesetter {
  /** The top of the next line. */
  y = PAGE.top;

  /** Shaping is slow, and a table repeats its words. */
  private readonly advances = new Map<string, number>();

  /** `byWord` is faster, and moves text by a hair. A notice's hash is on record, so it must do without. */
  constructor(
    readonly document: PDFKit.PDFDocument,
    private readonly options = { byWord: false },
  ) {}

  newPage(): void {
    this.document.addPage();
    this.y = PAGE.top;
  }

  /** Starts a new page unless this much room is left. */
  reserve(height: number): void {
    if (this.y + height > PAGE.bottom) this.newPage();
  }

  /** Wraps a paragraph, and moves down past it. `marker` hangs to the left of its first line. */
  write(
    text: string,
    style: TextStyle,
    {
      x = PAGE.left,
      width = PAGE.left + PAGE.width - x,
      marker = '',
    }: { x?: number; width?: number; marker?: string } = {},
  ): void {
    for (const [index, line] of this.wrap(text, style, width).entries()) {
      this.reserve(style.size * LEADING);
      if (index === 0 && marker !== '')
        this.draw(runsOf(marker), style, x - this.widthOf(runsOf(`${marker} `), style));
      this.draw(runsOf(line, text), style, x);
      this.y += style.size * LEADING;
    }
  }

  /** Sets one line whose top is at `y`, and stays where it was. `anchor` is the share of the line that lies left of `x`. */
  place(line: string, style: TextStyle, x: number, y: number, anchor = 0): void {
    const runs = runsOf(line);
    this.draw(runs, style, x - anchor * this.widthOf(runs, style), y);
  }

  measure(line: string, style: TextStyle): number {
    return this.widthOf(runsOf(line), style);
  }

  wrap(text: string, style: TextStyle, width: number): string[] {
    const measure = (piece: string): number => this.widthOf(runsOf(piece, text), style);
    const lines: string[] = [];
    let [line, used] = ['', 0];
    for (const word of text.split(/(?<= )/)) {
      // Chinese and Japanese have no spaces, and an id may be longer than a line.
      for (const piece of measure(word) > width ? graphemesOf(word) : [word]) {
        if (line !== '' && used + measure(piece.trimEnd()) > width) {
          lines.push(line.trimEnd());
          [line, used] = ['', 0];
        }
        line += piece;
        used += measure(piece);
      }
    }
    return [...lines, line];
  }

  private widthOf(runs: readonly Run[], { size }: TextStyle): number {
    return runs.reduce((sum, run) => sum + (this.advanceOf(run) * size) / run.font.unitsPerEm, 0);
  }

  private isByWord(text: string): boolean {
    return this.options.byWord && isAscii(text);
  }

  private advanceOf({ font, text }: Run): number {
    const words = this.isByWord(text) ? text.split(/(?<= )/) : [];
    if (words.length > 1) return words.reduce((sum, word) => sum + this.advanceOf({ font, text: word }), 0);
    const advance = this.advances.get(text) ?? font.layout(text).advanceWidth;
    this.advances.set(text, advance);
    return advance;
  }

  private draw(runs: readonly Run[], style: TextStyle, left: number, top = this.y): void {
    const { size, bold = false, color = '#111111' } = style;
    let x = left;
    for (const run of runs) {
      // PDFKit takes a parsed font, though its types do not say so.
      this.document.font(run.font as unknown as Buffer, size).fillColor(color);
      if (bold) this.document.strokeColor(color).lineWidth(size * BOLD_OUTLINE);
      // With a list of features, even an empty one, PDFKit shapes a run whole. With none, it shapes each word once.
      const features = this.isByWord(run.text) ? undefined : [];
      this.document.text(run.text, x, top + size, { ...ONE_LINE, features, fill: true, stroke: bold });
      x += this.widthOf([run], style);
    }
  }
}
