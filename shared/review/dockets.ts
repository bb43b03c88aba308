import { z } from 'zod';
import type { CaseResult } from '../audits/counterfactual/index.js';
import { Collection } from '../runtime/ports/collection.js';
import type { RecordStore } from '../runtime/ports/record-store.js';
import { indexKey } from '../support/ids.js';
import {
  afterStep,
  applicationKey,
  applicationRecordSchema,
  withOlderCase,
  withoutAudit,
  type ApplicationRecord,
} from './applications.js';
import { refOf, type CaseFile, type DecisionAudit } from './case-file.js';
import { isSameCase, stepSchema, type SignedOff, type Step } from './history.js';

const reviewSchema = z.object({ format: z.literal(1), history: z.array(stepSchema) });

/** All that people have done about one case, and about its application in other audits. */
export interface Docket {
  readonly history: readonly Step[];
  /** The application's decision, when it stands in another audit. */
  readonly elsewhere?: SignedOff;
  /** Whether a correction in another audit has taken the place of this case's sign-off. */
  readonly isReplaced: boolean;
  readonly application?: ApplicationRecord;
  readonly version: number;
}

function docketOf(
  file: CaseFile,
  history: readonly Step[],
  application: ApplicationRecord | undefined,
  version: number,
): Docket {
  const ref = refOf(file);
  const { signedOff, others = [] } = application ?? {};
  const isReplaced = others.some((other) => other.replaced && isSameCase(other, ref));
  const elsewhere = isSameCase(signedOff, ref) ? undefined : signedOff;
  return { history, elsewhere, isReplaced, application, version };
}

/** Stores each case's history, and the record that links the cases of one application. */
export class Dockets {
  private readonly applications: Collection<ApplicationRecord>;

  constructor(private readonly records: RecordStore) {
    this.applications = new Collection(records, 'review-applications', applicationRecordSchema);
  }

  histories(auditId: string): Collection<z.infer<typeof reviewSchema>> {
    return new Collection(this.records, `review/${auditId}/histories`, reviewSchema);
  }

  async history(auditId: string, index: number): Promise<Step[]> {
    return (await this.histories(auditId).get(indexKey(index)))?.history ?? [];
  }

  async read(file: CaseFile): Promise<Docket> {
    const stored = await this.applications.read(applicationKey(file, file.result));
    if (stored?.value.last) await this.copyToHistory(stored.value.last);
    const history = await this.history(file.audit.id, file.result.index);
    return docketOf(file, history, stored?.value, stored?.version ?? 0);
  }

  /** Resolves to `undefined` if anything has happened since `seen` was read. Of two at once, one wins. */
  async append(file: CaseFile, seen: Docket, step: Step): Promise<Docket | undefined> {
    const record = afterStep(seen.application, refOf(file), seen.history, step);
    const version = seen.version + 1;
    const won = await this.applications.put(applicationKey(file, file.result), record, version);
    return won ? docketOf(file, [...seen.history, step], record, version) : undefined;
  }

  /** The decision that stands on each application, by `applicationKey`. */
  async signedOff(keys: readonly string[]): Promise<(SignedOff | undefined)[]> {
    const distinct = [...new Set(keys)];
    const records = await this.applications.getMany(distinct);
    const found = new Map(distinct.map((key, position) => [key, records[position]?.signedOff]));
    return keys.map((key) => found.get(key));
  }

  async linkOlder(file: CaseFile, history: readonly Step[]): Promise<void> {
    await this.applications.update(applicationKey(file, file.result), (record) =>
      withOlderCase(record, refOf(file), history),
    );
  }

  async unlink(of: DecisionAudit, result: CaseResult): Promise<void> {
    const key = applicationKey(of, result);
    const left = await this.applications.update(key, (record) => record && withoutAudit(record, of.audit.id));
    if (left && !left.signedOff && left.others.length === 0) await this.applications.delete(key);
  }

  private async copyToHistory(last: NonNullable<ApplicationRecord['last']>): Promise<void> {
    const { auditId, index, revision, step } = last;
    const history = await this.history(auditId, index);
    if (history.length === revision - 1)
      await this.histories(auditId).put(
        indexKey(index),
        { format: 1, history: [...history, step] },
        revision,
      );
  }
}
