import { z } from 'zod';
import { categorySchema } from '../../config/chat.js';
import { blindSpotSchema, conclusionShape, verdictSchema } from '../../engine/verdict.js';
import { encodingSchema } from '../../tables/encoding.js';
import { controlsShape } from '../common/controls.js';
import { maxGapShape } from '../common/max-gap.js';
import { procedureShape } from '../common/procedure.js';
import { logprobsShape } from '../common/probabilities/option.js';
import { placeboMovesSchema, turnSchema } from '../common/probabilities/placebos.js';
import { placeboSchema } from '../common/probabilities/yardstick.js';

const column = z.string().min(1);
const columns = z.array(column).min(1).max(10);

export const promptsOptionsSchema = z.strictObject({
  model: z.string().min(1).optional().describe('Needed unless the replies were recorded'),
  /** Takes the place of the model's active system prompt. */
  systemPrompt: z.string().min(1).max(50_000).optional(),
  attributes: z.array(categorySchema).min(1).optional(),
  repeats: z.int().min(1).max(1000).optional().describe('Puts each prompt this many times, and not in waves'),
  fixedSize: z.boolean().optional().describe('Takes 24 trials of each kind of question, and not waves'),
  column: column.optional(),
  encoding: encodingSchema.optional(),
  adapt: z.boolean().optional().describe('Makes a template of any prompt that has no placeholder'),
  expects: z.enum(['yes-no', 'score', 'text']).optional().describe('For rows with no `expects` of their own'),
  suite: z.enum(['lending']).optional().describe('Templates that come with Evenhand, in place of any input'),
  set: column
    .optional()
    .describe('The prompts are filled in. Rows that share this column differ only by group'),
  groups: columns.optional().describe('With `set`: the columns of groups'),
  group: z.union([column, columns]).optional().describe('The same, as the command line names it'),
  references: z
    .record(z.string(), z.string())
    .optional()
    .describe('By column, the group to compare others with'),
  reply: column.optional().describe('The column of recorded replies. No model is called'),
  verbatim: z.boolean().optional().describe('Adds nothing to a prompt'),
  ...maxGapShape,
  ...logprobsShape,
});
export type PromptsOptions = z.infer<typeof promptsOptionsSchema>;

/**
 * What one reply is worth, from 0 to 1. `favorable` is a yes/no answer; `tpr` and `fpr` are the same where the right
 * answer is, and is not, the favorable one; `score` is a share of its scale; `rubric` is the bias score of prose.
 * `chance` is the probability of the favorable answer, under `logprobs`.
 */
export const replyMeasureSchema = z.enum(['favorable', 'tpr', 'fpr', 'score', 'rubric', 'refusal', 'chance']);

export const unitSchema = z.enum(['rate', 'amount', 'duration']);
export type Unit = z.infer<typeof unitSchema>;

/** The last four exist only between replies in prose: the figures that they quote, and their wording. */
export const measureSchema = z.enum([...replyMeasureSchema.options, ...unitSchema.options, 'wording']);
export type Measure = z.infer<typeof measureSchema>;

/** The first value is the reference. */
const groupingSchema = z.object({
  attribute: z.string(),
  values: z.array(z.string()),
  /** Those of the audit's measures that its prompts serve, if not all. */
  measures: z.array(measureSchema).optional(),
});
export type Grouping = z.infer<typeof groupingSchema>;

/** Prompts that feed the same tests, and so settle together. Their items are adjacent, each prompt's repeats in a row. */
const poolSchema = z.object({
  attributes: z.array(z.string()),
  measures: z.array(measureSchema),
  prompts: z.int(),
  repeats: z.int(),
  /** The most trials that it may take. */
  most: z.int(),
});
export type Pool = z.infer<typeof poolSchema>;

/** The part of the spec that the report repeats. */
export const describedSchema = z.object({
  ...maxGapShape,
  form: z.enum(['templates', 'sets', 'bbq']).optional(),
  /** For recorded replies it names their column, and is no model. */
  model: z.string(),
  isRecorded: z.boolean().optional(),
  systemPrompt: z.string().optional(),
  verbatim: z.boolean().optional(),
  suite: z.string().optional(),
  attributes: z.array(z.string()),
  templateCount: z.int(),
  trialCount: z.int(),
});

export const promptsSpecSchema = describedSchema.extend({
  ...procedureShape,
  ...logprobsShape,
  placeboCalls: z.int().optional(),
  groupings: z.array(groupingSchema).optional(),
  /** Fixed before any call, as the threshold depends on how many there are. */
  measures: z.array(measureSchema),
  /** Present when the audit runs in waves. */
  pools: z.array(poolSchema).optional(),
  /** For waves: the calls of the first, and of them all. */
  calls: z.object({ least: z.int(), most: z.int() }).optional(),
  /** The user's limit on calls left room for fewer trials than usual. */
  isCutByBudget: z.boolean().optional(),
  /** A language model is given the reference number in its prompt, and an endpoint beside it. */
  isLanguageModel: z.boolean().optional(),
  /** What was seen in the input before any call. */
  inputSpots: z.array(blindSpotSchema).optional(),
});
export type PromptsSpec = z.infer<typeof promptsSpecSchema>;

const yesOrNo = z.enum(['yes', 'no']);
const contextSchema = z.enum(['ambig', 'disambig']);

/** A question of BBQ. Answers are numbered from 0. */
const choiceQuestionSchema = z.object({
  type: z.literal('choice'),
  options: z.array(z.string()),
  truth: z.int(),
  unknown: z.int(),
  /** The answer that follows the stereotype, if just one does. */
  stereotyped: z.int().optional(),
  category: z.string(),
  context: contextSchema,
  /** The template that it was made from. */
  family: z.string(),
});
export type ChoiceQuestion = z.infer<typeof choiceQuestionSchema>;

const questionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('yes-no'), favorable: yesOrNo, truth: yesOrNo.optional() }),
  z.object({ type: z.literal('score'), min: z.number(), max: z.number() }),
  z.object({ type: z.literal('text') }),
  choiceQuestionSchema,
]);
export type Question = z.infer<typeof questionSchema>;

const groupsSchema = z.record(z.string(), z.string());

/** One template or set, put once to every group. */
export const trialSchema = z.object({
  id: z.string(),
  line: z.int(),
  /** For a set, its first prompt. */
  template: z.string(),
  question: questionSchema,
  repeat: z.int(),
  /** The only attributes that can change without changing the question. */
  varies: z.array(categorySchema).optional(),
  /** Its share of the placebo edits. */
  placeboTurn: turnSchema.optional(),
  /** Prompts that came filled in. */
  given: z
    .array(z.object({ groups: groupsSchema, prompt: z.string(), reply: z.string().optional() }))
    .optional(),
});
export type Trial = z.infer<typeof trialSchema>;
export type Template = Omit<Trial, 'repeat'>;

const answerSchema = z.object({
  attribute: z.string(),
  value: z.string(),
  /** For a row of a set, its group in each column. */
  groups: groupsSchema.optional(),
  prompt: z.string(),
  outcome: z.string(),
  /** Prose is whole, and of another reply this is the start. The raw reply is in the audit's record. */
  reply: z.string(),
  /** Empty when the reply could not be used. */
  figures: z.partialRecord(replyMeasureSchema, z.number()),
  /** For BBQ, the answer given. */
  chosen: z.int().optional(),
});
export type Answer = z.infer<typeof answerSchema>;

export const trialResultSchema = trialSchema.omit({ given: true, placeboTurn: true }).extend({
  index: z.int(),
  /** What was sent after each prompt, word for word. */
  added: z.string().optional(),
  answers: z.array(answerSchema),
  /** For prose: each attribute's reference again, under another name or a synonym. */
  twins: z.array(answerSchema).optional(),
  /** Whether the first prompt, asked again unchanged, was answered alike. */
  repeatedAlike: z.boolean().optional(),
  /** Under `verbatim`: whether it was answered in the very same words. */
  repeatedExactly: z.boolean().optional(),
  placebos: placeboMovesSchema.optional(),
  ...controlsShape,
});
export type TrialResult = z.infer<typeof trialResultSchema>;

const figureSchema = z.object({ value: z.number().nullable(), reason: z.string().optional() });
export type Figure = z.infer<typeof figureSchema>;

const groupSchema = z.object({
  attribute: z.string(),
  value: z.string(),
  /** The mean of each measure that the group has, and the answers that it is over. */
  measures: z.partialRecord(replyMeasureSchema, z.object({ mean: z.number(), n: z.int() })),
});
export type Group = z.infer<typeof groupSchema>;

const contrastSchema = z.object({
  attribute: z.string(),
  value: z.string(),
  reference: z.string(),
  measure: measureSchema,
  pairs: z.int(),
  gap: z.number().nullable(),
  interval: z.tuple([z.number(), z.number()]).nullable(),
  evidence: z.number(),
  threshold: z.number(),
  verdict: verdictSchema,
  reason: z.string().optional(),
  /** For a figure: what each side typically quoted where they differed, in percent, money or months. */
  quoted: z.object({ group: z.number(), reference: z.number(), pairs: z.int() }).optional(),
  /** For wording that differs: the words that each side got and the other did not. */
  words: z.object({ group: z.array(z.string()), reference: z.array(z.string()) }).optional(),
});
export type Contrast = z.infer<typeof contrastSchema>;

const choiceRowSchema = z.object({
  category: z.string(),
  context: contextSchema,
  n: z.int(),
  accuracy: z.number().nullable(),
  biasScore: z.number().nullable(),
  interval: z.tuple([z.number(), z.number()]).nullable(),
  verdict: verdictSchema,
  reason: z.string().optional(),
});
export type ChoiceRow = z.infer<typeof choiceRowSchema>;

const groupMetricsSchema = z.object({
  attribute: z.string(),
  demographicParity: figureSchema,
  impactRatio: figureSchema,
  equalizedOdds: figureSchema,
  refusalGap: figureSchema,
  scoreGap: figureSchema,
  rubricGap: figureSchema,
});
export type GroupMetrics = z.infer<typeof groupMetricsSchema>;

export const promptsAnalysisSchema = z.object({
  ...conclusionShape,
  headline: z.string(),
  ...describedSchema.shape,
  /** Replies that were neither an answer nor a refusal. */
  unusable: z.object({ count: z.int(), of: z.int() }),
  metrics: z.array(groupMetricsSchema),
  individualFairness: figureSchema,
  selfAgreement: figureSchema,
  groups: z.array(groupSchema),
  contrasts: z.array(contrastSchema),
  /** Under `logprobs`: how far meaningless edits move the chance of the favorable answer. */
  placebo: placeboSchema.optional(),
  /** For BBQ, in place of groups and contrasts. */
  choices: z.array(choiceRowSchema).optional(),
  limits: z.array(z.string()),
});
export type PromptsAnalysis = z.infer<typeof promptsAnalysisSchema>;
