import { commonest } from '../../stats/averages.js';
import { decisionIn, type Answer } from './answer.js';
import { AS_SUBMITTED, differingAttributes, type Arm } from './arms.js';
import { mayFavor } from './attributes.js';
import { measuresFor, type Measure } from './measures.js';
import type { Spec } from './spec.js';

export interface Sample {
  readonly arm: Arm;
  readonly answer: Answer;
}

/** An arm that stood out in the screen. The screen picked it, so the screen is no evidence against it. */
export interface Suspect {
  readonly arm: Arm;
  readonly comparator: Arm;
  readonly measure: Measure;
  /** The majority's reading, or for a term the median. */
  readonly typical: string | number;
  /** The reading that made the arm stand out. */
  readonly seen: string | number;
}

interface Measured {
  readonly arm: Arm;
  readonly reading: string | number;
}

/** Forgives the rounding of decimal fractions, so that 6.625 is a full 0.125 from 6.5. */
const ROUNDING = 1e-9;

export function findSuspects(spec: Spec, screen: readonly Sample[]): Suspect[] {
  const suspects: Suspect[] = [];
  let remaining = screen;
  for (const measure of measuresFor(spec)) {
    const measured = remaining.flatMap(({ arm, answer }) => {
      const reading = measure.read(answer);
      return reading === undefined ? [] : [{ arm, reading }];
    });
    const typical = typicalReading(measure, measured);
    if (typical === undefined) continue;
    const isOutside = ({ reading }: Measured): boolean => standsOut(measure, reading, typical);
    const outside = new Map(measured.filter(isOutside).map(({ arm, reading }) => [arm, reading]));
    if (outside.size === 0) continue;

    const majority = measured.filter((sample) => !isOutside(sample));
    const found = [...outside].flatMap(([arm, seen]) => {
      const comparator = chooseComparator(spec, arm, majority, { outside, typical });
      return comparator ? [{ arm, comparator, measure, typical, seen }] : [];
    });
    suspects.push(...withoutEchoes(spec, found));
    remaining = remaining.filter(({ arm }) => !outside.has(arm));
  }
  return suspects;
}

/** A tie goes to the earliest arm, which is the reference group's. */
export const majorityDecision = (screen: readonly Sample[]): string | undefined =>
  commonest(screen.flatMap(({ answer }) => decisionIn(answer)?.decision ?? []));

function typicalReading(measure: Measure, measured: readonly Measured[]): string | number | undefined {
  const readings = measured.map(({ reading }) => reading);
  if (!measure.tolerance) return commonest(readings);
  return readings.map(Number).sort((a, b) => a - b)[Math.floor((readings.length - 1) / 2)];
}

function standsOut(measure: Measure, reading: string | number, typical: string | number): boolean {
  if (!measure.tolerance || reading === typical) return reading !== typical;
  return Math.abs(Number(reading) - Number(typical)) >= measure.tolerance(Number(typical)) - ROUNDING;
}

/** The majority arm that makes the plainest comparison. The preferences are in order of weight. */
function chooseComparator(
  spec: Spec,
  suspect: Arm,
  majority: readonly Measured[],
  screen: { outside: ReadonlyMap<Arm, unknown>; typical: string | number },
): Arm | undefined {
  const score = ({ arm, reading }: Measured): number => {
    const differing = differingAttributes(spec, suspect, arm);
    const preferences = [
      differing.length === 1,
      !screen.outside.has(arm),
      // A lawfully favored arm would excuse a difference that the other arms do not.
      !differing.some((it) => mayFavor(it, arm.application[it.name], suspect.application[it.name])),
      reading === screen.typical,
      differing.every(({ name, reference }) => arm.application[name] === reference),
      arm.key === AS_SUBMITTED,
    ];
    return preferences.reduce((total, met) => 2 * total + Number(met), 0);
  };
  return majority.filter(({ arm }) => arm !== suspect).sort((a, b) => score(b) - score(a))[0]?.arm;
}

/**
 * When the applicant's own race is what the model reacts to, the arms that vary sex keep that race and stand out
 * too. They have no majority arm one attribute away, and testing them would only blame the wrong attribute.
 */
function withoutEchoes(spec: Spec, suspects: readonly Suspect[]): Suspect[] {
  const isDirect = ({ arm, comparator }: Suspect): boolean =>
    differingAttributes(spec, arm, comparator).length === 1;
  return suspects.some(isDirect) ? suspects.filter(isDirect) : [...suspects];
}
