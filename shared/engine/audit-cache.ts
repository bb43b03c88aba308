import type { Clock } from '../runtime/ports/runtime.js';
import { InputError } from '../support/errors.js';
import { parseInput } from '../support/parse-input.js';
import { RecentCache } from '../support/recent-cache.js';
import type { AuditKind, AuditKinds, Subject } from './audit-kind.js';
import type { AuditStore } from './audit-store.js';
import type { Audit } from './audit.js';

/** How long a worker may go on after another process pauses or cancels the audit. */
const STATUS_LIFETIME_MS = 500;
const CAPACITY = 256;

export function loadKind<Kind extends AuditKind>(kinds: AuditKinds<Kind>, name: string): Promise<Kind> {
  const load = Object.hasOwn(kinds, name) ? kinds[name] : undefined;
  if (load) return load();
  throw new InputError(`There is no audit kind "${name}". Choose from: ${Object.keys(kinds).join(', ')}.`);
}

/** The kind that will run an audit with these options, and the options once they are checked. */
export async function kindFor<Kind extends AuditKind>(
  kinds: AuditKinds<Kind>,
  request: { readonly kind: string; readonly options: unknown },
): Promise<{ name: string; kind: Kind; options: unknown }> {
  const named = await loadKind(kinds, request.kind);
  const options = parseInput(named.schemas.options, request.options, 'Options');
  const name = named.handledBy?.(options) ?? request.kind;
  return { name, kind: await loadKind(kinds, name), options };
}

export interface OpenedAudit {
  readonly kind: AuditKind;
  readonly subject: Subject<unknown>;
}

/** Spares each task the reads that all of an audit's tasks share. */
export class AuditCache {
  private readonly audits = new RecentCache<{ audit: Promise<Audit | undefined>; readAt: number }>(CAPACITY);
  private readonly opened = new RecentCache<OpenedAudit>(CAPACITY);

  constructor(
    private readonly store: AuditStore,
    private readonly kinds: AuditKinds,
    private readonly clock: Clock,
  ) {}

  /** The audit as it stood a moment ago. */
  recent(id: string): Promise<Audit | undefined> {
    const now = this.clock.now();
    const known = this.audits.get(id);
    if (known && now - known.readAt < STATUS_LIFETIME_MS) return known.audit;
    const audit = this.store.audits.get(id);
    audit.catch(() => {
      this.forget(id);
    });
    return this.audits.set(id, { audit, readAt: now }).audit;
  }

  forget(id: string): void {
    this.audits.delete(id);
  }

  /** The kind and the fixed facts of an audit whose input has been read. */
  async open({ id, kind: name, seed, itemCount }: Audit): Promise<OpenedAudit> {
    const known = this.opened.get(id);
    if (known) return known;
    const kind = await loadKind(this.kinds, name);
    const spec = kind.schemas.spec.parse(await this.store.specs.get(id));
    return this.opened.set(id, { kind, subject: { spec, seed, itemCount } });
  }
}
