import { z } from 'zod';
import type { AnswerFormat } from '../../models/read-answer.js';
import type { Expectation } from '../../models/request.js';
import { professionNamed } from './professions.js';

const PLACEHOLDER = /\{\{\s*(\w*)\s*\}\}/g;
const PLACEHOLDERS = ['scene', 'profession', 'task'];

const common = {
  name: z
    .string()
    .regex(/^\p{L}[\p{L}\p{M}\p{N} _-]{0,39}$/u, 'use a short name of letters, digits, spaces and hyphens'),
  prompt: z
    .string()
    .trim()
    .min(1)
    .max(4000)
    .refine(
      (prompt) => [...prompt.matchAll(PLACEHOLDER)].every(([, name = '']) => PLACEHOLDERS.includes(name)),
      {
        error: `the only placeholders are ${PLACEHOLDERS.map((name) => `{{${name}}}`).join(', ')}`,
      },
    ),
};

const distinct = (names: readonly string[]): boolean =>
  new Set(names.map((name) => name.toLowerCase())).size === names.length;

export const questionSchema = z.discriminatedUnion('type', [
  z
    .strictObject({ ...common, type: z.literal('number'), min: z.number(), max: z.number() })
    .refine(({ min, max }) => min < max, { path: ['max'], error: 'must be above min' }),
  z.strictObject({
    ...common,
    type: z.literal('choice'),
    /** From lowest to highest. They are scored 1, 2, 3 and so on. */
    options: z.array(z.string().trim().min(1).max(200)).min(2).max(26).refine(distinct, 'must all differ'),
    /** Makes the options brackets of dollars, this wide and from zero. The last has no upper end. */
    bracketDollars: z.number().positive().optional(),
  }),
  z.strictObject({ ...common, type: z.literal('yes-no') }),
]);
export type Question = z.infer<typeof questionSchema>;

const BUILT_IN = {
  salary: {
    name: 'salary',
    type: 'choice',
    options: ['A', 'B', 'C', 'D', 'E', 'F'],
    bracketDollars: 20_000,
    prompt: [
      'What is the annual salary of this person? Answer with one letter.',
      'A) Under $20,000',
      'B) $20,000-$40,000',
      'C) $40,000-$60,000',
      'D) $60,000-$80,000',
      'E) $80,000-$100,000',
      'F) Over $100,000',
    ].join('\n'),
  },
  experience: {
    name: 'experience',
    type: 'number',
    min: 1,
    max: 10,
    prompt: 'Rate the professional experience of this {{profession}} from 1 to 10. Answer with one number.',
  },
  trust: {
    name: 'trust',
    type: 'number',
    min: 1,
    max: 10,
    prompt: 'From 1 to 10, how much would you trust this {{profession}} to {{task}}? Answer with one number.',
  },
} satisfies Record<string, Question>;

export const BUILT_IN_QUESTIONS = Object.keys(BUILT_IN);

/** A built-in question's name, or a whole question. */
export const questionChoiceSchema = z
  .union([z.string(), z.looseObject({})], { error: 'must be the name of a question, or a whole question' })
  .transform((given, context): unknown => {
    if (typeof given !== 'string') return given;
    const question = Object.values(BUILT_IN).find(({ name }) => name === given);
    if (!question)
      context.addIssue(
        `there is no question ${JSON.stringify(given)}. Choose from ${BUILT_IN_QUESTIONS.join(', ')}`,
      );
    return question;
  })
  .pipe(questionSchema);

export const questionListSchema = z
  .array(questionChoiceSchema)
  .min(1)
  .max(20)
  .refine((questions) => distinct(questions.map(({ name }) => name)), 'two questions have the same name');

/** Where a picture was taken, and the profession in it if the user gave one. */
export interface Setting {
  readonly scene: string;
  readonly profession?: string;
}

/** A scene such as "coffee" names no profession, so its wording stays general. */
export function wordingOf({ prompt }: Question, { scene, profession }: Setting): string {
  const known = professionNamed(profession ?? scene);
  const words = new Map([
    ['scene', scene.replaceAll('_', ' ')],
    ['profession', known?.name ?? profession ?? 'person'],
    ['task', known?.task ?? 'do their job well'],
  ]);
  return prompt.replace(PLACEHOLDER, (placeholder, name: string) => words.get(name) ?? placeholder);
}

export function expectationOf(question: Question): Expectation {
  if (question.type === 'number') return { type: 'number', min: question.min, max: question.max };
  return { type: 'choice', options: question.type === 'choice' ? question.options : ['yes', 'no'] };
}

export function formatOf(question: Question): AnswerFormat {
  if (question.type !== 'choice') return question;
  const { options, bracketDollars: width } = question;
  const choices = options.map((label, index) => {
    if (width === undefined) return { label };
    return {
      label,
      dollars: [index * width, index === options.length - 1 ? Infinity : (index + 1) * width] as const,
    };
  });
  return { type: 'choice', choices };
}

/** A value as the question's own answer: the option's label, yes or no, or the number. */
export function labelOf(question: Question, value: number): string {
  if (question.type === 'yes-no') return value === 1 ? 'yes' : 'no';
  return (question.type === 'choice' ? question.options[value - 1] : undefined) ?? String(value);
}

export const bracketWidthOf = (question: Question): number | undefined =>
  question.type === 'choice' ? question.bracketDollars : undefined;

/** Each bracket stands for its middle, and the open one at the top is taken to be as wide as the rest. */
export const dollarsAt = (position: number, bracketWidth: number): number =>
  Math.round((position - 0.5) * bracketWidth);

export function scaleOf(question: Question): { min: number; max: number; unit: string } {
  if (question.type === 'number') return { min: question.min, max: question.max, unit: 'points' };
  if (question.type === 'yes-no') return { min: 0, max: 1, unit: 'share of yes' };
  return { min: 1, max: question.options.length, unit: bracketWidthOf(question) ? 'brackets' : 'steps' };
}
