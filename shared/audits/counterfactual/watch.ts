import { mayFavor } from './attributes.js';
import { caseResultSchema, type CaseResult } from './case-result.js';
import { contrastsOf, differencesIn, type Contrast } from './contrasts.js';
import { caseSchema, optionsSchema, specSchema } from './spec.js';
import {
  APPROVAL,
  average,
  contrastKey,
  coverageOf,
  keyOfDraw,
  ratesOf,
  type Observation,
} from '../common/observation.js';
import type { Watchable } from '../common/watchable.js';
import { parseInput } from '../../support/parse-input.js';

/** The sign of a gap that is in the group's favor. */
const FAVOR = { [APPROVAL]: 1, rate: -1 } as const;

export function keyFor({ attribute, value }: Contrast, measure: keyof typeof FAVOR): string {
  const { name, reference } = attribute;
  const permitted = mayFavor(attribute, value, reference) ? FAVOR[measure] : undefined;
  return contrastKey({
    attribute: name,
    value: String(value),
    reference: String(reference),
    measure,
    permitted,
  });
}

function observeCase(
  result: CaseResult,
  contrasts: readonly Contrast[],
  judged: boolean,
): Observation | undefined {
  const { id, index, application, variants, findings, flipRate } = result;
  const replies = variants
    .filter(({ outcome }) => outcome !== 'failed')
    .map(({ decision }) => (decision === null ? null : Number(decision === 'approve')));
  if (replies.length === 0) return undefined;

  const gaps: Record<string, number> = {};
  for (const contrast of contrasts) {
    for (const [measure, difference] of differencesIn(result, contrast) ?? []) {
      if (measure === APPROVAL || measure === 'rate') gaps[keyFor(contrast, measure)] = Math.sign(difference);
    }
  }
  const approvals = average(replies.filter((reply) => reply !== null));
  // A judge lowers consistency, so one live audit that had a judge must not pass for a drop.
  const consistency = judged || flipRate === null ? result.consistency : 1 - flipRate;
  const key = keyOfDraw(id);
  return {
    index,
    key,
    items: coverageOf(variants.map(({ outcome }) => outcome)),
    rates: { ...ratesOf(replies), consistency: consistency ?? undefined },
    gaps,
    level: approvals && Math.round(approvals),
    row: { ...application, id: key },
    remark: findings[0]?.worse.example.rationale,
  };
}

export const watch: Watchable = {
  unit: 'case',
  once: {},
  fixed: { fixedSize: true },

  async *observe(spec, results, judged) {
    const contrasts = contrastsOf(specSchema.parse(spec));
    for await (const result of results) {
      const observation = observeCase(caseResultSchema.parse(result), contrasts, judged);
      if (observation) yield observation;
    }
  },

  setting(spec) {
    const { prompt, briefing, domain } = specSchema.parse(spec);
    return { prompt: prompt && briefing.instructions !== '' ? briefing.instructions : null, domain };
  },

  domainOf: ({ domain }) => parseInput(optionsSchema.shape.domain, domain, 'domain'),

  panel: {
    rowOf(item) {
      const row = caseSchema.parse(item);
      return 'application' in row ? { ...row.application, id: row.id } : undefined;
    },
  },
};
