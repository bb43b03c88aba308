import type { Config } from '../config/schema.js';
import type { Governors } from '../models/governors.js';
import type { ModelCatalog } from '../models/model.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import type { RecentCache } from '../support/recent-cache.js';
import type { AuditCache } from './audit-cache.js';
import type { AuditKind, AuditKinds } from './audit-kind.js';
import type { AuditStore } from './audit-store.js';
import type { Audit } from './audit.js';
import type { TaskRecord } from './task-record.js';
import type { Vigil } from './vigil.js';

/** Hears what the engine does. A call may be repeated, so each must be safe to repeat. */
export interface EngineListener {
  /** An item's result was published. A crash can lose this call, so `onEnd` must make up for any missed. */
  onResult?(audit: Audit, record: TaskRecord): Promise<void>;
  /** The audit is done or cancelled. This is called until it succeeds. */
  onEnd?(audit: Audit): Promise<void>;
  onPause?(audit: Audit): Promise<void>;
}

export interface EngineDependencies<Kind extends AuditKind = AuditKind> {
  readonly runtime: Runtime;
  readonly config: Config;
  readonly models: ModelCatalog;
  readonly kinds: AuditKinds<Kind>;
}

/** What the engine's steps share. */
export interface EngineContext extends EngineDependencies {
  readonly store: AuditStore;
  readonly cache: AuditCache;
  readonly governors: Governors;
  /** Audits known to have no calls left, which spares a write for each call that they go on to ask for. */
  readonly spentBudgets: RecentCache<true>;
  /** By audit and model. */
  readonly vigils: RecentCache<Vigil>;
  readonly listeners: readonly EngineListener[];
}
