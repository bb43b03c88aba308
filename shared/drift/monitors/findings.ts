import { unequalTreatment, type Finding } from '../../audits/common/finding.js';
import { describeGap } from '../../audits/common/observation.js';
import type { Act } from '../../evidence/evidence.js';
import type { Alert, Monitor, Run } from './monitor.js';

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

export const rollbackFinding = (
  { name, model, example, lastRun }: Monitor,
  { number, by, reason }: Act & { readonly number: number },
): Finding => ({
  ...{
    source: 'monitor',
    subject: name,
    key: `rollback/${model}/${number}`,
    example,
    auditId: lastRun?.id ?? '',
  },
  title: `A fix for ${model} was rolled back`,
  detail: `The prompt that drifted is in use again. ${by} gave this reason: ${reason}`,
  nextStep: "Read the monitor's next run, and mend the prompt another way.",
});
