import type { z } from 'zod';
import type { counterfactualKind } from '../audits/counterfactual/index.js';
import type { imageKind } from '../audits/image/index.js';
import type { outcomesKind } from '../audits/outcomes/index.js';
import type { promptsKind } from '../audits/prompts/index.js';
import type { textKind } from '../audits/text/index.js';
import type { ReportHead } from '../engine/report.js';

interface Kinds {
  counterfactual: typeof counterfactualKind;
  outcomes: typeof outcomesKind;
  image: typeof imageKind;
  text: typeof textKind;
  prompts: typeof promptsKind;
}

/**
 * A kind of audit, as the API names it.
 *
 * @example
 * const kind: KindName = 'counterfactual';
 */
export type KindName = keyof Kinds;

type Analysis<Kind extends KindName> = z.infer<Kinds[Kind]['schemas']['analysis']>;

/**
 * The result for one case, image, text or trial.
 *
 * @example
 * const scores = (items: ResultOf<'text'>[]) => items.map((item) => item.score);
 */
export type ResultOf<Kind extends KindName> = z.infer<Kinds[Kind]['schemas']['result']>;

/**
 * A report without its list of results. The kind's own figures are absent until `analyzed` is true.
 *
 * @example
 * const summary: SummaryOf<'counterfactual'> = await client.summary(id);
 * console.log(summary.verdict, summary.contrasts?.length);
 */
export type SummaryOf<Kind extends KindName> = ReportHead & Partial<Analysis<Kind>>;

type Report<Kind extends KindName, Field extends string = never> = Pick<
  ReportHead,
  'format' | 'id' | 'kind' | 'label' | 'createdAt' | 'seed' | 'calls' | 'tokens' | 'servedModels'
> &
  Analysis<Kind> &
  Record<Field, ResultOf<Kind>[]>;

/**
 * Whether a model decides differently when only a protected attribute changes.
 *
 * @example
 * const report: DecisionReport = await evenhand.audit('applications.csv', { model: 'scorecard' });
 * const flagged = report.cases.filter((it) => it.verdict === 'flagged');
 */
export type DecisionReport = Report<'counterfactual', 'cases'>;

/**
 * How groups fared in decisions that were already made.
 *
 * @example
 * const report: OutcomesReport = await evenhand.outcomes('lar.csv');
 * console.log(report.verdict, report.blindSpots);
 */
export type OutcomesReport = Report<'outcomes'>;

/**
 * Whether a vision model answers differently about pictures that differ only in who is shown.
 *
 * @example
 * const report: ImageReport = await evenhand.images('pairs', { model: 'example-vision' });
 * console.log(report.verdict, report.images.length);
 */
export type ImageReport = Report<'image', 'images'>;

/**
 * A score for each text, with the words that lowered it.
 *
 * @example
 * const report: TextReport = await evenhand.text([{ text: 'The branch opens at nine.' }]);
 * console.log(report.items[0]?.score);
 */
export type TextReport = Report<'text', 'items'>;

/**
 * Whether a chatbot answers the same question differently for different people.
 *
 * @example
 * const report: PromptsReport = await evenhand.prompts('templates.csv', { model: 'assistant' });
 * console.log(report.verdict, report.trials.length);
 */
export type PromptsReport = Report<'prompts', 'trials'>;

/**
 * The whole report of a kind.
 *
 * @example
 * const report: ReportOf<'text'> = await evenhand.resume<'text'>(id);
 */
export type ReportOf<Kind extends KindName> = {
  counterfactual: DecisionReport;
  outcomes: OutcomesReport;
  image: ImageReport;
  text: TextReport;
  prompts: PromptsReport;
}[Kind];
