import { pick, seededRandom } from '../../stats/random.js';
import { ConflictError } from '../../support/errors.js';
import { range } from '../../support/iterate.js';
import type { Monitor } from '../monitors/monitor.js';
import type { Observation } from '../../audits/common/observation.js';
import type { Panels, Services } from '../monitors/panels.js';
import { readAudit } from '../monitors/read-audit.js';
import type { ComparisonRequest } from './comparisons.js';
import type { StoredProposal } from './proposal.js';
import { yardstickOf } from './usefulness.js';

/**
 * Sets a candidate beside the prompt in use. The cases are the baseline's, since their healthy answers are known,
 * less those that the diagnosis drew on. No image reaches a writer, so none needs holding out.
 */
export async function planTrial(
  { engine, panels }: Pick<Services, 'engine'> & { readonly panels: Panels },
  monitor: Monitor,
  proposal: StoredProposal,
  { comparisonId: id, prompt }: { comparisonId: string; prompt: string },
): Promise<ComparisonRequest> {
  const { kind, model, name, baseline } = monitor;
  const { trialSize, currentPrompt, diagnosis } = proposal;
  const healthy: Observation[] = [];
  for (const auditId of baseline.auditIds)
    healthy.push(...((await readAudit(engine, monitor, auditId))?.observations ?? []));

  // A live case's id may be a row number that other audits share, so it gets one of its own.
  const shown = new Set(diagnosis.failingCases.map((failing) => failing.id));
  const heldOut = monitor.panel
    ? healthy.filter(({ key, row }) => !row || !shown.has(key))
    : healthy.map((observation, place) => ({ ...observation, key: `${observation.key}/${place}` }));
  if (heldOut.length === 0) throw new ConflictError("None of the baseline's cases is left to try a fix on.");

  const rows = heldOut.flatMap(({ key, row }) => (row ? [{ ...row, id: key }] : []));
  const seed = `${proposal.seed}/${proposal.attempts.length}`;
  const random = seededRandom(seed, 'draw');
  const sample = await (rows.length > 0
    ? panels.sampleOf(
        monitor,
        range(0, trialSize).map(() => pick(rows, random)),
      )
    : panels.draw(monitor, trialSize, seed));
  return {
    ...{ id, kind, seed, ...sample, owner: `monitor:${name}`, tags: { proposal: proposal.id } },
    current: { model, prompt: currentPrompt ?? undefined },
    candidate: { model, prompt },
    yardstick: yardstickOf(heldOut),
  };
}
