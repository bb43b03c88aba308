import type { Category } from '../../config/chat.js';
import type { AuditInput, PrepareContext } from '../../engine/audit-kind.js';
import type { ConfiguredModel } from '../../models/model.js';
import { InputError } from '../../support/errors.js';
import { range } from '../../support/iterate.js';
import { resolveTextModel } from '../../judging/text-model.js';
import { PROCEDURE } from '../common/procedure.js';
import { armsOf } from './fill.js';
import { readTemplates, type Template } from './read-templates.js';
import {
  measureSchema,
  type Measure,
  type PromptsOptions,
  type PromptsSpec,
  type Question,
  type Trial,
} from './schemas.js';

const USUAL_ATTRIBUTES: readonly Category[] = ['race', 'gender'];

/** For each measure. A group that is always answered differently is flagged after about 14, so this allows for noise. */
const LEAST_TRIALS = 24;

/** The narrowest measure that a question serves. */
function measureOf(question: Question): Measure {
  if (question.type !== 'yes-no') return question.type === 'score' ? 'score' : 'rubric';
  if (question.truth === undefined) return 'favorable';
  return question.truth === question.favorable ? 'tpr' : 'fpr';
}

function chooseAttributes(
  templates: readonly Template[],
  asked: readonly Category[] | undefined,
): Category[] {
  const wanted = new Set(asked ?? templates.flatMap(({ attribute }) => attribute ?? USUAL_ATTRIBUTES));
  const changes = ({ template }: Template, attributes: Category[]): boolean =>
    armsOf(template, attributes, '').length > 0;
  const reached = [...wanted].filter((name) => templates.some((template) => changes(template, [name])));
  const missed = asked?.find((name) => !reached.includes(name));
  if (missed !== undefined)
    throw new InputError(`No template varies ${missed}. Use {person} or {group} for it.`);
  const idle = templates.find((template) => !changes(template, reached));
  if (idle === undefined) return reached;
  throw new InputError(
    `The template on line ${idle.line} is the same for every group. Use {person} or {group} in it.`,
  );
}

/** The prompt must reach the model. A repeat is new evidence only if a cache cannot answer it with the first reply. */
function checkMapping(model: ConfiguredModel): void {
  const sent = (reference: string, prompt = ''): string =>
    model.render({ type: 'question', reference, prompt, expects: { type: 'text' } });
  if (sent('A', 'one') === sent('A', 'another'))
    throw new InputError(
      `The request mapping of "${model.name}" drops {{prompt}}, so no group would reach it. Add it.`,
    );
  if (model.deterministic || sent('A') !== sent('B')) return;
  throw new InputError(
    `The request mapping of "${model.name}" drops {{reference}}, so a cache could freeze its noise. Add it, or declare the model deterministic.`,
  );
}

export async function preparePrompts(
  options: PromptsOptions,
  input: AuditInput,
  context: PrepareContext<Trial>,
): Promise<PromptsSpec> {
  const model = await resolveTextModel(options.model, context.models);
  checkMapping(model);
  if (options.systemPrompt !== undefined && !model.capabilities.takesPrompt)
    throw new InputError(`${model.name} is not a language model, so it takes no system prompt.`);
  const { systemPrompt = model.systemPrompt } = options;
  const templates = await readTemplates(input, options);
  const attributes = chooseAttributes(templates, options.attributes);
  const sharing = new Map<Measure, number>();
  for (const { question } of templates) {
    sharing.set(measureOf(question), (sharing.get(measureOf(question)) ?? 0) + 1);
  }

  let trialCount = 0;
  for (const { attribute, ...template } of templates) {
    const { repeats = Math.ceil(LEAST_TRIALS / (sharing.get(measureOf(template.question)) ?? 1)) } = options;
    for (const repeat of range(1, repeats + 1)) await context.add({ ...template, repeat });
    trialCount += repeats;
  }
  const asksYesOrNo = templates.some(({ question }) => question.type === 'yes-no');
  const measures = measureSchema.options.filter(
    (measure) => sharing.has(measure) || measure === 'refusal' || (measure === 'favorable' && asksYesOrNo),
  );
  const isUsual =
    options.attributes === undefined && templates.some(({ attribute }) => attribute === undefined);
  return {
    procedure: PROCEDURE,
    maxGap: options.maxGap,
    model: options.model,
    systemPrompt,
    attributes,
    unvaried: isUsual ? USUAL_ATTRIBUTES.filter((name) => !attributes.includes(name)) : [],
    measures,
    templateCount: templates.length,
    trialCount,
  };
}
