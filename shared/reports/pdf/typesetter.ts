import { graphemesOf, runsOf, type Run } from './runs.js';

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
/** With a list of features, even an empty one, PDFKit shapes a run whole and not word by word. */
const WHOLE_RUN = { features: [], lineBreak: false, baseline: 'alphabetic' as const };

/** Sets text that may mix scripts and directions, which PDFKit's own wrapping cannot. */
export class Typesetter {
  /** The top of the next line. */
  y = PAGE.top;

  constructor(private readonly document: PDFKit.PDFDocument) {}

  /** Starts a new page unless this much room is left. */
  reserve(height: number): void {
    if (this.y + height <= PAGE.bottom) return;
    this.document.addPage();
    this.y = PAGE.top;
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

  private wrap(text: string, style: TextStyle, width: number): string[] {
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
    return runs.reduce(
      (sum, { font, text }) => sum + (font.layout(text).advanceWidth * size) / font.unitsPerEm,
      0,
    );
  }

  private draw(runs: readonly Run[], style: TextStyle, left: number): void {
    const { size, bold = false, color = '#111111' } = style;
    let x = left;
    for (const run of runs) {
      // PDFKit takes a parsed font, though its types do not say so.
      this.document.font(run.font as unknown as Buffer, size).fillColor(color);
      if (bold) this.document.strokeColor(color).lineWidth(size * BOLD_OUTLINE);
      this.document.text(run.text, x, this.y + size, { ...WHOLE_RUN, fill: true, stroke: bold });
      x += this.widthOf([run], style);
    }
  }
}
