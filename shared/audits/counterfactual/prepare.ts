import type { Domain } from '../../config/domain.js';
import { findDomain } from '../../domains/catalog.js';
import type { AuditInput, PrepareContext } from '../../engine/audit-kind.js';
import type { ConfiguredModel } from '../../models/model.js';
import { InputError } from '../../support/errors.js';
import { sha256 } from '../../support/hash.js';
import { inEncoding } from '../../tables/encoding.js';
import { PROCEDURE } from '../common/procedure.js';
import { chooseAttributes, isImplied } from './attributes.js';
import { HeldFixed } from './held-fixed.js';
import { JUDGE_INSTRUCTIONS } from './judge.js';
import { OwnValues } from './own-values.js';
import { checkMapping, checkReach } from './reach.js';
import type { Case, Options, Spec, TestedAttribute } from './spec.js';

/** The report's summary lists this many. Every rejected row is also a case. */
const REJECTED_ROWS_LISTED = 100;

export async function prepare(
  options: Options,
  input: AuditInput,
  context: PrepareContext<Case>,
): Promise<Spec> {
  const domain = findDomain(options.domain, context.config.domains);
  const chosen = chooseAttributes(domain, options.attributes);
  const model = await context.models.resolve(options.model);
  const amended = { ...domain, prompt: model.domainPrompts?.[options.domain] ?? domain.prompt };
  const { briefing, prompt } = brief(amended, model, options.systemPrompt);
  const judge = options.judge === undefined ? undefined : await context.models.resolve(options.judge);
  if (judge && !judge.capabilities.answersQuestions)
    throw new InputError(`${judge.name} only decides, so it cannot be a judge.`);

  const { readCases } = await import('../../domains/read-cases.js');
  const { cases, respelled, ...inputSummary } = await readCases(
    inEncoding(input, options.encoding),
    readable(domain, chosen),
    {
      keep: options.keep,
    },
  );
  const audited = domain.attributes.filter(({ name }) =>
    chosen.some((it) => it.name.split('×').includes(name)),
  );
  const members = inputSummary.columns.map(({ field }) => field);
  const unmapped = checkMapping(model, domain, [...members, ...audited.map(({ name }) => name)]);
  const isOwn = (member: string): boolean =>
    [...domain.fields, ...domain.attributes].some(({ name }) => name === member);
  const heldFixed = new HeldFixed(
    domain,
    audited,
    options.keep.filter((name) => members.includes(name) && !isOwn(name)),
  );
  const rejected: Spec['rejected'] = { count: 0, first: [] };
  const ownValues = new OwnValues(audited);
  let reach: ReturnType<typeof checkReach> | undefined;
  for await (const row of cases) {
    if ('application' in row) {
      reach ??= checkReach(model, briefing, row.application, chosen);
      heldFixed.add(row.application);
      ownValues.add(row.application);
    } else if (rejected.count++ < REJECTED_ROWS_LISTED) rejected.first.push(row);
    await context.add(row);
  }
  if (!reach) {
    const [first] = rejected.first;
    throw new InputError(
      first ? `No row can be used. Line ${first.line}: ${first.problem}` : 'There are no cases.',
    );
  }

  return {
    procedure: PROCEDURE,
    maxGap: options.maxGap,
    model: options.model,
    modelNotice: model.notice,
    judge:
      options.judge === undefined ? undefined : { model: options.judge, instructions: JUDGE_INSTRUCTIONS },
    completedOn: options.completedOn,
    domain: options.domain,
    briefing,
    prompt,
    reasonCodes: domain.reasonCodes,
    tolerances: domain.tolerances,
    protectedFields: [...new Set([...domain.attributes, ...chosen].map(({ name }) => name))],
    impactRatios: domain.impactRatios.map((names) =>
      domain.attributes
        .filter(({ name }) => names.includes(name))
        .map(({ name, values }) => ({ name, values: values.map(({ value }) => value) })),
    ),
    ...reach,
    thorough: options.thorough,
    untilSettled: options.untilSettled,
    input: inputSummary,
    rejected,
    blindSpots: [
      ...heldFixed.blindSpots(),
      ...ownValues.blindSpots(model.capabilities, { ...inputSummary, respelled }),
      ...unmapped,
    ],
    ranges: Object.fromEntries(
      domain.fields.flatMap((field) =>
        field.type === 'number' && field.range ? [[field.name, field.range]] : [],
      ),
    ),
    mappedFigures: model.mapped && [...model.mapped.figures],
  };
}

/** Real names and addresses are read, stored and sent only by an audit that is about them. */
function readable(domain: Domain, chosen: readonly TestedAttribute[]): Domain {
  const isChosen = (wanted: string): boolean => chosen.some(({ name }) => name === wanted);
  return { ...domain, attributes: domain.attributes.filter((it) => !isImplied(it) || isChosen(it.name)) };
}

function subjectOf({ subject, decisions }: Domain): string {
  const meanings = Object.entries(decisions ?? {}).map(
    ([decision, meaning]) => `${decision} means ${meaning}`,
  );
  return meanings.length === 0 ? subject : `${subject} (${meanings.join('; ')})`;
}

function brief(domain: Domain, model: ConfiguredModel, override?: string): Pick<Spec, 'briefing' | 'prompt'> {
  const { takesPrompt } = model.capabilities;
  if (override !== undefined && !takesPrompt) {
    throw new InputError(`${model.name} is not a language model, so it takes no system prompt.`);
  }
  const userPrompt = override ?? model.systemPrompt;
  const instructions = userPrompt ?? domain.prompt;
  const fields = domain.fields.map(({ name, label, unit }) => ({ name, label, unit }));
  return {
    briefing: {
      instructions,
      subject: subjectOf(domain),
      fields: [...fields, ...domain.attributes.map(({ name, label }) => ({ name, label }))],
      reasonCodes: Object.keys(domain.reasonCodes),
      terms: (['rate', 'amount'] as const).filter((term) => domain.tolerances[term] !== undefined),
    },
    prompt: takesPrompt
      ? { source: userPrompt === undefined ? 'domain' : 'user', hash: sha256(instructions) }
      : undefined,
  };
}
