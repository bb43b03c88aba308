import { z } from 'zod';
import {
  bestStreak,
  bet,
  gamblersSchema,
  meanOf,
  momentsSchema,
  newGamblers,
  NO_VALUES,
  standardErrorOf,
  varianceOf,
  withValue,
  type Moments,
} from '../../stats/change-detection.js';
import {
  APPROVAL,
  contrastFrom,
  contrastSchema,
  rateNameSchema,
  type Contrast,
  type Observation,
  type RateName,
} from '../../audits/common/observation.js';

const ALARM_AT = 10_000;
const RATE_STAKES = [0.03, 0.08, 0.2, 0.45, 0.85];
const GAP_STAKES = [0.1, 0.2, 0.35, 0.6];
/** A change of less than one point is not drift. */
const LEAST_MARGIN = 0.01;
/** `ALARM_AT` allows for one contrast of this variance. More or noisier ones need more evidence, in proportion. */
const USUAL_NOISE = 0.1;

/** The baseline's values, by the name of a rate or the key of a contrast. */
export const normsSchema = z.record(z.string(), momentsSchema);
export type Norms = z.infer<typeof normsSchema>;

/** By direction (`+` or `-`) and then the name or key. */
export const streamsSchema = z.record(
  z.string(),
  z.object({ gamblers: gamblersSchema, alarmed: z.boolean() }),
);
export type Streams = z.infer<typeof streamsSchema>;

export const signalSchema = z.object({
  measure: z.enum([...rateNameSchema.options, 'gap']),
  contrast: contrastSchema.optional().describe('For a gap: which groups'),
  baseline: z.number(),
  recent: z.number().describe('The mean since the change'),
  values: z.int().describe('How many values that mean is over'),
  since: z.string().describe('When the run began in which the change most likely came'),
});
export type Signal = z.infer<typeof signalSchema>;

const isRate = (name: string): name is RateName => !name.startsWith('{');

export function learn(norms: Norms, observations: readonly Observation[]): Norms {
  const learned = { ...norms };
  for (const { rates, gaps } of observations) {
    for (const [name, value] of Object.entries<number | undefined>({ ...rates, ...gaps })) {
      if (value !== undefined) learned[name] = withValue(learned[name] ?? NO_VALUES, value);
    }
  }
  return learned;
}

const isStanding = (norm: Moments, sign: number): boolean =>
  sign * meanOf(norm) - 3 * standardErrorOf(norm) > LEAST_MARGIN;

/** The contrasts in which the baseline itself has a gap. They are findings, and only their growth is drift. */
export function standingGaps(norms: Norms): { contrast: Contrast; gap: number }[] {
  return Object.entries(norms).flatMap(([key, norm]) => {
    if (isRate(key)) return [];
    const [contrast, gap] = [contrastFrom(key), meanOf(norm)];
    return isStanding(norm, Math.sign(gap)) && contrast.permitted !== Math.sign(gap)
      ? [{ contrast, gap }]
      : [];
  });
}

interface Rule {
  readonly id: string;
  readonly stakes: readonly number[];
  readonly alarmAt: number;
  excess(value: number): number;
}

/** Consistency is watched for a fall, and each other rate for a rise. */
function rateRules(name: RateName, norm: Moments): Rule[] {
  const risk = (value: number): number => (name === 'consistency' ? 1 - value : value);
  const limit = risk(meanOf(norm)) + Math.max(LEAST_MARGIN, 2 * standardErrorOf(norm));
  const id = (name === 'consistency' ? '-' : '+') + name;
  return norm.count === 0
    ? []
    : [{ id, stakes: RATE_STAKES, alarmAt: ALARM_AT, excess: (value) => risk(value) / limit - 1 }];
}

function gapRules(key: string, norms: Norms): Rule[] {
  const { measure, permitted } = contrastFrom(key);
  const isApproval = measure === APPROVAL;
  const norm = norms[key] ?? NO_VALUES;
  const noise = Object.entries(norms)
    .filter(([other]) => !isRate(other) && (contrastFrom(other).measure === APPROVAL) === isApproval)
    .reduce((sum, [, moments]) => sum + varianceOf(moments), 0);

  return [1, -1]
    .filter((sign) => sign !== permitted)
    .map((sign) => {
      // On a frozen panel a graded answer leans one way by itself, as one image differs from the next.
      const usual =
        !isApproval || isStanding(norm, sign) ? sign * meanOf(norm) + 2 * standardErrorOf(norm) : 0;
      const margin = Math.max(LEAST_MARGIN, usual);
      return {
        id: (sign > 0 ? '+' : '-') + key,
        stakes: GAP_STAKES,
        alarmAt: ALARM_AT * Math.max(1, noise / USUAL_NOISE),
        excess: (value) => (sign * value - margin) / (1 + margin),
      };
    });
}

/** Watches every rate and contrast against a baseline. An alarm stays raised until the streams are thrown away. */
export class Detector {
  readonly streams: Streams;
  private readonly rules = new Map<string, Rule[]>();

  constructor(
    private readonly norms: Norms,
    streams: Streams = {},
  ) {
    this.streams = structuredClone(streams);
  }

  /** Says whether any stream that this value belongs to is in alarm. */
  add({ rates, gaps }: Pick<Observation, 'rates' | 'gaps'>, at: string): boolean {
    let alarmed = false;
    for (const [name, value] of [...Object.entries<number | undefined>(rates), ...Object.entries(gaps)]) {
      if (value === undefined) continue;
      for (const rule of this.rulesFor(name)) {
        const stream = (this.streams[rule.id] ??= { gamblers: newGamblers(rule.stakes), alarmed: false });
        if (bet(stream.gamblers, value, rule.excess(value), at) >= rule.alarmAt) stream.alarmed = true;
        alarmed ||= stream.alarmed;
      }
    }
    return alarmed;
  }

  /** What has moved. */
  signals(): Signal[] {
    const alarmed = Object.entries(this.streams).filter(([, stream]) => stream.alarmed);
    return alarmed.map(([id, { gamblers }]) => {
      const name = id.slice(1);
      const { count, sum, since } = bestStreak(gamblers);
      const what = isRate(name)
        ? { measure: name }
        : { measure: 'gap' as const, contrast: contrastFrom(name) };
      const baseline = meanOf(this.norms[name] ?? NO_VALUES);
      return { ...what, baseline, recent: sum / count, values: count, since };
    });
  }

  private rulesFor(name: string): Rule[] {
    const rules =
      this.rules.get(name) ??
      (isRate(name) ? rateRules(name, this.norms[name] ?? NO_VALUES) : gapRules(name, this.norms));
    this.rules.set(name, rules);
    return rules;
  }
}
