import type { CaseResult } from '../audits/counterfactual/index.js';
import { Collection, type Page } from '../runtime/ports/collection.js';
import type { RecordStore } from '../runtime/ports/record-store.js';
import { sha256 } from '../support/hash.js';
import { indexKey } from '../support/ids.js';
import { caseRefSchema, type CaseRef } from './history.js';

type Named = Pick<CaseResult, 'id' | 'index'>;

/** An id is typed in any letter case, and may be longer than a key. */
const prefixOf = (caseId: string): string => `${sha256(caseId.trim().toLowerCase()).slice(0, 24)}/`;
const keyOf = (auditId: string, { id, index }: Named): string =>
  `${prefixOf(id)}${auditId}/${indexKey(index)}`;

/** Where each case id occurs, across audits. */
export class CaseIndex {
  private readonly refs: Collection<CaseRef>;

  constructor(records: RecordStore) {
    this.refs = new Collection(records, 'review-case-ids', caseRefSchema);
  }

  add(auditId: string, cases: readonly Named[]): Promise<void> {
    return this.refs.putMany(cases.map((each) => [keyOf(auditId, each), { auditId, index: each.index }]));
  }

  remove(auditId: string, cases: readonly Named[]): Promise<void> {
    return this.refs.delete(...cases.map((each) => keyOf(auditId, each)));
  }

  /** The newest audit first. */
  page(caseId: string, limit: number, cursor?: string): Promise<Page<CaseRef>> {
    const prefix = prefixOf(caseId);
    return this.refs.page({
      prefix,
      limit,
      descending: true,
      after: cursor?.startsWith(prefix) ? cursor : undefined,
    });
  }
}
