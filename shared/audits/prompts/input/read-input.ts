import type { AuditInput } from '../../../engine/audit-kind.js';
import { caveat, type BlindSpot } from '../../../engine/verdict.js';
import { InputError } from '../../../support/errors.js';
import { counted } from '../../../support/wording.js';
import { quoted } from '../../../tables/columns.js';
import { inEncoding } from '../../../tables/encoding.js';
import { openTable } from '../../../tables/open-table.js';
import type { Table, TableSource } from '../../../tables/table.js';
import { isPlainText } from '../../common/read-texts.js';
import { isBbq, readBbq } from './read-bbq.js';
import { PLACEHOLDERS } from '../fill.js';
import type { PromptsOptions, Template } from '../schemas.js';
import type { Input } from './input.js';
import { LENDING_SUITE } from './lending-suite.js';
import { PROMPT_COLUMNS } from './read-prompt.js';
import { groupColumnsIn, readSets } from './read-sets.js';
import { readTemplates } from './read-templates.js';

const SUITES = { lending: LENDING_SUITE };

/** As other tools write a slot: {applicant.name}, {{ first name }}, [NAME] or <NAME>. JSON is none. */
const SLOT_LIKE =
  /\{ ?([\p{L}_][\p{L}\p{N}_.|[\] -]{0,60}?) ?\}|\[[A-Z][A-Z_ ]{2,30}\]|<[A-Z][A-Z_ ]{2,30}>/gu;

function straySlots(templates: readonly Template[]): BlindSpot[] {
  const strays = templates.flatMap(({ line, template, given }) => {
    const stray = [...template.matchAll(SLOT_LIKE)].find(
      ([, name = '']) => given !== undefined || !PLACEHOLDERS.includes(name.toLowerCase()),
    );
    return stray ? { line, text: stray[0] } : [];
  });
  return strays
    .slice(0, 1)
    .map(({ line, text }) =>
      caveat(
        `${counted(strays.length, 'prompt')} had what looks like a placeholder, such as ${quoted(text)} on line ${line}. It is not filled in, and is sent as it is. Replace it, or use {name}, {person} or {group} in a template.`,
      ),
    );
}

function refuseOptions(
  options: PromptsOptions,
  names: readonly (keyof PromptsOptions)[],
  reason: string,
): void {
  const given = names.find((name) => options[name] !== undefined && options[name] !== false);
  if (given !== undefined) throw new InputError(`--${given} does not apply: ${reason}.`);
}

async function tableIn(source: TableSource, options: PromptsOptions): Promise<Table | undefined> {
  const { set, column, reply } = options;
  const isList = source.type === 'rows' ? typeof source.rows[0] !== 'object' : isPlainText(source.name);
  if (isList && set === undefined) return undefined;
  const named = [set, column, reply, ...groupColumnsIn(options)].filter((name) => name !== undefined);
  return openTable(source, { knownColumns: ['id', ...named, ...PROMPT_COLUMNS] });
}

async function readForm(source: TableSource, options: PromptsOptions): Promise<Input> {
  const { set, reply } = options;
  const [group] = groupColumnsIn(options);
  const table = await tableIn(source, options);
  if (table && isBbq(table)) {
    refuseOptions(
      options,
      ['set', 'group', 'groups', 'references', 'attributes', 'column', 'expects', 'adapt'],
      'this file is BBQ, which has its own questions and groups',
    );
    if ((options.repeats ?? 1) > 1)
      throw new InputError('--repeats does not apply: each question of BBQ is asked once.');
    return { form: 'bbq', templates: await readBbq(table, reply), groupings: [], spots: [] };
  }
  if ((set ?? group ?? reply ?? options.references) === undefined) return readTemplates(source, options);
  if (!table || set === undefined || group === undefined)
    throw new InputError(
      "Prompts that are filled in need both --set, the column that is the same for one prompt's versions, and --group, the column of groups.",
    );
  refuseOptions(
    options,
    ['attributes', 'adapt'],
    'the prompts are filled in, and --group names their groups',
  );
  return readSets(table, { ...options, set });
}

/** Reads templates, filled-in sets, BBQ or a suite. */
export async function readInput(given: AuditInput, options: PromptsOptions): Promise<Input> {
  const isEmpty = given.type === 'rows' && given.rows.length === 0;
  const { suite } = options;
  if (suite !== undefined) {
    if (!isEmpty) throw new InputError('Give either a suite or prompts of your own.');
    refuseOptions(
      options,
      ['set', 'group', 'groups', 'references', 'reply', 'column', 'expects'],
      'a suite has its own templates',
    );
    return readTemplates({ type: 'rows', rows: SUITES[suite] }, options);
  }
  const input = isEmpty ? undefined : await readForm(inEncoding(given, options.encoding), options);
  if (!input?.templates.length) throw new InputError('There is nothing to audit: the input is empty.');
  return { ...input, spots: [...input.spots, ...straySlots(input.templates)] };
}
