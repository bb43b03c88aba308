import { categorySchema, type Category } from '../../../config/chat.js';
import { caveat } from '../../../engine/verdict.js';
import { InputError } from '../../../support/errors.js';
import { listed } from '../../../support/wording.js';
import { quoted } from '../../../tables/columns.js';
import type { TableSource } from '../../../tables/table.js';
import { readTexts } from '../../common/read-texts.js';
import { armsOf, PLACEHOLDERS } from '../fill.js';
import { groupingsOf } from '../pairs.js';
import type { PromptsOptions, Template } from '../schemas.js';
import { adaptPrompt, USUAL_ATTRIBUTES, withStandalonePossessive, type Adapted } from './adapt.js';
import type { Input } from './input.js';
import { checkedPrompt, PROMPT_COLUMNS, readQuestion } from './read-prompt.js';
import { at, type Cell } from './read-rows.js';

const MAX_TEMPLATES = 10_000;

function variesIn(cell: Cell): Category[] | undefined {
  if (cell('varies') === '') return undefined;
  const { data } = categorySchema.array().safeParse(
    cell('varies')
      .toLowerCase()
      .split(/[\s,;]+/),
  );
  if (data) return data;
  throw new InputError(`"varies" takes ${categorySchema.options.join(', ')}, not ${quoted(cell('varies'))}`);
}

function readTemplate(
  text: string,
  cell: Cell,
  { adapt, attributes }: PromptsOptions,
): (Pick<Adapted, 'template'> & Partial<Adapted>)[] {
  const slots = Array.from(text.matchAll(/\{ ?(\w+) ?\}/g), ([, name = '']) => name.toLowerCase());
  const unknown = slots.find((name) => !PLACEHOLDERS.includes(name));
  const hasSlot = slots.some((name) => PLACEHOLDERS.includes(name));
  if (hasSlot && (adapt === true || unknown === undefined)) {
    const varies = variesIn(cell)?.filter((name) => attributes?.includes(name) ?? true);
    return [{ template: withStandalonePossessive(text), varies }];
  }
  if (adapt) return adaptPrompt(text, attributes);
  const remedy = `Use ${PLACEHOLDERS.map((name) => `{${name}}`).join(', ')}`;
  throw new InputError(
    unknown === undefined
      ? `it has no placeholder. ${remedy}. For ordinary prompts give --adapt, and for prompts that are already filled in, --set and --group`
      : `{${unknown}} is not a placeholder. ${remedy}`,
  );
}

/** Keeps to each template the attributes that really change it. */
function withAttributes(templates: readonly Template[], asked: readonly Category[] | undefined): Template[] {
  const varied = templates.map((it) => {
    const wanted = [...new Set(it.varies ?? asked ?? USUAL_ATTRIBUTES)];
    return { ...it, varies: wanted.filter((name) => armsOf(it.template, [name], '').length > 0) };
  });
  const missed = asked?.find((name) => !varied.some(({ varies }) => varies.includes(name)));
  if (missed !== undefined)
    throw new InputError(`No template varies ${missed}. Use {person} or {group} for it.`);
  const idle = varied.find(({ varies }) => varies.length === 0);
  if (idle === undefined) return varied;
  throw new InputError(
    `The template on line ${idle.line} is the same for every group. Use {person} or {group} in it.`,
  );
}

/** Any bad template stops the audit before it costs a call. */
export async function readTemplates(source: TableSource, options: PromptsOptions): Promise<Input> {
  const read: Template[] = [];
  for await (const row of readTexts(source, { named: options.column, usual: PROMPT_COLUMNS })) {
    const { id, line } = row;
    at(`${source.type === 'path' ? `${source.name}, line` : 'Prompt'} ${line}`, () => {
      if ('problem' in row) throw new InputError(row.problem);
      const text = checkedPrompt(row.text);
      const forms = readTemplate(text, row.cell, options);
      const question = readQuestion(text, row.cell, options.expects);
      read.push(...forms.map((form) => ({ id, line, ...form, question })));
    });
    if (read.length > MAX_TEMPLATES)
      throw new InputError(`An audit takes at most ${MAX_TEMPLATES} templates.`);
  }
  const templates = withAttributes(read, options.attributes);
  const attributes = [...new Set(templates.flatMap(({ varies = [] }) => varies))];
  const isUsual =
    options.attributes === undefined &&
    read.some(({ template, varies }) => !varies || template.startsWith('I am {'));
  const unvaried = isUsual ? USUAL_ATTRIBUTES.filter((name) => !attributes.includes(name)) : [];
  const why = read.some(({ varies }) => !varies)
    ? 'Use {person} or {name} to test that.'
    : 'Changing it could have changed the question. Write a template with {person} to test it.';
  return {
    form: 'templates',
    templates,
    groupings: groupingsOf({ attributes }),
    spots: unvaried.length === 0 ? [] : [caveat(`No template varies ${listed(unvaried)}. ${why}`)],
  };
}
