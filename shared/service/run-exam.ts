import { refuseUsedFolder, writeFolder } from '../evidence/export-folder.js';
import type { ExamView } from '../exam/exam.js';
import type { ExamRequest } from '../exam/exams.js';
import { refuseBadInput, storedPackage } from '../exam/package.js';
import type { LocalService } from './local-service.js';

/** Runs a plan in this process, and writes its package into a new or empty folder. */
export async function runExam(
  service: LocalService,
  request: ExamRequest,
  folder: string,
): Promise<ExamView> {
  await refuseUsedFolder(folder);
  const exam = await service.exams.start(request);
  for (const { auditId } of exam.analyses) await service.finish(auditId);
  const view = await service.exams.view(exam);
  refuseBadInput(view);
  await writeFolder(folder, await storedPackage(service, exam));
  return view;
}
