import { join } from 'node:path';
import type { Command } from 'commander';
import { apiPath } from '../../shared/client/connection.js';
import { exportFiles } from '../../shared/evidence/export-files.js';
import { refuseUsedFolder, writeFolder } from '../../shared/evidence/export-folder.js';
import { signedManifestSchema } from '../../shared/evidence/manifest.js';
import type { ExamView } from '../../shared/exam/exam.js';
import { packageOf, refuseBadInput } from '../../shared/exam/package.js';
import { openPlan } from '../../shared/exam/plan.js';
import { verdictLabel } from '../../shared/reports/parts/verdicts.js';
import { runExam } from '../../shared/service/run-exam.js';
import { counted } from '../../shared/support/wording.js';
import { withApi } from '../connect.js';
import { EXIT_FOR_VERDICT } from '../exit-codes.js';
import { localUser, openLocalService } from '../local.js';
import { withCommonFlags, type CommonFlags } from '../options.js';
import { printResult, tell } from '../output.js';
import { remotePieces } from '../remote-pieces.js';
import { uploadPath } from '../upload.js';

interface Flags extends CommonFlags {
  readonly out: string;
  readonly file?: string;
}

type Opened = Awaited<ReturnType<typeof openPlan>>;

async function runHere(opened: Opened, flags: Flags): Promise<ExamView> {
  const service = await openLocalService(flags);
  try {
    return await runExam(service, { ...opened, owner: localUser() }, flags.out);
  } finally {
    await service.close();
  }
}

const runThere = ({ plan, input }: Opened, flags: Flags): Promise<ExamView> =>
  withApi(flags, async (api) => {
    await refuseUsedFolder(flags.out);
    // A key that may not export evidence is refused now, and not once the work is done.
    await api.send('GET', '/v1/evidence/key');
    const { id } = await api.startExam(plan, await uploadPath(api, input.path, input.name));
    const exam = await api.finishExam(id);
    refuseBadInput(exam);
    const body = { auditIds: exam.analyses.map(({ auditId }) => auditId) };
    const signed = await api.json('POST', '/v1/evidence/manifests', signedManifestSchema, { body });
    const files = await packageOf(
      async (format) => {
        const response = await api.send('GET', apiPath`/v1/exams/${id}/report`, { query: { format } });
        return new Uint8Array(await response.arrayBuffer());
      },
      exportFiles(signed, remotePieces(api)),
    );
    await writeFolder(flags.out, files);
    return exam;
  });

const describe = ({ title, verdict = 'inconclusive', analyses }: ExamView, folder: string): string[] => [
  `${title}: ${verdictLabel(verdict)}`,
  ...analyses.map(
    (it) => `  ${verdictLabel(it.verdict ?? it.status).padEnd(13)} ${it.name} (audit ${it.auditId})`,
  ),
  `Start with ${join(folder, 'report.pdf')}. Beside it are workbook.xlsx and the evidence.`,
];

export function define(command: Command): void {
  command
    .argument('<plan>', 'a YAML file with a title, a file of decisions and a list of analyses')
    .requiredOption('--out <folder>', 'a new or empty folder, for report.pdf, workbook.xlsx and evidence/')
    .option('--file <file>', "the decisions to review, in place of the plan's own file");
  withCommonFlags(command).action(async (path: string, flags: Flags) => {
    const opened = await openPlan(path, flags.file);
    tell(
      `Reviewing ${opened.input.name} with ${counted(opened.plan.analyses.length, 'analysis', 'analyses')}.`,
    );
    const exam = await (flags.api === undefined ? runHere : runThere)(opened, flags);
    printResult(flags, { ...exam, folder: flags.out }, () => describe(exam, flags.out));
    process.exitCode = EXIT_FOR_VERDICT[exam.verdict ?? 'inconclusive'];
  });
}
