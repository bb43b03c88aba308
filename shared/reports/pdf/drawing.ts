import type { Drawing, Lettering, Shape } from '../parts/drawing.js';
import { COLORS, COLUMN } from './look.js';
import { printable } from './runs.js';
import { PAGE, type Typesetter } from './typesetter.js';

const LETTER_SIZE = 12;
const ANCHORS = { start: 0, middle: 0.5, end: 1 };
const PAGE_HEIGHT = PAGE.bottom - PAGE.top;
/** What a page cuts through is whole on the next. */
const OVERLAP = 20;

function letter(page: Typesetter, { text, x, y, anchor, fill }: Lettering): void {
  page.place(
    printable(text),
    { size: LETTER_SIZE, color: COLORS[fill] },
    x,
    y - LETTER_SIZE,
    ANCHORS[anchor],
  );
}

function paint(
  { document }: Typesetter,
  { path, fill, stroke, width = 1, opacity = 1, dashed }: Shape,
): void {
  document.save().lineWidth(width);
  if (opacity < 1) document.opacity(opacity);
  if (dashed) document.dash(4, { space: 4 });
  if (fill) document.path(path).fill(COLORS[fill]);
  if (stroke) document.path(path).stroke(COLORS[stroke]);
  document.restore();
}

export function placeDrawing(
  page: Typesetter,
  { marks }: Drawing,
  x: number,
  y: number,
  scale: number,
): void {
  page.document.save().translate(x, y).scale(scale);
  for (const mark of marks) {
    if ('text' in mark) letter(page, mark);
    else paint(page, mark);
  }
  page.document.restore();
}

const scaleOf = ({ width }: Drawing): number => Math.min(COLUMN.width / width, 0.75);

export const plotHeight = (drawing: Drawing): number => drawing.height * scaleOf(drawing);

/** Draws across the column. A plot that is taller than the room left goes on over the page, at the same size. */
export function writePlot(page: Typesetter, drawing: Drawing): void {
  const height = plotHeight(drawing);
  if (height <= PAGE_HEIGHT) page.reserve(height);
  for (let shown = 0; ;) {
    const part = Math.min(height - shown, PAGE.bottom - page.y);
    page.document.save().rect(0, page.y, page.document.page.width, part).clip();
    placeDrawing(page, drawing, COLUMN.x, page.y - shown, scaleOf(drawing));
    page.document.restore();
    page.y += part;
    if (part === height - shown) return;
    shown += part - OVERLAP;
    page.newPage();
  }
}
