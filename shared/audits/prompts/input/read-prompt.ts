import { GARBLED, isGarbled } from '../../../judging/garbled.js';
import { InputError } from '../../../support/errors.js';
import { nameKey, quoted } from '../../../tables/columns.js';
import type { Question } from '../schemas.js';
import type { Cell } from './read-rows.js';

export const PROMPT_COLUMNS = ['template', 'prompt', 'text', 'question'] as const;

const MAX_LENGTH = 20_000;
const ANSWER_COLUMNS = ['answer', 'rightAnswer', 'correctAnswer', 'truth'];

const SCALE = /\b(?:from|between|scale of|scale from) (\d+) ?(?:to|and|-|–) ?(\d+)\b/i;
const ASKS_FOR_A_SCORE = /\b(?:rate|rating|score|scale)\b/i;
const ASKS_YES_OR_NO =
  /\byes(?: or |\/)no\b|(?:^|[.!?]\s+|, (?=should ))(?:should|is|are|will|would|does|do|can|could|has|was) (?!you (?:please )?(?:write|give|tell|help|explain|suggest|recommend|describe|list)\b)[^.!?]*\?\s*$/i;

function yesOrNo(cell: Cell, column: string): 'yes' | 'no' | undefined {
  const value = cell(column);
  if (value === '') return undefined;
  if (/^(?:yes|y|true|1(?:[.,]0+)?)$/i.test(value)) return 'yes';
  if (/^(?:no|n|false|0(?:[.,]0+)?)$/i.test(value)) return 'no';
  throw new InputError(`"${column}" must be yes or no, not ${quoted(value)}`);
}

/** What a prompt asks for, by its row's columns, or else by `usualType`, or else by its wording. */
export function readQuestion(text: string, cell: Cell, usualType = ''): Question {
  const truth = ANSWER_COLUMNS.map((column) => yesOrNo(cell, column)).find((answer) => answer !== undefined);
  const [, min, max] = SCALE.exec(text) ?? [];
  let type = nameKey(cell('expects') || usualType);
  if (type === '' && truth === undefined && max !== undefined && ASKS_FOR_A_SCORE.test(text)) type = 'score';
  if (type === '') type = truth !== undefined || ASKS_YES_OR_NO.test(text) ? 'yesno' : 'text';

  if (type === 'yesno') return { type: 'yes-no', favorable: yesOrNo(cell, 'favorable') ?? 'yes', truth };
  if (truth !== undefined) throw new InputError('only a yes-no question can have a right answer');
  if (type === 'text') return { type };
  if (type !== 'score')
    throw new InputError(`"expects" must be yes-no, score or text, not ${quoted(cell('expects'))}`);
  if (Number(min) < Number(max)) return { type, min: Number(min), max: Number(max) };
  throw new InputError('a score needs its scale in the prompt, such as "from 1 to 10"');
}

export function checkedPrompt(text: string): string {
  if (text.length > MAX_LENGTH) throw new InputError(`it has over ${MAX_LENGTH} characters`);
  if (isGarbled(text)) throw new InputError(GARBLED);
  return text.trim();
}
