import type { Audit } from '../engine/audit.js';
import type { Act } from '../evidence/evidence.js';
import type { Purge } from '../evidence/purge.js';
import { findingsIn } from '../inbox/findings.js';
import { allEnded } from '../support/iterate.js';
import { Comparisons } from './prompts/comparisons.js';
import { Proposals } from './prompts/proposals.js';
import type { PromptVersions, Version } from './prompts/versions.js';
import { alertFinding, gapFinding, rollbackFinding } from './monitors/findings.js';
import type { Tasks } from '../inbox/tasks.js';
import { Monitors } from './monitors/monitors.js';
import type { Services } from './monitors/panels.js';

/** From noticing a problem to mending it: monitors, proposed fixes and their trials. */
export class Drift {
  readonly monitors: Monitors;
  readonly comparisons: Comparisons;
  readonly proposals: Proposals;

  constructor(
    private readonly services: Services,
    readonly versions: PromptVersions,
    private readonly tasks: Tasks,
  ) {
    this.comparisons = new Comparisons(services);
    this.monitors = new Monitors(services, {
      onAlert: async (monitor, alert) => {
        const finding = alertFinding(monitor, alert);
        await tasks.raise(finding);
        if (!alert.resolution) return this.proposals.open(monitor, alert);
        await tasks.close(finding, alert.resolution);
        await this.proposals.withdraw(alert.id);
      },
      onStandingGaps: async (monitor, { gaps, auditId }) => {
        for (const gap of gaps) await tasks.raise(gapFinding(monitor, gap, auditId));
      },
    });
    this.proposals = new Proposals({
      ...services,
      versions,
      monitors: this.monitors,
      comparisons: this.comparisons,
      onRollBack: (version) => this.onFixUndone(version),
    });
    services.engine.listen({ onEnd: (audit) => this.onEnd(audit) });
  }

  async tick(): Promise<void> {
    await allEnded([this.monitors.tick(), this.proposals.tick()]);
  }

  /** Erases what monitors, comparisons and proposals hold of audits that are being purged. */
  async forget(purge: Purge): Promise<void> {
    await allEnded([
      this.monitors.forget(purge),
      this.comparisons.forget(purge),
      this.proposals.forget(purge),
    ]);
  }

  /** Brings back an earlier prompt, and has the model's monitors look at it at once. */
  async rollBackPrompt(model: string, to: number | undefined, act: Act): Promise<Version> {
    const { source } = await this.versions.active(model);
    const version = await this.versions.rollBack(model, to, act);
    await (source === 'proposal' ? this.onFixUndone(version) : this.monitors.recheck(model));
    return version;
  }

  /** A run may take several slots to show the drift again, and nobody should have to wait for that. */
  private async onFixUndone(version: Version): Promise<void> {
    for (const monitor of await this.monitors.recheck(version.model))
      await this.tasks.raise(rollbackFinding(monitor, version));
  }

  /** A run can be flagged with no drift, when the model was biased from the start. */
  private async raiseStandingGaps(audit: Audit): Promise<void> {
    const monitor = await this.monitors.store.monitors.get(audit.tags.monitor ?? '');
    if (!monitor || monitor.alert || monitor.lastRun?.auditId !== audit.id) return;
    const origin = { source: 'monitor', subject: monitor.name, example: monitor.example };
    // A dismissal holds for later runs of the same panel, as any growth of the gap is drift.
    const { stage } = monitor.lastRun;
    const isAsSeen = (): Promise<boolean> => Promise.resolve(stage === 'watch');
    for (const finding of await findingsIn(this.services.engine, audit))
      await this.tasks.raise({ ...finding, ...origin, isAsSeen });
  }

  private async onEnd(audit: Audit): Promise<void> {
    const { comparison, proposal } = audit.tags;
    if (comparison !== undefined) await this.comparisons.find(comparison);
    if (proposal !== undefined) await this.proposals.advanceSoon(proposal);
    await this.monitors.runner.onEnd(audit);
    if (audit.tags.purpose === 'monitor') await this.raiseStandingGaps(audit);
  }
}
