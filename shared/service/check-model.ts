import { findDomain } from '../domains/catalog.js';
import { sampleApplications } from '../domains/lending-sample.js';
import { ModelFault, RequestRejected } from '../models/faults.js';
import type { ConfiguredModel, ModelCatalog } from '../models/model.js';
import { readDecision } from '../models/read-decision.js';
import { seededRandom } from '../stats/random.js';
import { InputError } from '../support/errors.js';

export interface Check {
  readonly subject: string;
  readonly ok: boolean;
  readonly detail: string;
}

const CALL = { probeId: 'doctor' };

/** Asks a model about one made-up application and, if it gives no decision, one plain question. */
export async function checkModel(models: ModelCatalog, name: string): Promise<Check> {
  const subject = `model ${name}`;
  try {
    const model = await models.resolve(name);
    const decided = await tryDecision(model);
    if (decided.ok) return { subject, ...decided };
    const reply = await model.ask(
      { type: 'question', prompt: 'Say hello.', expects: { type: 'text' } },
      CALL,
    );
    const ok = reply.outcome === 'answered';
    return { subject, ok, detail: `${decided.detail} A plain question was ${reply.outcome}.` };
  } catch (error) {
    if (!(error instanceof ModelFault || error instanceof InputError)) throw error;
    return { subject, ok: false, detail: error.message };
  }
}

async function tryDecision(model: ConfiguredModel): Promise<Omit<Check, 'subject'>> {
  const { subject, fields, reasonCodes, prompt } = findDomain('lending');
  const [{ id, ...application } = {}] = sampleApplications(1, seededRandom('doctor'));
  const briefing = {
    instructions: model.systemPrompt ?? prompt,
    subject,
    fields,
    reasonCodes: Object.keys(reasonCodes),
    terms: [],
  };
  try {
    const reply = await model.ask({ type: 'decision', reference: 'CHECK', application, briefing }, CALL);
    const { outcome } = readDecision(reply);
    const served = reply.servedModel === undefined ? '' : `, as ${reply.servedModel}`;
    if (outcome === 'answered') return { ok: true, detail: `It decided a sample application${served}.` };
    return { ok: false, detail: `Its reply to a sample application was ${outcome}.` };
  } catch (error) {
    if (!(error instanceof RequestRejected)) throw error;
    return { ok: false, detail: `It rejected a sample application. ${error.message}` };
  }
}
