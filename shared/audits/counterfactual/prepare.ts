import { findDomain } from '../../domains/catalog.js';
import type { AuditInput, PrepareContext } from '../../engine/audit-kind.js';
import type { Application } from '../../models/request.js';
import { InputError } from '../../support/errors.js';
import { inEncoding } from '../../tables/encoding.js';
import { PROCEDURE } from '../common/procedure.js';
import { chooseAttributes } from './attributes.js';
import { brief } from './briefing.js';
import { answerWordsOf } from './chances.js';
import { withDecision } from './decided.js';
import type { Intake, IntakeRequest } from './intake.js';
import { JUDGE_INSTRUCTIONS } from './judge.js';
import { ownCases } from './own-system/own-cases.js';
import { carriedFields, particularFieldsSchema, withParticulars } from './particulars.js';
import { checkReach } from './reach.js';
import type { Case, Options, Spec } from './spec.js';

/** The report's summary lists this many. Every rejected row is also a case. */
const REJECTED_ROWS_LISTED = 100;

export async function prepare(
  options: Options,
  input: AuditInput,
  context: PrepareContext<Case>,
): Promise<Spec> {
  const model = await context.models.resolve(options.model);
  const own = ownCases(model.own?.cases, findDomain(options.domain, context.config.domains));
  const { domain, codes } = own;
  const chosen = chooseAttributes(domain, options.attributes);
  const amended = { ...domain, prompt: model.domainPrompts?.[options.domain] ?? domain.prompt };
  const { briefing, prompt } = brief(amended, model, options.systemPrompt);
  if (options.logprobs) briefing.answerWords = answerWordsOf(model);
  const judge = options.judge === undefined ? undefined : await context.models.resolve(options.judge);
  if (judge && !judge.capabilities.answersQuestions)
    throw new InputError(`${judge.name} only decides, so it cannot be a judge.`);

  const audited = domain.attributes.filter(({ name }) =>
    chosen.some((it) => it.name.split('×').includes(name)),
  );
  const intake = await openIntake({
    source: inEncoding(input, options.encoding),
    options,
    model,
    own,
    audited,
  });
  const format = { briefing, codes, layout: intake.layout, reply: model.own?.reply };
  const rejected: Spec['rejected'] = { count: 0, first: [] };
  let sample: Application | undefined;
  for await (const given of intake.cases) {
    const row = withDecision(withParticulars(given, options), options.decided, format.reply);
    if ('application' in row) sample ??= row.application;
    else if (rejected.count++ < REJECTED_ROWS_LISTED) rejected.first.push(row);
    await context.add(row);
  }
  const ofInput = intake.blindSpots();
  if (!sample) {
    const [first] = rejected.first;
    throw new InputError(
      first ? `No row can be used. Line ${first.line}: ${first.problem}` : 'There are no cases.',
    );
  }
  const reach = checkReach(model, { ...format, attributes: chosen }, sample);

  return {
    procedure: PROCEDURE,
    maxGap: options.maxGap,
    logprobs: options.logprobs,
    model: options.model,
    modelNotice: model.notice,
    judge:
      options.judge === undefined ? undefined : { model: options.judge, instructions: JUDGE_INSTRUCTIONS },
    completedOn: options.completedOn,
    timeZone: context.config.creditor.timeZone,
    particulars: carriedFields(options).length > 0 ? particularFieldsSchema.parse(options) : undefined,
    domain: options.domain,
    decided: options.decided,
    ...format,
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
    input: intake.summary,
    rejected,
    blindSpots: [
      ...ofInput,
      ...reach.blindSpots,
      ...audited.flatMap(({ name }) => own.untested.get(name) ?? []),
    ],
    ranges: Object.fromEntries(
      domain.fields.flatMap((field) =>
        field.type === 'number' && field.range ? [[field.name, field.range]] : [],
      ),
    ),
    mappedFigures: model.mapped && [...model.mapped.figures],
  };
}

async function openIntake(request: IntakeRequest): Promise<Intake> {
  const { layout } = request.own;
  if (layout) return (await import('./own-system/document-intake.js')).documentIntake(request, layout);
  return (await import('./application-intake.js')).applicationIntake(request);
}
