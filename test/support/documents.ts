import { jest } from '@jest/globals';
import { readXlsx } from 'hucre/xlsx';
import PDFDocument from 'pdfkit';

/** What `draw` sets on each page of a PDF: its text, and any that starts off the paper or runs past its edge. */
export async function pagesDrawnBy(draw: () => Promise<unknown>) {
  const pages = new Map<object, string[]>();
  const offPage: string[] = [];
  const { text: original } = PDFDocument.prototype;
  const spy = jest.spyOn(PDFDocument.prototype, 'text').mockImplementation(function (
    this: any,
    ...args: any[]
  ) {
    const [text, x] = args;
    pages.set(this.page, pages.get(this.page) ?? []);
    pages.get(this.page)!.push(text);
    const [scale, , , , shift] = this._ctm;
    const left = shift + scale * x;
    if (left < 20 || left + scale * this.widthOfString(text) > 592) offPage.push(text);
    return original.apply(this, args as never);
  });
  await draw().finally(() => spy.mockRestore());
  return { pages: [...pages.values()].map((lines) => lines.join(' ')), offPage };
}

export const sheetsIn = async (bytes: Uint8Array) =>
  (await readXlsx(new Uint8Array(bytes), { readStyles: true })).sheets;
