import { exportFiles, type ExportedFile } from '../evidence/export-files.js';
import { storedPieces } from '../evidence/stored-pieces.js';
import type { DescribedReport } from '../reports/blocks.js';
import type { Oversight } from '../review/oversight.js';
import { ConflictError, InputError } from '../support/errors.js';
import { aboutAnalysis, type Exam, type ExamView } from './exam.js';
import type { Exams } from './exams.js';
import { readAnalysis } from './report/analysis.js';
import { describeExam } from './report/describe.js';

type Draw = (report: DescribedReport, date: Date) => Promise<Uint8Array>;

/** Their libraries are large, so each loads when it is first needed. */
export const DOCUMENTS = {
  pdf: {
    name: 'report.pdf',
    mediaType: 'application/pdf',
    drawer: async (): Promise<Draw> => (await import('../reports/draw-pdf.js')).drawPdf,
  },
  xlsx: {
    name: 'workbook.xlsx',
    mediaType: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
    drawer: async (): Promise<Draw> => (await import('../reports/draw-workbook.js')).drawWorkbook,
  },
};
export type DocumentFormat = keyof typeof DOCUMENTS;

export async function examReport(exams: Exams, exam: Exam): Promise<DescribedReport> {
  const { status, analyses } = await exams.view(exam);
  if (status !== 'done') throw new ConflictError(`${exam.id} is still running. Wait for it to end.`);
  const purged = analyses.find((it) => it.status === 'purged');
  if (purged)
    throw new ConflictError(aboutAnalysis(purged.name, 'it was purged, so the review is not whole.'));
  const read = exam.analyses.map((it) => readAnalysis(exams.engine, exams.runtime.blobs, it));
  return describeExam(exam, await Promise.all(read));
}

export async function drawDocument(exams: Exams, exam: Exam, format: DocumentFormat): Promise<Uint8Array> {
  const report = await examReport(exams, exam);
  return (await DOCUMENTS[format].drawer())(report, new Date(exam.createdAt));
}

/** Some faults of a plan, such as a filter that no row meets, show only once the whole file is read. */
export function refuseBadInput({ analyses }: ExamView): void {
  const problems = analyses.flatMap(({ name, error }) =>
    error?.cause === 'input' ? aboutAnalysis(name, error.message) : [],
  );
  if (problems.length > 0) throw new InputError(problems.join('\n'));
}

/** The package's layout, wherever its parts come from. */
export async function packageOf(
  document: (format: DocumentFormat) => Promise<Uint8Array>,
  evidence: Iterable<ExportedFile>,
): Promise<Iterable<ExportedFile>> {
  const [pdf, xlsx] = await Promise.all([document('pdf'), document('xlsx')]);
  return (function* () {
    yield { path: DOCUMENTS.pdf.name, content: [pdf] };
    yield { path: DOCUMENTS.xlsx.name, content: [xlsx] };
    for (const { path, content } of evidence) yield { path: `evidence/${path}`, content };
  })();
}

export async function storedPackage(
  { exams, oversight }: { readonly exams: Exams; readonly oversight: Oversight },
  exam: Exam,
): Promise<Iterable<ExportedFile>> {
  const auditIds = exam.analyses.map(({ auditId }) => auditId);
  const signed = await oversight.signManifest({ auditIds, redacted: false });
  const evidence = exportFiles(signed, storedPieces(oversight.evidence));
  return packageOf((format) => drawDocument(exams, exam, format), evidence);
}
