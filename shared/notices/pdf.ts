import { buffer } from 'node:stream/consumers';
import type { Notice } from '../review/notice-record.js';
import { blankDocument } from '../reports/pdf/document.js';
import { PAGE, Typesetter } from '../reports/pdf/typesetter.js';

const BODY = { size: 10 };
const LABEL = { size: 10, color: '#555555' };
const HEADING = { size: 11, bold: true };
const INDENT = 24;
const LABEL_WIDTH = 100;
/** A heading never ends a page. */
const ROOM_FOR_HEADING = 56;

/** The same notice always gives the same bytes. A character that no font has is an `InputError`, never a box. */
export async function noticeAsPdf(notice: Notice): Promise<Buffer> {
  const document = blankDocument(notice.title, new Date(notice.date));
  const page = new Typesetter(document);

  for (const [index, line] of notice.creditor.entries())
    page.write(line, index === 0 ? { size: 13, bold: true } : BODY);
  page.y += 8;
  document
    .moveTo(PAGE.left, page.y)
    .lineTo(PAGE.left + PAGE.width, page.y)
    .lineWidth(0.5)
    .stroke('#888888');
  page.y += 10;
  page.write(notice.title, { size: 16, bold: true });
  page.y += 6;
  writeParties(page, notice);

  for (const { heading, blocks } of notice.sections) {
    page.y += 8;
    page.reserve(ROOM_FOR_HEADING);
    page.write(heading, HEADING);
    for (const { style, lines } of blocks) {
      page.y += 3;
      for (const [index, line] of lines.entries()) {
        const marker = style === 'numbered' ? `${index + 1}.` : '';
        page.write(line, BODY, style === 'paragraphs' ? {} : { x: PAGE.left + INDENT, marker });
      }
    }
  }
  document.end();
  return buffer(document);
}

/** The applicant on the left, where an envelope's window falls, and the details beside them. */
function writeParties(page: Typesetter, { applicant, details }: Notice): void {
  const top = page.y;
  for (const line of applicant) page.write(line, BODY, { width: PAGE.width / 2 - INDENT });
  const bottom = page.y;
  const x = PAGE.left + (applicant.length > 0 ? PAGE.width / 2 : 0);
  page.y = top;
  for (const { label, value } of details) {
    const { y } = page;
    page.write(label, LABEL, { x });
    page.y = y;
    page.write(value, BODY, { x: x + LABEL_WIDTH });
  }
  page.y = Math.max(page.y, bottom);
}
