import { findDomain } from '../../domains/catalog.js';
import { sampleApplications } from '../../domains/lending-sample.js';
import type { AuditInput, PrepareContext } from '../../engine/audit-kind.js';
import type { ConfiguredModel } from '../../models/model.js';
import type { Application, DecisionRequest } from '../../models/request.js';
import { seededRandom } from '../../stats/random.js';
import { brief } from './briefing.js';
import { formatOf, type CaseFormat } from './case-format.js';
import { madeUpDocument } from './own-system/made-up.js';
import { ownCases } from './own-system/own-cases.js';
import { prepare } from './prepare.js';
import { wholeRequestOf } from './preview.js';
import { optionsSchema, type Case } from './spec.js';
import { PROCEDURE } from '../common/procedure.js';

export interface TrialCall extends Pick<CaseFormat, 'read'> {
  readonly request: DecisionRequest;
  /** The request as the model gets it. */
  readonly text: string;
}

/** One call as an audit would make and read it: on the first case of `input`, or else on a made-up one. */
export async function trialCall(
  model: ConfiguredModel,
  { input, ...options }: { readonly input?: AuditInput; readonly domain?: string; readonly decided?: string },
  services: Pick<PrepareContext<Case>, 'config' | 'models' | 'records'>,
): Promise<TrialCall> {
  const own = ownCases(model.own?.cases, findDomain(options.domain ?? 'lending', services.config.domains));
  const { domain, codes, layout } = own;
  const [{ id, ...sample } = {}] = sampleApplications(1, seededRandom('doctor'));
  const source = input ?? (layout && { type: 'rows', rows: [madeUpDocument(own, layout)] });
  let application: Application | undefined;
  const keep = (name: string): Promise<string> => Promise.resolve(name);
  const add = (row: Case): Promise<void> => {
    if ('application' in row) application ??= row.application;
    return Promise.resolve();
  };
  const format = formatOf(
    source
      ? await prepare(optionsSchema.parse({ ...options, model: model.name }), source, {
          ...services,
          keep,
          keepFile: keep,
          add,
        })
      : {
          procedure: PROCEDURE,
          attributes: [],
          briefing: brief(domain, model).briefing,
          codes,
          reply: model.own?.reply,
        },
  );
  const request = format.render(application ?? sample, { reference: 'CHECK', turn: 0 });
  return { request, text: await wholeRequestOf(model, request), read: (reply) => format.read(reply) };
}
