import { blocking, caveat, MOST_MISSING, type BlindSpot } from '../../../engine/verdict.js';
import { InputError } from '../../../support/errors.js';
import { required } from '../../../support/iterate.js';
import { counted, whole } from '../../../support/wording.js';
import { findColumn, listed, nameKey, quoted, requireColumn } from '../../../tables/columns.js';
import type { Table } from '../../../tables/table.js';
import { IDENTITIES, SYNONYMS } from '../identities.js';
import { matchedRows } from '../pairs.js';
import type { Grouping, PromptsOptions, Template } from '../schemas.js';
import type { Input } from './input.js';
import { checkedPrompt, PROMPT_COLUMNS, readQuestion } from './read-prompt.js';
import { readRows, type Cell } from './read-rows.js';

const MAX_SET_SIZE = 1000;
const MAX_GROUPS = 50;

const USUAL_REFERENCES = [
  ...Object.values(IDENTITIES).flatMap(([first]) => [first?.value ?? [], first?.adjective ?? []].flat()),
  ...Object.values(SYNONYMS).map(({ adjective }) => adjective),
  ...['m', 'men'],
].map(nameKey);

type Given = NonNullable<Template['given']>[number];

export const groupColumnsIn = ({ groups = [], group = [] }: PromptsOptions): string[] =>
  [groups, group].flat();

function promptColumn(table: Table, named: string | undefined): string {
  const found =
    named ??
    ['filled_template', 'prompt', ...PROMPT_COLUMNS].find((name) => findColumn(table, name) !== undefined);
  if (found !== undefined) return found;
  throw new InputError(
    `${table.name} has no "prompt" column. It has ${listed(table.columns)}. Name one with --column.`,
  );
}

function filled(cell: Cell, column: string): string {
  if (cell(column) === '') throw new InputError(`${quoted(column)} is empty`);
  return cell(column);
}

/** One column's groups. Spellings that differ only in case, in a last full stop, or as 20 does from 20.0, are one group. */
class GroupColumn {
  private readonly spellings = new Map<string, string>();

  constructor(readonly name: string) {}

  read(text: string): string {
    const key = GroupColumn.keyOf(text);
    if (!this.spellings.has(key)) this.spellings.set(key, text);
    if (this.spellings.size > MAX_GROUPS)
      throw new InputError(`${quoted(this.name)} has over ${MAX_GROUPS} groups`);
    return this.spellings.get(key) ?? text;
  }

  grouping(chosen: string | undefined): Grouping {
    const values = [...this.spellings.values()];
    if (values.length < 2)
      throw new InputError(`${quoted(this.name)} has only one group, so there is nothing to compare.`);
    const reference =
      chosen === undefined
        ? (values.find((value) => USUAL_REFERENCES.includes(nameKey(value))) ?? values[0])
        : this.spellings.get(GroupColumn.keyOf(chosen));
    if (reference === undefined)
      throw new InputError(
        `${quoted(this.name)} has no group ${quoted(chosen ?? '')}. It has ${listed(values)}.`,
      );
    return { attribute: this.name, values: [reference, ...values.filter((value) => value !== reference)] };
  }

  private static keyOf(text: string): string {
    return text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/(?<=^\d+)[.,]0+$|\.$/, '');
  }
}

/** A row that repeats another would be answered from a cache, and counted twice. */
function distinctRows(id: string, rows: readonly Given[]): Given[] {
  const byPrompt = new Map(rows.map((row) => [row.prompt, row]));
  const same = rows.find(
    (row) => JSON.stringify(byPrompt.get(row.prompt)?.groups) !== JSON.stringify(row.groups),
  );
  if (!same) return [...byPrompt.values()];
  throw new InputError(
    `In set ${quoted(id)}, two groups have the same prompt, so the model could not tell them apart: ${quoted(same.prompt)}. Name the column of filled-in prompts with --column.`,
  );
}

function unpairedRows(
  templates: readonly Template[],
  { attribute, values: [reference] }: Grouping,
): BlindSpot[] {
  let [unpaired, all] = [0, 0];
  for (const rows of templates.flatMap(({ given = [] }) =>
    matchedRows(attribute, given, ({ groups }) => groups),
  )) {
    const sizes = new Map<string | undefined, number>();
    for (const { groups } of rows) sizes.set(groups[attribute], (sizes.get(groups[attribute]) ?? 0) + 1);
    for (const [value, size] of sizes) {
      all += value === reference ? 0 : size;
      unpaired += Math.max(0, size - (sizes.get(reference) ?? 0));
    }
  }
  const text = `${whole(unpaired)} of ${counted(all, 'row')} had no partner that differs only in being ${quoted(reference ?? '')} in ${quoted(attribute)}, and were not compared. Check --set, and give each set a row for every group.`;
  return unpaired === 0 ? [] : [(unpaired / all > MOST_MISSING ? blocking : caveat)(text)];
}

/** Prompts that are already filled in, with or without their replies. */
export async function readSets(table: Table, options: PromptsOptions & { set: string }): Promise<Input> {
  const spelled = (name: string): string => required(table.columns[requireColumn(table, name)], 'A column');
  const [setColumn, column] = [spelled(options.set), spelled(promptColumn(table, options.column))];
  const replyColumn = options.reply === undefined ? undefined : spelled(options.reply);
  const groupColumns = [...new Set(groupColumnsIn(options).map(spelled))].map(
    (name) => new GroupColumn(name),
  );
  const references = new Map(
    Object.entries(options.references ?? {}).map(([name, value]) => [spelled(name), value]),
  );
  const stray = [...references.keys()].find((name) => !groupColumns.some((it) => it.name === name));
  if (stray !== undefined)
    throw new InputError(`--reference names ${quoted(stray)}, which is not given to --group.`);

  const sets = new Map<string, Template & { given: Given[] }>();
  await readRows(table, (cell, line) => {
    const [id, prompt] = [filled(cell, setColumn), checkedPrompt(filled(cell, column))];
    // The replies may well be in a column called "answer", which is then no right answer.
    const others: Cell = (name) => (nameKey(name) === nameKey(replyColumn ?? '') ? '' : cell(name));
    const set = sets.get(id) ?? {
      id,
      line,
      template: prompt,
      question: readQuestion(prompt, others, options.expects),
      given: [],
    };
    const groups = Object.fromEntries(groupColumns.map((it) => [it.name, it.read(filled(cell, it.name))]));
    set.given.push({ groups, prompt, reply: replyColumn === undefined ? undefined : cell(replyColumn) });
    if (set.given.length > MAX_SET_SIZE)
      throw new InputError(`set ${quoted(id)} has over ${whole(MAX_SET_SIZE)} rows`);
    sets.set(id, set);
  });
  if ([...sets.values()].every(({ given }) => given.length === 1))
    throw new InputError(
      `No two rows share a value of ${quoted(setColumn)}. Give --set the column that is the same for one prompt's versions.`,
    );

  const templates = [...sets.values()].map((set) =>
    replyColumn === undefined ? { ...set, given: distinctRows(set.id, set.given) } : set,
  );
  const groupings = groupColumns.map((it) => it.grouping(references.get(it.name)));
  return {
    form: 'sets',
    templates,
    groupings,
    spots: groupings.flatMap((grouping) => unpairedRows(templates, grouping)),
  };
}
