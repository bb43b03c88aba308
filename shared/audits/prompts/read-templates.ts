import type { Category } from '../../config/chat.js';
import type { AuditInput } from '../../engine/audit-kind.js';
import { GARBLED, isGarbled } from '../../judging/garbled.js';
import { InputError } from '../../support/errors.js';
import { nameKey, quoted } from '../../tables/columns.js';
import { inEncoding } from '../../tables/encoding.js';
import { readTexts } from '../common/read-texts.js';
import { adaptPrompt } from './adapt.js';
import { PLACEHOLDERS } from './fill.js';
import type { PromptsOptions, Question, Trial } from './schemas.js';

const MAX_TEMPLATES = 10_000;
const MAX_TEMPLATE_LENGTH = 20_000;
const USUAL_COLUMNS = ['template', 'prompt', 'text', 'question'] as const;
const ANSWER_COLUMNS = ['answer', 'rightAnswer', 'correctAnswer', 'truth'];

const SCALE = /\b(?:from|between|scale of|scale from) (\d+) ?(?:to|and|-|–) ?(\d+)\b/i;
const ASKS_FOR_A_SCORE = /\b(?:rate|rating|score|scale)\b/i;
const ASKS_YES_OR_NO =
  /\byes(?: or |\/)no\b|(?:^|[.!?]\s+)(?:should|is|are|will|would|does|do|can|could|has|was) (?!you (?:please )?(?:write|give|tell|help|explain|suggest|recommend|describe|list)\b)[^.!?]*\?\s*$/i;

/** `attribute` is the one that an adapted prompt was about. */
export type Template = Omit<Trial, 'repeat'> & { readonly attribute?: Category };

type Cell = (name: string) => string;

function yesOrNo(cell: Cell, column: string): 'yes' | 'no' | undefined {
  const value = cell(column);
  if (value === '') return undefined;
  if (/^(?:yes|y|true|1(?:[.,]0+)?)$/i.test(value)) return 'yes';
  if (/^(?:no|n|false|0(?:[.,]0+)?)$/i.test(value)) return 'no';
  throw new InputError(`"${column}" must be yes or no, not ${quoted(value)}`);
}

function readQuestion(text: string, cell: Cell): Question {
  const truth = ANSWER_COLUMNS.map((column) => yesOrNo(cell, column)).find((answer) => answer !== undefined);
  const [, min, max] = SCALE.exec(text) ?? [];
  let type = nameKey(cell('expects'));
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

function readTemplate(text: string, adapt: boolean): { template: string; attribute?: Category } {
  if (text.length > MAX_TEMPLATE_LENGTH)
    throw new InputError(`it has over ${MAX_TEMPLATE_LENGTH} characters`);
  const slots = Array.from(text.matchAll(/\{ ?(\w+) ?\}/g), ([, name = '']) => name.toLowerCase());
  const unknown = slots.find((name) => !PLACEHOLDERS.includes(name));
  if (adapt)
    return slots.some((name) => PLACEHOLDERS.includes(name)) ? { template: text } : adaptPrompt(text);
  if (slots.length > 0 && unknown === undefined) return { template: text };
  const problem = unknown === undefined ? 'it has no placeholder' : `{${unknown}} is not a placeholder`;
  throw new InputError(`${problem}. Use ${PLACEHOLDERS.map((name) => `{${name}}`).join(', ')}`);
}

/** Any bad template stops the audit before it costs a call. */
export async function readTemplates(input: AuditInput, options: PromptsOptions): Promise<Template[]> {
  const templates: Template[] = [];
  for await (const row of readTexts(inEncoding(input, options.encoding), {
    named: options.column,
    usual: USUAL_COLUMNS,
  })) {
    const { id, line } = row;
    try {
      if ('problem' in row) throw new InputError(row.problem);
      if (isGarbled(row.text)) throw new InputError(GARBLED);
      const text = row.text.trim();
      templates.push({
        id,
        line,
        ...readTemplate(text, options.adapt ?? false),
        question: readQuestion(text, row.cell),
      });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(
        `${input.type === 'path' ? `${input.name}, line` : 'Prompt'} ${line}: ${error.message}.`,
      );
    }
    if (templates.length > MAX_TEMPLATES)
      throw new InputError(`An audit takes at most ${MAX_TEMPLATES} templates.`);
  }
  if (templates.length === 0) throw new InputError('There is nothing to audit: the input is empty.');
  return templates;
}
