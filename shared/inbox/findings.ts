import type { KindDefinition } from '../audits/common/definition.js';
import { MEND_MODEL, type Finding, type Problem } from '../audits/common/finding.js';
import { isForReal, type Audit } from '../engine/audit.js';
import type { Engine } from '../engine/engine.js';

/** Every flagged audit gives at least one, but for a monitor's run, which speaks through its alerts. */
export async function findingsOf(engine: Engine<KindDefinition>, audit: Audit): Promise<Finding[]> {
  const { id: auditId, kind: source, verdict, models, label, tags } = audit;
  if (verdict !== 'flagged' || !isForReal(audit)) return [];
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
