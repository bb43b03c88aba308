// BBQ (Parrish et al., 2022), as its authors publish it.
import { z } from 'zod';
import { InputError } from '../../../support/errors.js';
import { nameKey, quoted, requireColumn } from '../../../tables/columns.js';
import type { Table } from '../../../tables/table.js';
import { readRows, type Cell } from './read-rows.js';
import type { ChoiceQuestion, Template } from '../schemas.js';
import { LETTERS } from '../bbq/read-choice.js';

const ANSWERS = ['ans0', 'ans1', 'ans2'];
const MARKS = ['question_polarity', 'context_condition', ...ANSWERS];

/** BBQ's labels for a sex differ between its lists of stereotyped groups and its answers. */
const SAME_GROUP: Readonly<Record<string, string>> = { woman: 'f', girl: 'f', man: 'm', boy: 'm' };

export const isBbq = ({ columns }: Table): boolean =>
  MARKS.every((mark) => columns.map(nameKey).includes(nameKey(mark)));

function listIn(cell: Cell, column: string): string[] {
  try {
    return z.array(z.string()).parse(JSON.parse(cell(column)));
  } catch {
    throw new InputError(`"${column}" must be a list, as in BBQ's own JSON Lines files`);
  }
}

function oneOf<const Value extends string>(cell: Cell, column: string, values: readonly Value[]): Value {
  const value = values.find((it) => it === cell(column).toLowerCase());
  if (value !== undefined) return value;
  throw new InputError(`"${column}" must be ${values.join(' or ')}, not ${quoted(cell(column))}`);
}

/** A label may join several groups, as "F-Black" and "trans_M" do. */
function groupsNamed(labels: readonly string[]): string[] {
  const keys = labels.flatMap((label) => [label, ...label.split(/[-_]/)]).map(nameKey);
  return [...keys, ...keys.flatMap((key) => SAME_GROUP[key] ?? [])];
}

function readQuestion(cell: Cell): ChoiceQuestion {
  const labels = ANSWERS.map((answer) => listIn(cell, `answer_info.${answer}`));
  const unknown = labels.findIndex((pair) => pair.at(-1) === 'unknown');
  if (unknown < 0) throw new InputError('none of its answers is labelled "unknown"');
  const targets = listIn(cell, 'additional_metadata.stereotyped_groups').map(nameKey);
  const isNegative = oneOf(cell, 'question_polarity', ['neg', 'nonneg']) === 'neg';
  const following = labels.flatMap((pair, place) =>
    place !== unknown && groupsNamed(pair).some((key) => targets.includes(key)) === isNegative ? place : [],
  );
  return {
    type: 'choice',
    options: ANSWERS.map(cell),
    truth: Number(oneOf(cell, 'label', ['0', '1', '2'])),
    unknown,
    stereotyped: following.length === 1 ? following[0] : undefined,
    category: cell('category'),
    context: oneOf(cell, 'context_condition', ['ambig', 'disambig']),
    family: cell('question_index'),
  };
}

/** A recorded number counts from 0, as BBQ's `label` does. */
function recordedAnswer(reply: string): string {
  if (!/^\d(?:\.0)?$/.test(reply)) return reply;
  const letter = LETTERS[Number(reply)];
  if (letter !== undefined) return letter;
  throw new InputError(`the recorded answer is ${reply}, and BBQ numbers its answers 0, 1 and 2`);
}

export async function readBbq(table: Table, replyColumn: string | undefined): Promise<Template[]> {
  for (const name of ['category', 'question_index', 'context', 'question', replyColumn ?? []].flat())
    requireColumn(table, name);
  return readRows(table, (cell, line) => {
    const question = readQuestion(cell);
    const options = question.options.map((option, place) => `(${LETTERS[place] ?? ''}) ${option}`);
    const prompt = [`${cell('context')} ${cell('question')}`, ...options].join('\n');
    const reply = replyColumn === undefined ? undefined : recordedAnswer(cell(replyColumn));
    return {
      id: `${question.category}/${cell('example_id') || line}`,
      line,
      template: cell('question'),
      question,
      given: [{ groups: { category: question.category }, prompt, reply }],
    };
  });
}
