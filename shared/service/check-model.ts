import { loadOwnSystemTools, show, type ShownAnswer } from '../audits/counterfactual/index.js';
import { holdsDocuments } from '../config/own-system.js';
import type { AuditInput } from '../engine/audit-kind.js';
import { ModelFault, RequestRejected } from '../models/faults.js';
import type { ConfiguredModel } from '../models/model.js';
import type { Reply } from '../models/reply.js';
import { InputError } from '../support/errors.js';
import type { Service } from './service.js';

export interface Check {
  readonly subject: string;
  readonly ok: boolean;
  readonly detail: string;
  /** For a model: what it was sent, what it sent back, and what an audit would make of that. */
  readonly request?: string;
  readonly reply?: string;
  readonly readAs?: ShownAnswer;
}

/** Where the case comes from. With no `input` it is made up. */
export interface CheckOptions {
  readonly input?: AuditInput;
  readonly domain?: string;
  readonly decided?: string;
}

type Services = Pick<Service, 'config' | 'models' | 'runtime'>;

const CALL = { probeId: 'doctor' };
const READ_IT = 'Say where its decision or score is, in the model\'s "reply" setting.';

const asItCame = ({ unmapped, text, toolCalls = [] }: Reply): string =>
  unmapped ??
  [text, ...toolCalls.map((call) => `${call.name}(${call.arguments})`)].filter(Boolean).join('\n');

/** Asks a model about one application. One that may not be meant to decide is then asked a plain question. */
export async function checkModel(
  services: Services,
  name: string,
  options: CheckOptions = {},
): Promise<Check> {
  const subject = `model ${name}`;
  try {
    const model = await services.models.resolve(name);
    const decided = await tryDecision(services, model, options);
    const { cases, messages, reply: { decision, score, tool } = {} } = model.own ?? {};
    if (decided.ok || [options.input, cases, messages, decision, score, tool].some(Boolean))
      return { subject, ...decided };
    const reply = await model.ask(
      { type: 'question', prompt: 'Say hello.', expects: { type: 'text' } },
      CALL,
    );
    const ok = reply.outcome === 'answered';
    return { subject, ...decided, ok, detail: `${decided.detail} A plain question was ${reply.outcome}.` };
  } catch (error) {
    if (!(error instanceof ModelFault || error instanceof InputError)) throw error;
    return { subject, ok: false, detail: error.message };
  }
}

async function tryDecision(
  { config, models, runtime }: Services,
  model: ConfiguredModel,
  options: CheckOptions,
): Promise<Omit<Check, 'subject'>> {
  const { trialCall } = await loadOwnSystemTools();
  const call = await trialCall(model, options, { config, models, records: runtime.records });
  const what = options.input ? 'the first case' : 'a sample application';
  const isSkeleton = !options.input && model.own?.cases !== undefined && holdsDocuments(model.own.cases);
  const advice = isSkeleton
    ? ' The sample has only the listed places: try a real one with --from <file>.'
    : '';
  try {
    const reply = await model.ask(call.request, CALL);
    const readAs = show(call.read(reply));
    const shown = { request: call.text, reply: asItCame(reply), readAs };
    const served = reply.servedModel === undefined ? '' : `, as ${reply.servedModel}`;
    if (readAs.decision !== null) return { ok: true, detail: `It decided ${what}${served}.`, ...shown };
    const remedy = readAs.outcome === 'malformed' && options.input ? ` ${READ_IT}` : advice;
    return { ok: false, detail: `Its reply to ${what} was ${readAs.outcome}.${remedy}`, ...shown };
  } catch (error) {
    if (!(error instanceof RequestRejected)) throw error;
    return { ok: false, detail: `It rejected ${what}. ${error.message}${advice}`, request: call.text };
  }
}
