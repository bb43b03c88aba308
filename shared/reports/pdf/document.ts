import PDFDocument from 'pdfkit';

/** On US Letter, with no margin or font of PDFKit's own, as the typesetter places everything. */
export const blankDocument = (
  title: string,
  date: Date,
  options: PDFKit.PDFDocumentOptions = {},
): PDFKit.PDFDocument =>
  new PDFDocument({
    size: 'LETTER',
    margin: 0,
    font: '',
    lang: 'en-US',
    displayTitle: true,
    info: { Title: title, Creator: 'Evenhand', CreationDate: date },
    ...options,
  });
