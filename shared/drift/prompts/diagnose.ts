import type { Engine } from '../../engine/engine.js';
import { counted } from '../../support/wording.js';
import type { Alert, Monitor } from '../monitors/monitor.js';
import {
  contrastFrom,
  contrastKey,
  describeContrast,
  type Observation,
} from '../../audits/common/observation.js';
import { readAudit } from '../monitors/read-audit.js';
import type { Diff } from './diff.js';
import type { Diagnosis } from './proposal.js';
import type { KindDefinition } from '../../audits/common/definition.js';

const MOST_FAILING_CASES = 5;

/** How a case shows what the alert is about, if it does. */
function symptomOf({ gaps, rates }: Observation, { signals }: Alert): string | undefined {
  for (const { contrast, recent, baseline } of signals) {
    const sign = contrast && gaps[contrastKey(contrast)];
    if (contrast && sign === Math.sign(recent - baseline))
      return `${describeContrast(contrast)}: ${sign > 0 ? 'higher' : 'lower'}`;
  }
  const moved = signals.map(({ measure }) => measure);
  const [unequal] = Object.entries(gaps).find(([, sign]) => sign !== 0) ?? [];
  if (moved.includes('consistency') && (rates.consistency ?? 1) < 1 && unequal !== undefined)
    return `${describeContrast(contrastFrom(unequal))}: different`;
  const rate = moved.find(
    (measure) => measure !== 'gap' && measure !== 'consistency' && rates[measure] === 1,
  );
  return rate && `Every variant: ${rate}`;
}

async function findFailingCases(
  engine: Engine<KindDefinition>,
  monitor: Monitor,
  alert: Alert,
): Promise<Diagnosis['failingCases']> {
  const found = new Map<string, Diagnosis['failingCases'][number]>();
  for (const auditId of alert.auditIds) {
    if (found.size >= 2 * MOST_FAILING_CASES) break;
    for (const observation of (await readAudit(engine, monitor, auditId))?.observations ?? []) {
      const [{ key: id, index }, summary] = [observation, symptomOf(observation, alert)];
      if (summary !== undefined && !found.has(id)) found.set(id, { auditId, index, id, summary });
    }
  }
  // At least half are left out, or a small panel's trial would have no case left that could show the fix working.
  return [...found.values()].slice(0, Math.min(MOST_FAILING_CASES, Math.floor(found.size / 2)));
}

const CAUSES: Readonly<Record<Diagnosis['cause'], string>> = {
  prompt: 'The likely cause is the change to the prompt.',
  'served-model': 'The likely cause is the new served model. There is no prompt to restore.',
  both: 'The prompt and the served model both changed, and either could be the cause.',
  unknown: 'No change is on record. The provider may have changed the model without saying so.',
};

/** Reads the monitor's own audits and the prompt's history. It calls no model. */
export async function diagnose(
  engine: Engine<KindDefinition>,
  monitor: Monitor,
  alert: Alert,
  promptChange: Diff,
): Promise<Diagnosis> {
  const { promptChanged, servedModelChanged } = alert;
  const cause = promptChanged
    ? servedModelChanged
      ? 'both'
      : 'prompt'
    : servedModelChanged
      ? 'served-model'
      : 'unknown';
  const edits = (['removed', 'added'] as const).flatMap((wanted) => {
    const passages = promptChange.filter(({ change }) => change === wanted).length;
    return passages === 0 ? [] : [`The prompt had ${counted(passages, 'passage')} ${wanted}.`];
  });
  const failingCases = await findFailingCases(engine, monitor, alert);
  return { cause, summary: [...alert.summary, ...edits, CAUSES[cause]], promptChange, failingCases };
}
