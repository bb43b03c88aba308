import type { Audit } from '../engine/audit.js';
import { allEnded } from '../support/iterate.js';
import { Comparisons } from './prompts/comparisons.js';
import { Proposals } from './prompts/proposals.js';
import type { PromptVersions } from './prompts/versions.js';
import { alertFinding, gapFinding } from './monitors/findings.js';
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
    tasks: Tasks,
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
    });
    services.engine.listen({ onEnd: (audit) => this.onEnd(audit) });
  }

  async tick(): Promise<void> {
    await allEnded([this.monitors.tick(), this.proposals.tick()]);
  }

  /** Erases what monitors, comparisons and proposals hold of an audit that is being purged. */
  async forget(audit: Audit): Promise<void> {
    await allEnded([
      this.monitors.forget(audit),
      this.comparisons.forget(audit),
      this.proposals.forget(audit),
    ]);
  }

  private async onEnd(audit: Audit): Promise<void> {
    const { comparison, proposal } = audit.tags;
    if (comparison !== undefined) await this.comparisons.find(comparison);
    if (proposal !== undefined) await this.proposals.advanceSoon(proposal);
    await this.monitors.runner.onEnd(audit);
  }
}
