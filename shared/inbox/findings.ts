import { createHash } from 'node:crypto';
import type { KindDefinition } from '../audits/common/definition.js';
import { MEND_MODEL, type Finding, type Problem } from '../audits/common/finding.js';
import { isForReal, type Audit } from '../engine/audit.js';
import type { Engine } from '../engine/engine.js';
import { canonicalJson } from '../support/hash.js';
import type { Raised } from './tasks.js';

/** Every flagged audit gives at least one. */
export async function findingsIn(engine: Engine<KindDefinition>, audit: Audit): Promise<Finding[]> {
  const { id: auditId, kind: source, verdict, models, label, tags } = audit;
  if (verdict !== 'flagged') return [];
  const [kind, summary] = await Promise.all([engine.kind(source), engine.store.summaries.get(auditId)]);
  const subject = kind.subjectOf ? kind.subjectOf(audit) : (models[0] ?? label);
  if (!summary || subject === undefined) return [];

  const problems = await kind.findings(kind.schemas.analysis.parse(summary), async function* () {
    for await (const { result } of engine.store.results(auditId).values())
      yield kind.schemas.result.parse(result);
  });
  const general: Problem = {
    key: 'flagged',
    title: `A ${source} audit was flagged`,
    detail: typeof summary.headline === 'string' ? summary.headline : 'See the audit.',
    nextStep: MEND_MODEL,
  };
  const origin = { source, subject, auditId, example: 'example' in tags };
  return (problems.length > 0 ? problems : [general]).map((problem) => ({ ...problem, ...origin }));
}

/** The same for two audits of the same data under the same settings, whatever their files were called. */
async function fingerprintOf({ store }: Engine<KindDefinition>, auditId: string): Promise<string> {
  const hash = createHash('sha256');
  // The keys of an audit's files hold its id.
  const add = (value: unknown): unknown => hash.update(canonicalJson(value).replaceAll(auditId, ''));
  add((await store.specs.get(auditId)) ?? null);
  for await (const item of store.items(auditId).values()) add(item);
  return hash.digest('hex');
}

/** Those of a real audit. A monitor speaks for its own runs. */
export async function findingsOf(engine: Engine<KindDefinition>, audit: Audit): Promise<Raised[]> {
  if (!isForReal(audit)) return [];
  const known = new Map<string, string>();
  async function fingerprint(auditId: string): Promise<string> {
    const print = known.get(auditId) ?? (await fingerprintOf(engine, auditId));
    known.set(auditId, print);
    return print;
  }
  return (await findingsIn(engine, audit)).map((finding) => ({
    ...finding,
    isAsSeen: async ({ auditId, detail }) =>
      detail === finding.detail && (await fingerprint(auditId)) === (await fingerprint(audit.id)),
  }));
}
