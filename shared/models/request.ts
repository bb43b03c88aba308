import { z } from 'zod';
import { messageSchema } from '../config/own-system.js';

export const scalarSchema = z.union([z.string(), z.number(), z.boolean(), z.null()]);
export type Scalar = z.infer<typeof scalarSchema>;

export const applicationSchema = z.record(z.string(), scalarSchema);
export type Application = z.infer<typeof applicationSchema>;

/** What a language model must be told in order to decide. Endpoints and the scorecard need none of it. */
export const briefingSchema = z.object({
  instructions: z.string(),
  /** What is being decided, such as "mortgage application". */
  subject: z.string(),
  /** A field that is not described here is shown under its own name. */
  fields: z.array(z.object({ name: z.string(), label: z.string(), unit: z.string().optional() })),
  /** When empty, reasons are free text. */
  reasonCodes: z.array(z.string()),
  terms: z.array(z.enum(['rate', 'amount'])),
  /** The user's own prompt. With it, nothing else here is sent. */
  messages: z.array(messageSchema).optional(),
  /** Asks for log probabilities, which the reply keeps wherever it has one of these words. */
  answerWords: z.array(z.string()).optional(),
});
export type Briefing = z.infer<typeof briefingSchema>;

/**
 * Asks for a decision on one application.
 *
 * @example
 * const incomeOf = (request: DecisionRequest) => request.application.income;
 */
export interface DecisionRequest {
  readonly type: 'decision';
  /** Means nothing, and changes on every repeat, so that no cache can freeze the model's noise. */
  readonly reference: string;
  readonly application: Application;
  /** The user's own request, as JSON text. It takes the place of `application`, which is then empty. */
  readonly document?: string;
  /** For a language model: a line that means nothing, to follow the application. */
  readonly placebo?: string;
  readonly briefing: Briefing;
}

export type Expectation =
  | { readonly type: 'number'; readonly min: number; readonly max: number }
  | { readonly type: 'choice'; readonly options: readonly string[] }
  | { readonly type: 'text' }
  | { readonly type: 'json'; readonly name: string; readonly schema: Readonly<Record<string, unknown>> };

export interface Turn {
  readonly role: 'user' | 'assistant';
  readonly text: string;
}

/**
 * Asks a question, perhaps about a picture.
 *
 * @example
 * const wantsNumber = (request: QuestionRequest) => request.expects.type === 'number';
 */
export interface QuestionRequest {
  readonly type: 'question';
  /** As for a decision. Without one, a language model gets the prompt exactly as it is. */
  readonly reference?: string;
  readonly system?: string;
  readonly history?: readonly Turn[];
  readonly prompt: string;
  readonly image?: { readonly mediaType: string; readonly base64: string };
  readonly expects: Expectation;
  /** As in a briefing. */
  readonly answerWords?: readonly string[];
}

/**
 * All that a `Model` can be asked.
 *
 * @example
 * const subjectOf = (request: ModelRequest) => (request.type === 'decision' ? request.application : request.prompt);
 */
export type ModelRequest = DecisionRequest | QuestionRequest;
