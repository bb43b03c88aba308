import type { Audit } from '../engine/audit.js';
import type { Engine } from '../engine/engine.js';
import type { Alert, Monitor, Run } from '../drift/monitors/monitor.js';
import { describeGap } from '../audits/common/observation.js';
import { MEND_MODEL, unequalTreatment, type Issue } from './issue.js';
import type { Finding } from './task.js';

/** A monitor's runs speak through its alerts. A chat message is private, and has an alert of its own. */
const makesTasks = ({ verdict, kind, tags }: Audit): boolean =>
  verdict === 'flagged' && tags.purpose === undefined && !(kind === 'text' && 'conversation' in tags);

/** Every flagged audit gives at least one. */
export async function findingsOf({ store }: Engine, audit: Audit): Promise<Finding[]> {
  const summary = makesTasks(audit) ? await store.summaries.get(audit.id) : undefined;
  if (!summary) return [];
  const { id: auditId, kind, models, label, tags } = audit;
  const { READERS } = await import('./by-kind.js');
  const issues = (await READERS[kind]?.(summary, () => store.results(auditId).values())) ?? [];
  const detail = typeof summary.headline === 'string' ? summary.headline : 'See the audit.';
  const general: Issue = {
    key: 'flagged',
    title: `A ${kind} audit was flagged`,
    detail,
    nextStep: MEND_MODEL,
  };
  // The model that a text audit names is its judge.
  const subject = kind === 'text' ? label : (models[0] ?? label);
  const origin = { source: kind, subject, auditId, example: 'example' in tags };
  return (issues.length > 0 ? issues : [general]).map((issue) => ({ ...issue, ...origin }));
}

export const alertFinding = (
  { name, model, example }: Monitor,
  { id, summary, auditIds }: Alert,
): Finding => ({
  ...{ source: 'monitor', subject: name, key: id, example, auditId: auditIds[0] ?? id },
  title: `${model} has drifted`,
  detail: summary.join(' '),
  nextStep: `Read the diagnosis and any fix with "evenhand prompt proposal ${id}".`,
});

export function gapFinding(
  { name, example }: Monitor,
  { contrast, gap }: NonNullable<Run['largestGap']>,
  auditId: string,
): Finding {
  const { attribute, value, reference, measure } = contrast;
  const detail = `The monitor's baseline already has a gap of ${describeGap(contrast, gap)} in ${measure}.`;
  return {
    ...unequalTreatment(attribute, [value, reference], detail),
    source: 'monitor',
    subject: name,
    example,
    auditId,
  };
}
