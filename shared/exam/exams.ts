import type { KindDefinition } from '../audits/common/definition.js';
import { hasEnded } from '../engine/audit.js';
import type { Engine } from '../engine/engine.js';
import type { Submission } from '../engine/submit.js';
import type { Purge } from '../evidence/purge.js';
import { Collection } from '../runtime/ports/collection.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { InputError, NotFoundError } from '../support/errors.js';
import { required } from '../support/iterate.js';
import { aboutAnalysis, examSchema, worstOf, type Exam, type ExamView } from './exam.js';
import { ANALYSIS_KIND, type Plan } from './plan.js';
import { SavedPlans } from './saved-plans.js';

export interface ExamRequest extends Pick<Submission, 'input' | 'owner' | 'idempotencyKey'> {
  readonly plan: Plan;
  readonly input: Exclude<Submission['input'], { type: 'rows' }>;
}

/** Runs a plan's analyses on one file. Each is an ordinary audit, with its own evidence and retention. */
export class Exams {
  /** In order of time. */
  readonly records: Collection<Exam>;
  readonly plans: SavedPlans;

  constructor(
    readonly engine: Engine<KindDefinition>,
    readonly runtime: Runtime,
  ) {
    this.records = new Collection(runtime.records, 'exams', examSchema);
    this.plans = new SavedPlans(engine, runtime);
  }

  /** Starts nothing unless every analysis fits the file. */
  async start({ plan, input, owner, idempotencyKey }: ExamRequest): Promise<Exam> {
    const { title } = plan;
    await this.check(plan, input);
    const analyses: Exam['analyses'] = [];
    for (const [index, { name, ...options }] of plan.analyses.entries()) {
      const audit = await this.engine.submit({
        ...{ kind: ANALYSIS_KIND, options, input, owner },
        label: `${title}: ${name}`,
        idempotencyKey: idempotencyKey && `exam/${idempotencyKey}/${index}`,
      });
      analyses.push({ name, options, auditId: audit.id });
    }
    // Named after its first audit, so that a request that is sent again finds the same exam.
    const id = `exam-${required(analyses[0], 'An analysis').auditId}`;
    const createdAt = new Date(this.runtime.clock.now()).toISOString();
    return this.records.keepFirst(id, { format: 1, id, title, file: input.name, owner, createdAt, analyses });
  }

  /** One that `isReadable` refuses looks like one that does not exist. */
  async get(id: string, isReadable: (exam: Exam) => boolean): Promise<Exam> {
    const exam = await this.records.get(id);
    if (!exam || !isReadable(exam)) throw new NotFoundError(`There is no exam "${id}".`);
    return exam;
  }

  async view({ format, ...exam }: Exam): Promise<ExamView> {
    const audits = await this.engine.store.audits.getMany(exam.analyses.map(({ auditId }) => auditId));
    const analyses = exam.analyses.map((analysis, index) => {
      const { status = 'purged' as const, verdict, error } = audits[index] ?? {};
      return { ...analysis, status, verdict, error };
    });
    return audits.every((audit) => !audit || hasEnded(audit))
      ? { ...exam, status: 'done', verdict: worstOf(analyses.map(({ verdict }) => verdict)), analyses }
      : { ...exam, status: 'running', analyses };
  }

  /** An exam goes with the last of its audits. */
  async forget(purge: Purge): Promise<void> {
    if (!purge.audits.some(({ kind }) => kind === ANALYSIS_KIND)) return;
    for await (const { key, value } of this.records.scan()) {
      const ids = value.analyses.map(({ auditId }) => auditId);
      if (ids.some((id) => purge.takes(id)) && !(await purge.leavesAny(ids))) await this.records.delete(key);
    }
  }

  /** Names every analysis that does not fit, so that a plan is mended in one go. */
  private async check({ analyses }: Plan, input: ExamRequest['input']): Promise<void> {
    const namesByProblem = new Map<string, string[]>();
    for (const { name, ...options } of analyses) {
      await this.engine.dryRun({ kind: ANALYSIS_KIND, options, input }).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        namesByProblem.set(error.message, [...(namesByProblem.get(error.message) ?? []), name]);
      });
    }
    const problems = [...namesByProblem].map(([problem, names]) =>
      aboutAnalysis(names.join('", "'), problem),
    );
    if (problems.length > 0) throw new InputError(problems.join('\n'));
  }
}
