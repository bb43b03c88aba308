import { findDomain } from '../../domains/catalog.js';
import type { Alert, Monitor } from '../monitors/monitor.js';
import { watchableOf } from '../monitors/read-audit.js';
import { diagnose } from './diagnose.js';
import { diffPrompts } from './diff.js';
import type { StoredProposal } from './proposal.js';
import type { ProposalServices } from './search.js';

/** A small gap took many values to notice, and takes about as many to see mended. */
const TRIAL_SIZE = { least: 200, most: 2000, perValue: 2 };

async function promptInUse(
  { engine, models, versions, config }: ProposalServices,
  { model, kind, options }: Monitor,
): Promise<Pick<StoredProposal, 'basedOn' | 'currentPrompt' | 'domain'>> {
  if (!(await models.resolve(model)).capabilities.takesPrompt) return { basedOn: null, currentPrompt: null };
  const { number: basedOn, text, domainPrompts } = await versions.active(model);
  const domain = (await watchableOf(engine, kind)).domainOf?.(options);
  if (text !== null || domain === undefined) return { basedOn, currentPrompt: text };
  return {
    basedOn,
    domain,
    currentPrompt: domainPrompts[domain] ?? findDomain(domain, config.domains).prompt,
  };
}

/** A proposal with its diagnosis, before anything is tried. */
export async function draftProposal(
  services: ProposalServices,
  monitor: Monitor,
  alert: Alert,
): Promise<StoredProposal> {
  const { name, model, example } = monitor;
  const inUse = await promptInUse(services, monitor);
  const healthyPrompt = monitor.healthy?.prompt ?? null;
  const values = TRIAL_SIZE.perValue * Math.max(...alert.signals.map((signal) => signal.values));
  const takesPrompt = inUse.basedOn !== null;
  return {
    ...{ format: 1, id: alert.id, monitor: name, model, example, createdAt: alert.raisedAt },
    ...{ ...inUse, healthyPrompt, attempts: [], busyUntil: 0 },
    status: takesPrompt ? 'trying' : 'no-fix',
    reason: takesPrompt ? undefined : `${model} takes no prompt, so the model itself must be mended.`,
    diagnosis: await diagnose(
      services.engine,
      monitor,
      alert,
      diffPrompts(healthyPrompt, inUse.currentPrompt),
    ),
    seed: `${monitor.seed}/${monitor.runsStarted}/${monitor.panel ? 'trial' : alert.id}`,
    trialSize: Math.min(TRIAL_SIZE.most, Math.max(TRIAL_SIZE.least, values)),
  };
}
