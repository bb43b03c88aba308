import type { z } from 'zod';
import type { optionsSchema } from '../audits/counterfactual/index.js';
import type { imageOptionsSchema } from '../audits/image/index.js';
import type { outcomesOptionsSchema } from '../audits/outcomes/index.js';
import type { promptsOptionsSchema } from '../audits/prompts/index.js';
import type { textOptionsSchema } from '../audits/text/index.js';
import type { ConfigDefinition } from '../config/schema.js';
import type { AuditLimits } from '../engine/audit.js';
import type { OwnModel } from './lent-models.js';

/**
 * Where Evenhand keeps its data, and how it is set up.
 *
 * @example
 * const evenhand = await Evenhand.open({ home: '/var/lib/evenhand', config: 'evenhand.config.yaml' });
 */
export interface EvenhandOptions {
  /** The data folder. By default `EVENHAND_HOME`, or else `.evenhand`. */
  readonly home?: string;
  /** The configuration, or its file. By default `evenhand.config.yaml`, if there is one. */
  readonly config?: ConfigDefinition | string;
}

/**
 * A file's or a folder's path, or the rows themselves.
 *
 * @example
 * const input: Input = [{ income: 82_000, loanAmount: 255_000, race: 'White' }];
 */
export type Input = string | readonly unknown[];

/**
 * How much of the round under way is done. An audit that needs more evidence starts another round.
 *
 * @example
 * const onProgress = ({ done, total }: Progress) => console.log(`${done} of ${total}`);
 */
export interface Progress {
  readonly auditId: string;
  readonly round: number;
  readonly done: number;
  readonly total: number;
}

/**
 * For following an audit as it runs, and stopping it.
 *
 * @example
 * const options: WatchOptions = { onProgress: console.log, signal: AbortSignal.timeout(60_000) };
 */
export interface WatchOptions {
  /** Called at the start, at the end, and up to ten times a second between. */
  readonly onProgress?: (progress: Progress) => void;
  /** Pauses the audit, with nothing lost. The call then throws `AbortError`. */
  readonly signal?: AbortSignal;
}

/**
 * What every kind of audit takes.
 *
 * @example
 * const options: RunOptions = { seed: 'march', maxCalls: 5000, concurrency: 16 };
 */
export interface RunOptions extends AuditLimits, WatchOptions {
  readonly seed?: string;
  /** Your own keys, which lists and webhooks give back. */
  readonly metadata?: Readonly<Record<string, unknown>>;
}

type OptionsIn<Schema extends z.ZodType, Given = z.input<Schema>> = RunOptions & {
  [Name in keyof Given]: Name extends 'model' | 'judge' ? Given[Name] | OwnModel : Given[Name];
};

/**
 * The options of `evenhand audit`.
 *
 * @example
 * const options: AuditOptions = { model: 'scorecard', attributes: ['race', 'sex'], untilSettled: true };
 */
export type AuditOptions = OptionsIn<typeof optionsSchema>;

/**
 * The options of `evenhand outcomes`.
 *
 * @example
 * const options: OutcomesOptions = { outcome: 'hired', favorable: ['yes'], groups: ['race'] };
 */
export type OutcomesOptions = OptionsIn<typeof outcomesOptionsSchema>;

/**
 * The options of `evenhand images`.
 *
 * @example
 * const options: ImageOptions = { model: 'example-vision', questions: ['trust'] };
 */
export type ImageOptions = OptionsIn<typeof imageOptionsSchema>;

/**
 * The options of `evenhand text`.
 *
 * @example
 * const options: TextOptions = { judge: 'rules', sensitivity: 'high' };
 */
export type TextOptions = OptionsIn<typeof textOptionsSchema>;

/**
 * The options of `evenhand prompts`.
 *
 * @example
 * const options: PromptsOptions = { model: ({ prompt }) => ({ answer: `You asked: ${prompt}` }) };
 */
export type PromptsOptions = OptionsIn<typeof promptsOptionsSchema>;

/**
 * A function is not stored with its audit, so a later process must give it again.
 *
 * @example
 * await evenhand.resume(id, { model: underwrite });
 */
export interface ResumeOptions extends WatchOptions {
  readonly model?: OwnModel;
  readonly judge?: OwnModel;
}

/**
 * One audit, or those started in a period.
 *
 * @example
 * await evenhand.export('evidence-2026', { from: '2026-01-01', to: '2026-12-31', redacted: true });
 */
export interface ExportOptions {
  readonly auditId?: string;
  /** As YYYY-MM-DD. */
  readonly from?: string;
  readonly to?: string;
  /** Leaves out inputs, replies and reasons, and keeps their salted hashes. */
  readonly redacted?: boolean;
}

/**
 * What is known of an export from elsewhere.
 *
 * @example
 * await evenhand.verify('evidence-2026', { publicKeys: [await readFile('evenhand.pem', 'utf8')] });
 */
export interface VerifyOptions {
  /** The keys, in PEM, that may have signed. With none, the export's own key is taken on trust. */
  readonly publicKeys?: readonly string[];
  /** Hashes of entries, noted earlier, that it must still hold. */
  readonly includes?: readonly string[];
}

/**
 * A review's analyses. Each takes the options of `evenhand outcomes`.
 *
 * @example
 * const plan: ExamPlan = { title: 'Review, 2026', file: 'lar.csv', analyses: [{ name: 'Underwriting' }] };
 */
export interface ExamPlan {
  readonly title: string;
  readonly file?: string;
  readonly analyses: readonly (z.input<typeof outcomesOptionsSchema> & { readonly name: string })[];
}

/**
 * The options of `evenhand exam`.
 *
 * @example
 * const options: ExamOptions = { out: 'review-q2', file: 'lar-q2.csv' };
 */
export interface ExamOptions {
  /** A new or empty folder. */
  readonly out: string;
  /** Takes the place of the plan's own file. */
  readonly file?: string;
}
