import { UserError } from '../../support/errors.js';
import type { Monitors } from '../monitors/monitors.js';
import type { Services } from '../monitors/panels.js';
import { nextCandidate } from './candidates.js';
import type { Comparisons } from './comparisons.js';
import { diffPrompts } from './diff.js';
import type { Attempt, StoredProposal } from './proposal.js';
import { planTrial } from './trial.js';
import type { PromptVersions, Version } from './versions.js';

export interface ProposalServices extends Services {
  readonly versions: PromptVersions;
  readonly monitors: Monitors;
  readonly comparisons: Comparisons;
  readonly onRollBack: (version: Version) => Promise<void>;
}

export type Progress = Partial<Pick<StoredProposal, 'status' | 'reason' | 'attempts'>>;

export const attemptUnderWay = ({ attempts }: StoredProposal): Attempt | undefined =>
  attempts.find(({ trial, error }) => trial === null && error === undefined);

/** One step of the search for a fix, or `undefined` while a trial runs. A step is safe to take again. */
export async function takeStep(
  services: ProposalServices,
  proposal: StoredProposal,
): Promise<Progress | undefined> {
  const { engine, monitors, comparisons } = services;
  const { id, attempts, currentPrompt } = proposal;
  const monitor = await monitors.store.monitors.get(proposal.monitor);
  if (monitor?.alert?.id !== id) return { status: 'withdrawn' };

  const attempt = attemptUnderWay(proposal);
  if (!attempt) {
    const candidate = await nextCandidate(engine, monitor, proposal);
    if (!candidate) return { status: 'no-fix', reason: 'No prompt that was tried passed its trial.' };
    const diff = candidate.prompt === null ? [] : diffPrompts(currentPrompt, candidate.prompt);
    return {
      attempts: [
        ...attempts,
        { ...candidate, diff, comparisonId: `${id}-${attempts.length + 1}`, trial: null },
      ],
    };
  }

  const ended = (how: Partial<Attempt>): Attempt[] => [...attempts.slice(0, -1), { ...attempt, ...how }];
  try {
    const { comparisonId, prompt } = attempt;
    const { status, result, error } =
      (await comparisons.find(comparisonId)) ??
      (await comparisons.start(
        await planTrial({ engine, panels: monitors.panels }, monitor, proposal, {
          comparisonId,
          prompt: prompt ?? '',
        }),
      ));
    if (status === 'running' || status === 'paused') return undefined;
    return {
      attempts: ended({ trial: result, error }),
      status: result?.outcome === 'better' ? 'ready' : 'trying',
    };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { attempts: ended({ error: error.message }), status: 'no-fix', reason: error.message };
  }
}
