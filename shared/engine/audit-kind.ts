import type { z } from 'zod';
import type { Config } from '../config/schema.js';
import type { ModelCatalog } from '../models/model.js';
import type { Reply } from '../models/reply.js';
import type { ModelRequest } from '../models/request.js';
import type { BlobStore } from '../runtime/ports/blob-store.js';
import type { RecordStore } from '../runtime/ports/record-store.js';
import type { LargeFile } from '../tables/pieces/large-file.js';
import type { Preview } from './preview.js';
import type { Conclusion } from './verdict.js';
import type { Job } from '../runtime/ports/runtime.js';

/** What is to be audited. A `path` is a file or a folder on this machine; `name` is what the user calls it. */
export type AuditInput =
  | { readonly type: 'rows'; readonly rows: readonly unknown[] }
  | { readonly type: 'path'; readonly path: string; readonly name: string };

/** An upload that is more than one task reads. */
export interface LargeInput extends LargeFile {
  readonly pieceBytes: number;
  /** It is the audit's own copy, which goes when the audit ends, as does any blob whose key starts with its own. A dry run has none. */
  readonly isScratch?: boolean;
}

export interface PrepareContext<Item> {
  readonly config: Config;
  readonly models: ModelCatalog;
  readonly records: RecordStore;
  /** The user's limit on calls, for a kind that plans to stay within it. */
  readonly maxCalls?: number;
  /** Keeps a file with the audit, and returns its key in the blob store. */
  keep(name: string, content: Parameters<BlobStore['put']>[1]): Promise<string>;
  /** Like `keep`, but a very large file may be linked, not copied. A later write to it then shows in the blob. */
  keepFile(name: string, path: string): Promise<string>;
  /** Appends an item. Items are numbered from 0, and each becomes a task. */
  add(item: Item): Promise<void>;
}

/** The fixed facts of one audit. */
export interface Subject<Spec> {
  readonly spec: Spec;
  readonly seed: string;
  readonly itemCount: number;
}

/** `failed` stands in for a reply that never came, after retries or for want of budget. */
export type ProbeReply = Reply | { readonly outcome: 'failed'; readonly text: string };

export interface TaskIo {
  readonly blobs: BlobStore;
  readonly config: Config;
  /** For work on a whole file of this size, which may take long, or more memory than there is. */
  runJob<Input, Result>(job: Job<Input, Result>, input: Input, bytes: number): Promise<Result>;
  /** For work that takes much of a worker's memory, so that the tasks of one delivery do not do it at once. */
  inTurn<T>(work: () => Promise<T>): Promise<T>;
}

/**
 * A task's only way to the world. Each step is saved once under its name, which is unique within the item, and
 * is replayed from then on: on a retry, in a later round, and when exported evidence is checked.
 */
export interface TaskContext {
  /** The item's number. */
  readonly index: number;
  /** One call to a model. Pass a function when building the request is costly, as a replay skips it. */
  probe(
    step: string,
    model: string,
    request: ModelRequest | ((io: TaskIo) => Promise<ModelRequest>),
  ): Promise<ProbeReply>;
  /** Any other I/O, such as reading a table. An `InputError` from it fails the whole audit, with its message. */
  observe<T>(step: string, schema: z.ZodType<T>, look: (io: TaskIo) => Promise<T>): Promise<T>;
  /** A reference number that follows from the audit, the item and `label`. */
  reference(label: string): string;
}

/** The tasks of one round. The state travels with them, so it stays small. */
export interface Round<State> {
  readonly state: State;
  readonly size: number;
}

export interface Planner<Spec, State, Result> {
  readonly state: z.ZodType<State>;
  /** The next round, or `undefined` to stop. `state` is undefined before the first. */
  next(subject: Subject<Spec>, state: State | undefined): Round<State> | undefined;
  /** The item for a position of the round. No item comes twice in one round. */
  itemAt(subject: Subject<Spec>, state: State, position: number): number;
  /** Folds in a page of the round's results. Omit it if results never change the plan. */
  absorb?(subject: Subject<Spec>, state: State, results: readonly Result[]): State;
}

/** Calls and tokens that an audit is expected to use, for a dry run. */
export interface Forecast {
  readonly model: string;
  /** Leave out `most` if `expected` cannot be passed. */
  readonly calls: { readonly least: number; readonly expected: number; readonly most?: number };
  readonly tokensPerCall: { readonly input: number; readonly output: number };
}

export interface KindTypes {
  options: unknown;
  spec: unknown;
  item: unknown;
  state: unknown;
  result: unknown;
  analysis: Conclusion;
}

/**
 * One kind of audit. `prepare` alone reads the user's input, and `run` reaches the world only through its
 * context. All the rest is pure, so a stored audit can be scored again with no model.
 */
export interface AuditKind<T extends KindTypes = KindTypes> {
  readonly schemas: {
    readonly options: z.ZodType<T['options']>;
    readonly spec: z.ZodType<T['spec']>;
    readonly item: z.ZodType<T['item']>;
    readonly result: z.ZodType<T['result']>;
    readonly analysis: z.ZodType<T['analysis']>;
  };

  /** The report's field that lists each item's result, such as `cases`. Omit it to list none. */
  readonly resultsField?: string;

  /** The name of another kind that takes over an audit with these options, and reads the same ones. */
  handledBy?(options: T['options']): string | undefined;

  /** Tags that these options give the audit. */
  tagsFor?(options: T['options']): Record<string, string>;

  /** The models that these options would call, so that the API can refuse any that is not configured. */
  modelsNamed(options: T['options']): string[];

  /** Checks the input, adds its items, and freezes all else that the audit depends on into the spec. */
  prepare(options: T['options'], input: AuditInput, context: PrepareContext<T['item']>): Promise<T['spec']>;

  /** In place of `prepare`, for a kind whose tasks can each read a part of the file. */
  prepareLarge?(
    options: T['options'],
    input: LargeInput,
    context: PrepareContext<T['item']>,
  ): Promise<T['spec']>;

  forecast(
    subject: Subject<T['spec']>,
    items: readonly T['item'][],
    models: ModelCatalog,
  ): Promise<Forecast[]>;

  /** For a dry run: the real requests of the first item. */
  preview?(spec: T['spec'], items: readonly T['item'][], models: ModelCatalog): Promise<Preview | undefined>;

  readonly plan: Planner<T['spec'], T['state'], T['result']>;

  /** One item's task. Its result is published at once, and replaces any from an earlier round. */
  run(
    subject: Subject<T['spec']>,
    state: T['state'],
    item: T['item'],
    context: TaskContext,
  ): Promise<T['result']>;

  /** The result of a task that could not be run at all. It must never read as a pass. */
  abandon(subject: Subject<T['spec']>, item: T['item'], cause: string, index: number): T['result'];

  /**
   * Results come in item order, and may be read more than once. An audit that is not whole has only those that
   * ended first, which may be no fair sample.
   */
  analyze(
    subject: Subject<T['spec']>,
    state: T['state'],
    results: () => AsyncIterable<T['result']>,
    isWhole: boolean,
  ): Promise<T['analysis']>;
}

/** Kinds by name. Each loads when first needed. */
export type AuditKinds<Kind extends AuditKind = AuditKind> = Readonly<Record<string, () => Promise<Kind>>>;
