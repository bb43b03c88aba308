import type { AuditKind, AuditKinds, KindTypes } from '../../engine/audit-kind.js';
import type { Audit } from '../../engine/audit.js';
import type { Exchange } from '../../engine/task-record.js';
import type { Renderer } from '../../reports/source.js';
import type { Problem } from './finding.js';
import type { Watchable } from './watchable.js';

/** A kind's whole story: what the engine runs, and all that the rest of the product asks of it. */
export interface KindDefinition<T extends KindTypes = KindTypes> extends AuditKind<T> {
  /** Loaded when first needed, as the workers that make the calls draw no report. */
  renderer(): Promise<Renderer>;

  /** What in a flagged audit needs a person. */
  findings(
    analysis: T['analysis'],
    results: () => AsyncIterable<T['result']>,
  ): Problem[] | Promise<Problem[]>;

  /** Names the input that these options bring with them, if they do. The caller then need give none. */
  builtInInput?(options: T['options']): string | undefined;

  /** What its findings are about, if not its model or its file. `undefined` keeps them out of the inbox. */
  subjectOf?(audit: Audit): string | undefined;

  /** Omit it if monitors and comparisons cannot use this kind. */
  readonly watch?: Watchable;

  /** Names a call in a trace. It is `question` by default. */
  roleOfCall?(exchange: Exchange): string;

  /** For a kind whose items each go to a person: whether this one is escalated. */
  isEscalated?(result: T['result']): boolean;
}

export type KindDefinitions = AuditKinds<KindDefinition>;
