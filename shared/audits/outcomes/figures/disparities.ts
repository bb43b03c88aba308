import { listed } from '../../../support/wording.js';
import type { Disparity, Group, Mean, Stratified } from '../analysis.js';
import type { Observation } from '../observe.js';
import type { Test } from './tests.js';
import type { Weighed } from './weigh.js';

const WORDING: Readonly<Record<Test['measure'], { readonly claim: string; readonly nextStep: string }>> = {
  approval: {
    claim: 'got a favorable decision less often than',
    nextStep:
      'See whether legitimate factors explain it (--control), then look for proxies and alternatives (--alternatives).',
  },
  tpr: {
    claim: 'got a favorable decision, when it was deserved, less often than',
    nextStep:
      "Review a sample of the group's wrong denials, and check that the training data covers the group.",
  },
  fpr: {
    claim: 'got a favorable decision, when it was not deserved, less often than',
    nextStep: 'Check whether exceptions and overrides are granted evenly.',
  },
  price: {
    claim: 'paid more than',
    nextStep: 'Add the factors of the rate sheet (--control), and review discretionary discounts and fees.',
  },
  score: { claim: 'scored lower than', nextStep: 'Find the inputs that carry the difference (--proxies).' },
  'adjusted-approval': {
    claim: 'got a favorable decision less often, with the controls held equal, than',
    nextStep: 'Have a person compare the denied files with approved ones that were no better (--matched).',
  },
  'adjusted-price': {
    claim: 'paid more, with the controls held equal, than',
    nextStep: 'Review who may depart from the rate sheet, and the reasons on file for each departure.',
  },
  'stratified-approval': {
    claim: 'got a favorable decision less often, within the same strata, than',
    nextStep: 'Have a person compare denied and approved files within each stratum (--matched, --match-on).',
  },
};

const HELD_EQUAL: Partial<Record<Test['measure'], string>> = {
  'adjusted-approval': ', with the controls held equal,',
  'stratified-approval': ', within the same strata,',
};
const STEERING_STEP =
  'Check whether these applicants qualified for the cheaper product, who chose for them, and how staff are paid for each.';

const GEOGRAPHY_STEP =
  'Compare marketing, branches and underwriting across these tracts, as a redlining review would.';

export interface Context {
  readonly observation: Observation;
  readonly groups: readonly Group[];
  readonly means: readonly Mean[];
  readonly stratified: readonly Stratified[];
}

interface Controlled {
  /** On a scale where above zero is better for the group, as is `raw`. */
  readonly interval: readonly number[];
  readonly raw: number;
  readonly by: readonly string[];
}

function controlledGap(
  test: Test,
  { observation, groups, means, stratified }: Context,
): Controlled | undefined {
  const isOwn = ({ attribute, value, column }: Pick<Mean, 'attribute' | 'value' | 'column'>): boolean =>
    attribute === test.attribute && value === test.value && column === test.column;
  if (test.measure === 'price') {
    const { gapInterval, controls = [] } = observation.adjustedPrice.find(isOwn) ?? {};
    const raw = means.find((mean) => isOwn(mean) && mean.measure === 'price')?.gap ?? 0;
    return gapInterval ? { interval: gapInterval.map((end) => -end), raw: -raw, by: controls } : undefined;
  }
  if (test.measure !== 'approval') return undefined;
  const [group, adjusted, pooled] = [
    groups.find(isOwn),
    observation.adjusted.find(isOwn),
    stratified.find(isOwn),
  ];
  if (adjusted?.marginalEffectInterval) {
    return { interval: adjusted.marginalEffectInterval, raw: group?.gap ?? 0, by: adjusted.controls };
  }
  if (!pooled?.oddsRatioInterval) return undefined;
  const raw = Math.log((group?.impactRatio ?? NaN) / (group?.denialRatio ?? NaN));
  return { interval: pooled.oddsRatioInterval.map(Math.log), raw, by: observation.input.strata };
}

/** A gap is explained only if none is left to see, and one as large as the raw gap is ruled out. */
function afterControls(test: Test, controlled: Controlled): Partial<Disparity> {
  const sizes = controlled.interval.map((end) => (test.groupIsWorse ? -end : end));
  const factors = listed(controlled.by);
  if (Math.min(...sizes) > 0) {
    const { nextStep } = WORDING[test.measure === 'price' ? 'adjusted-price' : 'adjusted-approval'];
    return { afterControls: 'remains', statement: `A gap remains with ${factors} held equal.`, nextStep };
  }
  if (Math.max(...sizes) < Math.abs(controlled.raw)) {
    const nextStep = `Record the business need for ${factors}, and check for a less discriminatory way to meet it (--alternatives).`;
    return { afterControls: 'explained', statement: `The gap is explained by ${factors}.`, nextStep };
  }
  const statement = `The data cannot say whether it is explained by ${factors}.`;
  return {
    afterControls: 'uncertain',
    statement,
    nextStep: 'Add more decisions, or review the files themselves (--matched).',
  };
}

export function findingOf({ test, pValue }: Weighed, context: Context): Disparity {
  const { attribute, measure, column, groupIsWorse, evidence } = test;
  const { input, outcome } = context.observation;
  const [value, versus] = groupIsWorse ? [test.value, test.reference] : [test.reference, test.value];
  const isSteering = input.basis === 'steering' && measure !== 'score';
  const { claim, nextStep } = isSteering
    ? {
        claim: `got the costlier ${outcome.column} (${outcome.unfavorable.join(', ')}) more often${HELD_EQUAL[measure] ?? ''} than`,
        nextStep: STEERING_STEP,
      }
    : WORDING[measure];
  const isPlace = context.observation.groupings.some(
    ({ name, type }) => name === attribute && type === 'geography',
  );
  const subject = isPlace ? `Tracts with a minority share of ${value}` : `By ${attribute}, ${value}`;
  const other = isPlace ? `those of ${versus}` : versus;
  // Gaps are adjusted against the reference alone.
  const gap = test.isSecondLook ? undefined : controlledGap(test, context);
  const controlled = gap && afterControls(test, gap);
  return {
    ...{ attribute, measure, value, versus, pValue, nextStep: isPlace ? GEOGRAPHY_STEP : nextStep },
    ...(column !== undefined && { column }),
    ...controlled,
    ...(isSteering && { nextStep }),
    statement: `${subject} ${claim} ${other}: ${evidence}. ${controlled?.statement ?? ''}`.trimEnd(),
  };
}
