import { z } from 'zod';
import { Collection, type Page } from '../../runtime/ports/collection.js';
import { ConflictError, NotFoundError } from '../../support/errors.js';
import { allEnded, collect, required } from '../../support/iterate.js';
import { actSchema, type Act } from '../../evidence/evidence.js';
import type { Alert, Monitor } from '../monitors/monitor.js';
import { mayChainAudits } from '../monitors/schedule.js';
import { draftProposal } from './draft.js';
import { storedProposalSchema, type Proposal, type StoredProposal } from './proposal.js';
import { attemptUnderWay, takeStep, type ProposalServices } from './search.js';
import type { Purge } from '../../evidence/purge.js';

/** Longer than any step, the writer's two tries included. */
const LEASE_MS = 5 * 60_000;

type Status = Proposal['status'];

/** For each alert: a diagnosis, then prompts tried in turn until one passes. Only a person puts it in use. */
export class Proposals {
  private readonly proposals: Collection<StoredProposal>;
  /** Those whose search is not over and announced. It is all that a tick reads. */
  private readonly unfinished: Collection<true>;

  constructor(private readonly services: ProposalServices) {
    this.proposals = new Collection(services.runtime.records, 'proposals', storedProposalSchema);
    this.unfinished = new Collection(services.runtime.records, 'proposals-unfinished', z.literal(true));
  }

  async open(monitor: Monitor, alert: Alert): Promise<void> {
    if (!(await this.proposals.get(alert.id))) {
      const draft = await draftProposal(this.services, monitor, alert);
      await this.unfinished.insert(alert.id, true);
      await this.proposals.insert(alert.id, draft);
    }
    await this.advanceSoon(alert.id);
  }

  /** Now, or else at the next tick. */
  async advanceSoon(id: string): Promise<void> {
    if (mayChainAudits(this.services.runtime.queue)) await this.advance(id);
  }

  /** Also takes up a trial that was paused, or whose process died. */
  async resume(id: string): Promise<void> {
    const proposal = await this.proposals.get(id);
    const attempt = proposal?.status === 'trying' ? attemptUnderWay(proposal) : undefined;
    if (attempt) await this.services.comparisons.resume(attempt.comparisonId);
    await this.advanceSoon(id);
  }

  async tick(): Promise<void> {
    await allEnded((await collect(this.unfinished.scan())).map(({ key }) => this.advance(key)));
  }

  find(id: string): Promise<StoredProposal | undefined> {
    return this.proposals.get(id);
  }

  async get(id: string): Promise<StoredProposal> {
    const proposal = await this.find(id);
    if (!proposal) throw new NotFoundError(`There is no proposal "${id}".`);
    return proposal;
  }

  /** Newest first. A monitor's are its own, and not those of a removed one that had its name. */
  async list(filter: {
    monitor?: string;
    status?: Status;
    limit: number;
    after?: string;
  }): Promise<Page<Proposal>> {
    const { monitor, status, ...range } = filter;
    const current =
      monitor === undefined ? undefined : await this.services.monitors.store.monitors.get(monitor);
    const matches = (each: Proposal): boolean =>
      each.createdAt >= (current?.createdAt ?? '') &&
      each.monitor === (monitor ?? each.monitor) &&
      each.status === (status ?? each.status);
    return this.proposals.page({ ...range, matches, descending: true });
  }

  /** Puts the fix in use and resolves the alert. If it is cut short, approving again finishes it. */
  async approve(id: string, act: Act): Promise<Proposal> {
    const { versions, monitors } = this.services;
    const { model, basedOn, domain, attempts, ...proposal } = await this.inStatus(
      id,
      ['ready', 'approved'],
      'approved',
    );
    const [base, prompt] = [
      await versions.get(model, basedOn ?? 0),
      required(attempts.at(-1)?.prompt ?? undefined, 'A fix'),
    ];
    const prompts =
      domain === undefined
        ? { text: prompt, domainPrompts: base.domainPrompts }
        : { text: null, domainPrompts: { ...base.domainPrompts, [domain]: prompt } };
    const version = await versions.follow(model, base.number, {
      ...prompts,
      ...act,
      source: 'proposal',
      proposalId: id,
    });

    const { at, ...decided } = actSchema.parse(version);

    // The new version is the deciding write, so this stands even over a rejection made in the same moment.
    const approved = await this.record(id, { status: 'approved', decision: { ...decided, at } });
    const monitor = await monitors.store.monitors.get(proposal.monitor);
    if (monitor) await monitors.resolve(monitor, { ...decided, fix: { alertId: id, prompt } });
    return approved;
  }

  /** The alert stays open. */
  async reject(id: string, act: Act): Promise<Proposal> {
    await this.move(id, ['ready'], { status: 'rejected', decision: { ...act, at: this.now() } });
    return this.inStatus(id, ['rejected'], 'rejected');
  }

  async rollBack(id: string, act: Act): Promise<Proposal> {
    const { versions, runtime } = this.services;
    const { model, basedOn, monitor } = await this.inStatus(id, ['approved'], 'rolled back');
    const before = basedOn ?? 0;
    const version = await versions.follow(model, before + 1, {
      ...(await versions.restoring(model, before, act)),
      proposalId: id,
    });
    const proposal = await this.record(id, { status: 'rolled-back', rollback: { ...act, at: version.at } });
    await this.services.onRollBack(version);
    await runtime.notifier.notify(
      `Monitor ${monitor}: a fix was rolled back`,
      `Proposal ${id}, by ${act.by}: ${act.reason}`,
    );
    return proposal;
  }

  /** Takes purged audits' cases out of each diagnosis. */
  async forget(purge: Purge): Promise<void> {
    for await (const { id, diagnosis } of this.proposals.values()) {
      const failingCases = diagnosis.failingCases.filter(({ auditId }) => !purge.takes(auditId));
      if (failingCases.length === diagnosis.failingCases.length) continue;
      await this.proposals.update(
        id,
        (current) => current && { ...current, diagnosis: { ...diagnosis, failingCases } },
      );
    }
  }

  /** Its alert was resolved in some other way. */
  async withdraw(id: string): Promise<void> {
    if (await this.proposals.get(id)) await this.move(id, ['trying', 'ready'], { status: 'withdrawn' });
  }

  /** Takes the search as far as it can go now. It looks again after letting go, as a trial may have ended meanwhile. */
  private async advance(id: string): Promise<void> {
    while (await this.claim(id)) {
      try {
        await this.search(id);
      } finally {
        await this.proposals.update(id, (proposal) => proposal && { ...proposal, busyUntil: 0 });
      }
    }
  }

  private async claim(id: string): Promise<boolean> {
    const { runtime, comparisons } = this.services;
    const now = runtime.clock.now();
    const stored = await this.proposals.read(id);
    if (!stored || stored.value.busyUntil > now || !(await this.unfinished.get(id))) return false;
    const attempt = stored.value.status === 'trying' ? attemptUnderWay(stored.value) : undefined;
    const trial = attempt && (await comparisons.find(attempt.comparisonId));
    if (trial?.status === 'running' || trial?.status === 'paused') return false;
    return this.proposals.put(id, { ...stored.value, busyUntil: now + LEASE_MS }, stored.version + 1);
  }

  private async search(id: string): Promise<void> {
    let proposal = await this.get(id);
    while (proposal.status === 'trying') {
      const progress = await takeStep(this.services, proposal);
      if (!progress) return;
      proposal = await this.move(id, ['trying'], progress);
    }
    await this.announce(proposal);
    await this.unfinished.delete(id);
  }

  private async announce({ id, monitor, status, reason, attempts }: Proposal): Promise<void> {
    if (status !== 'ready' && status !== 'no-fix') return;
    await this.services.runtime.notifier.notify(
      `Monitor ${monitor}: ${status === 'ready' ? 'a fix is ready for approval' : 'no fix was found'}`,
      `${reason ?? attempts.at(-1)?.trial?.headline ?? ''}\nSee it with: evenhand prompt proposal ${id}`,
    );
  }

  private async inStatus(id: string, allowed: readonly Status[], action: string): Promise<StoredProposal> {
    const proposal = await this.get(id);
    if (allowed.includes(proposal.status)) return proposal;
    throw new ConflictError(`Proposal ${id} cannot be ${action}: its status is ${proposal.status}.`);
  }

  private async move(
    id: string,
    from: readonly Status[],
    change: Partial<Proposal>,
  ): Promise<StoredProposal> {
    const moved = await this.proposals.update(id, (proposal) =>
      proposal && from.includes(proposal.status) ? { ...proposal, ...change } : undefined,
    );
    return moved ?? this.get(id);
  }

  private record(id: string, change: Partial<Proposal>): Promise<StoredProposal> {
    return this.move(id, ['ready', 'rejected', 'withdrawn', 'approved'], change);
  }

  private now(): string {
    return new Date(this.services.runtime.clock.now()).toISOString();
  }
}
