import { basename } from 'node:path';
import type { z } from 'zod';
import type { counterfactualKind, optionsSchema } from '../audits/counterfactual/index.js';
import type { imageKind, imageOptionsSchema } from '../audits/image/index.js';
import type { outcomesKind, outcomesOptionsSchema } from '../audits/outcomes/index.js';
import type { promptsKind, promptsOptionsSchema } from '../audits/prompts/index.js';
import type { textKind, textOptionsSchema } from '../audits/text/index.js';
import { loadConfig } from '../config/load.js';
import { configSchema, type ConfigDefinition } from '../config/schema.js';
import type { AuditKind } from '../engine/audit-kind.js';
import type { AuditLimits } from '../engine/audit.js';
import type { ReportHead } from '../engine/report.js';
import { renderReport, type ReportFormat } from '../reports/render.js';
import { InputError, UnavailableError } from '../support/errors.js';
import { collect } from '../support/iterate.js';
import { parseInput } from '../support/parse-input.js';
import { LocalService } from './local-service.js';

type Report<Kind extends AuditKind, Field extends string = never> = Pick<
  ReportHead,
  'format' | 'id' | 'kind' | 'label' | 'createdAt' | 'seed' | 'calls' | 'tokens' | 'servedModels'
> &
  z.infer<Kind['schemas']['analysis']> &
  Record<Field, z.infer<Kind['schemas']['result']>[]>;

export type DecisionReport = Report<typeof counterfactualKind, 'cases'>;
export type OutcomesReport = Report<typeof outcomesKind>;
export type ImageReport = Report<typeof imageKind, 'images'>;
export type TextReport = Report<typeof textKind, 'items'>;
export type PromptsReport = Report<typeof promptsKind, 'trials'>;

/** A file's or a folder's path, or the rows themselves. */
export type Input = string | readonly unknown[];

export interface RunOptions extends AuditLimits {
  readonly seed?: string;
}

export interface EvenhandOptions {
  /** The data folder. By default `EVENHAND_HOME`, or else `.evenhand`. */
  readonly home?: string;
  /** The configuration, or its file. By default `evenhand.config.yaml`, if there is one. */
  readonly config?: ConfigDefinition | string;
}

/** Runs audits in this process, and keeps them in the same data folder as the command line. */
export class Evenhand {
  private constructor(private readonly service: LocalService) {}

  static async open({ home, config }: EvenhandOptions = {}): Promise<Evenhand> {
    const { env } = process;
    const settings =
      typeof config === 'object' ? parseInput(configSchema, config, 'config') : await loadConfig(config);
    return new Evenhand(
      new LocalService({
        home: home ?? env.EVENHAND_HOME ?? '.evenhand',
        env,
        config: settings,
        runsAnyCode: true,
      }),
    );
  }

  audit(input: Input, options: z.input<typeof optionsSchema> & RunOptions): Promise<DecisionReport> {
    return this.run('counterfactual', input, options);
  }

  outcomes(input: Input, options: z.input<typeof outcomesOptionsSchema> = {}): Promise<OutcomesReport> {
    return this.run('outcomes', input, options);
  }

  images(folder: string, options: z.input<typeof imageOptionsSchema> & RunOptions): Promise<ImageReport> {
    return this.run('image', folder, options);
  }

  text(input: Input, options: z.input<typeof textOptionsSchema> & RunOptions = {}): Promise<TextReport> {
    return this.run('text', input, options);
  }

  prompts(input: Input, options: z.input<typeof promptsOptionsSchema> & RunOptions): Promise<PromptsReport> {
    return this.run('prompts', input, options);
  }

  async render(auditId: string, format: ReportFormat): Promise<string> {
    return (await collect(renderReport(await this.service.report(auditId), format))).join('');
  }

  close(): Promise<void> {
    return this.service.close();
  }

  /** An audit that cannot finish is thrown, so that a partial report is never mistaken for a whole one. */
  private async run<Whole>(kind: string, input: Input, given: object & RunOptions): Promise<Whole> {
    const { seed, maxCalls, concurrency, ...options } = given;
    const { id } = await this.service.engine.submit({
      kind,
      options,
      seed,
      limits: { maxCalls, concurrency },
      owner: 'local:library',
      input:
        typeof input === 'string'
          ? { type: 'path', path: input, name: basename(input) }
          : { type: 'rows', rows: input },
    });
    const { status, error, pauseReason = '' } = await this.service.finish(id);
    if (error?.cause === 'input') throw new InputError(error.message);
    if (error || status !== 'done')
      throw new UnavailableError(
        `Audit ${id} is ${error ? 'failed' : status}. ${error?.message ?? pauseReason}`,
      );
    return JSON.parse(await this.render(id, 'json')) as Whole;
  }
}
