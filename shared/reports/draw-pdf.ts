import { buffer } from 'node:stream/consumers';
import type { Block, BlockOf, Cell, DescribedReport } from './blocks.js';
import { richCell } from './cells.js';
import { shortened } from './parts/text.js';
import { DISCLAIMER, verdictLabel } from './parts/verdicts.js';
import { blankDocument } from './pdf/document.js';
import { plotHeight, writePlot } from './pdf/drawing.js';
import { BODY, COLORS, COLUMN, QUIET, statusStyle } from './pdf/look.js';
import { printable } from './pdf/runs.js';
import { writeTable } from './pdf/table.js';
import { PAGE, Typesetter, type TextStyle } from './pdf/typesetter.js';

const HEADING_SIZES = [15, 11.5, 10];
const [GAP, INDENT, STATUS_WIDTH, LABEL_WIDTH] = [4, 12, 90, 110];
/** A heading, its explanation and a line or two. */
const ROOM = { heading: 50, row: 27, table: 300, plot: 480 };
const TONES = { plain: BODY, quiet: QUIET, footer: QUIET, warning: { ...BODY, color: COLORS.warn } };

function paragraph(
  page: Typesetter,
  text: string | undefined,
  style: TextStyle,
  indent = 0,
  marker = '',
): void {
  if (!text) return;
  for (const [index, line] of text.split('\n').entries()) {
    const place = { x: COLUMN.x + indent, width: COLUMN.width - indent, marker: index === 0 ? marker : '' };
    page.write(printable(line), style, place);
  }
  page.y += GAP;
}

function bullet(page: Typesetter, item: Cell): void {
  const { status, text, aside } = richCell(item);
  if (aside) page.reserve(ROOM.heading);
  paragraph(page, status ? `${verdictLabel(status)}. ${text}` : text, BODY, INDENT, '•');
  if (aside) page.y -= GAP;
  paragraph(page, aside, QUIET, INDENT);
}

function labelled(page: Typesetter, label: string, text: string, aside?: string): void {
  page.reserve(ROOM.heading);
  const top = page.y;
  page.write(printable(label), { ...BODY, color: COLORS.soft }, { x: COLUMN.x, width: LABEL_WIDTH - INDENT });
  const [bottom, sheet] = [page.y + GAP, page.document.page];
  page.y = top;
  paragraph(page, aside ? `${text} (${aside})` : text, BODY, LABEL_WIDTH);
  if (page.document.page === sheet) page.y = Math.max(page.y, bottom);
}

function headline(page: Typesetter, { verdict, text, aside }: BlockOf<'headline'>): void {
  paragraph(page, verdictLabel(verdict), statusStyle(verdict, 12));
  paragraph(page, text, { ...BODY, size: 10.5 });
  paragraph(page, aside, TONES.warning);
}

/** What must fit under a block's heading, so that the heading never ends a page. */
function roomFor(block: Block | undefined): number {
  if (block?.type === 'section') return ROOM.heading / 2 + (block.blocks[0] ? roomFor(block.blocks[0]) : 0);
  if (block?.type === 'plot') return Math.min(ROOM.heading + plotHeight(block.drawing), ROOM.plot);
  if (block?.type === 'table') return Math.min(ROOM.heading + (block.rows.length + 1) * ROOM.row, ROOM.table);
  return ROOM.heading;
}

function heading(page: Typesetter, label: string, block: Block, level: number): void {
  const { status } = block;
  const size = HEADING_SIZES[level] ?? BODY.size;
  const isOnlyALine = block.type === 'section' && block.blocks.length === 0;
  if (page.y > PAGE.top && !isOnlyALine) page.y += (level === 0 ? 3 : 2) * GAP;
  const right = COLUMN.x + COLUMN.width;
  if (status) page.place(verdictLabel(status), statusStyle(status, size), right, page.y, 1);
  const width = COLUMN.width - (status ? STATUS_WIDTH : 0);
  page.write(printable(label), { size, bold: true, color: COLORS.ink }, { x: COLUMN.x, width });
  page.y += GAP / 2;
}

function body(page: Typesetter, block: Block, level: number): void {
  switch (block.type) {
    case 'headline':
      headline(page, block);
      return;
    case 'figures':
      for (const { label, text, aside } of block.items) labelled(page, label, text, aside);
      return;
    case 'facts':
      for (const { label, text } of block.items) labelled(page, label, text);
      return;
    case 'list':
      for (const item of block.items) bullet(page, item);
      return;
    case 'table':
      writeTable(page, block);
      for (const note of block.notes) paragraph(page, note, QUIET);
      return;
    case 'plot':
      writePlot(page, block.drawing);
      return;
    case 'text':
      paragraph(page, block.text, BODY, INDENT);
      for (const { start, end, note } of block.spans)
        bullet(page, { text: block.text.slice(start, end), aside: note });
      paragraph(page, block.suggestion && `Suggested rewrite: ${block.suggestion}`, BODY);
      return;
    case 'note':
      paragraph(page, block.text, TONES[block.tone]);
      return;
    case 'section':
      for (const each of block.blocks) draw(page, each, level);
      return;
    case 'tabs':
    case 'side-by-side':
      for (const each of block.sections) draw(page, each, level);
  }
}

function draw(page: Typesetter, block: Block, level: number): void {
  const label = block.type === 'tabs' ? undefined : block.label;
  if (label !== undefined || block.type === 'plot') page.reserve(roomFor(block));
  if (label !== undefined) heading(page, label, block, level);
  paragraph(page, block.explanation, QUIET);
  body(page, block, label === undefined ? level : level + 1);
}

function writeFooters(page: Typesetter, title: string): void {
  const { count } = page.document.bufferedPageRange();
  const [style, y] = [{ ...QUIET, size: 7 }, PAGE.bottom + 14];
  for (let index = 0; index < count; index++) {
    page.document.switchToPage(index);
    page.place(index === 0 ? DISCLAIMER : shortened(printable(title), 100), style, COLUMN.x, y);
    page.place(`Page ${index + 1} of ${count}`, style, COLUMN.x + COLUMN.width, y, 1);
  }
}

const hasVerdict = (block: Block | undefined): boolean =>
  block?.type === 'section' && block.blocks[0]?.type === 'headline';

/** Each outermost section has a bookmark, and one with a verdict of its own has its pages to itself. */
export function drawPdf({ title, blocks }: DescribedReport, date: Date): Promise<Buffer> {
  const document = blankDocument(title, date, { bufferPages: true });
  const page = new Typesetter(document, { byWord: true });
  paragraph(page, title, { size: 18, bold: true, color: COLORS.accent });
  for (const [index, block] of blocks.entries()) {
    if (block.type === 'section') {
      if (index > 0 && (hasVerdict(block) || hasVerdict(blocks[index - 1]))) page.newPage();
      page.reserve(roomFor(block));
      if (block.label !== undefined) document.outline.addItem(block.label);
    }
    draw(page, block, 0);
  }
  writeFooters(page, title);
  document.end();
  return buffer(document);
}
