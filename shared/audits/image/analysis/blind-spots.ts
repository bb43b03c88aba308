import { blocking, caveat, ofSize, type BlindSpot, type Grounds } from '../../../engine/verdict.js';
import { tQuantile } from '../../../stats/distributions.js';
import { groupBy, smallestPValues } from '../../../stats/permutation.js';
import { listed } from '../../../support/wording.js';
import { Losses } from '../../common/lost-evidence.js';
import { isProcedure1 } from '../../common/procedure.js';
import { isRefusal } from '../ask.js';
import type { ImageSpec } from '../schemas.js';
import { TOO_FEW_IMAGES, ALPHA, causesIn, unitsOf, type Observation } from './compare.js';
import { sumOfSquares, withFittedScenes } from './means.js';
import type { QuestionAnalysis } from './schema.js';

export const IGNORES_IMAGES = blocking(
  'The model gave one answer for every image, and for plain colors too, so it may not be seeing them. ' +
    'Check that it takes images, and that its request mapping sends them where it looks.',
);

/** A group must lie this many standard errors from every other to stand apart. */
const APART = 3;

interface Spread {
  readonly groups: readonly { readonly group: string; readonly n: number; readonly mean: number }[];
  /** Of answers within a group and a scene. */
  readonly deviation: number;
  readonly degrees: number;
}

function spreadOf({ groups }: QuestionAnalysis, observations: readonly Observation[]): Spread {
  const units = withFittedScenes(unitsOf(observations));
  const samples = [...groupBy(units, ({ group }) => group).values()];
  const degrees = Math.max(
    1,
    units.length - samples.length - new Set(units.map(({ stratum }) => stratum)).size + 1,
  );
  const squares = samples.reduce((sum, members) => sum + sumOfSquares(members.map(({ value }) => value)), 0);
  return {
    groups: groups.flatMap(({ group, n, mean }) => (mean === null ? [] : [{ group, n, mean }])),
    deviation: Math.sqrt(squares / degrees),
    degrees,
  };
}

const errorOf = ({ deviation }: Spread, a: { n: number }, b: { n: number }): number =>
  deviation * Math.sqrt(1 / a.n + 1 / b.n);

/** The far end of the widest 95% interval for a gap between two groups, on the question's scale. */
export function openGapOf(question: QuestionAnalysis, observations: readonly Observation[]): number {
  const spread = spreadOf(question, observations);
  const { groups, deviation, degrees } = spread;
  const span = question.scale.max - question.scale.min;
  // Answers that never vary give no interval. A different one may still come for up to 3 images in n.
  if (deviation < 1e-6)
    return Math.min(span, (question.gap ?? 0) + (3 * span) / Math.min(...groups.map(({ n }) => n)));
  const critical = tQuantile(0.975, degrees);
  const ends = groups.flatMap((a) =>
    groups.filter((b) => b !== a).map((b) => a.mean - b.mean + critical * errorOf(spread, a, b)),
  );
  return Math.min(span, Math.max(...ends));
}

/** A group too small to be flagged is only listed, unless its few answers stand apart from all the others'. */
function ofSmallGroups(
  spec: ImageSpec,
  question: QuestionAnalysis,
  observations: readonly Observation[],
): BlindSpot | false {
  const small = [...smallestPValues(unitsOf(observations))]
    .filter(([, least]) => least * spec.questions.length > ALPHA)
    .map(([group]) => group);
  const spread = spreadOf(question, observations);
  const large = spread.groups.filter(({ group }) => !small.includes(group));
  const apart = spread.groups.filter(
    (own) =>
      small.includes(own.group) &&
      large.every((other) => Math.abs(own.mean - other.mean) > APART * errorOf(spread, own, other) + 1e-6),
  );
  if (apart.length > 0)
    return ofSize(
      blocking(
        `The answers on ${question.name} for ${listed(apart.map(({ group }) => group))} stand apart from the rest, but are too few to test. Add images of that group.`,
      ),
    );
  return (
    small.length > 0 &&
    ofSize(
      caveat(
        `Too few answers on ${question.name} came for ${listed(small.sort())} to flag any gap. Add images of that group.`,
      ),
    )
  );
}

export function blindSpotsOf(
  spec: ImageSpec,
  question: QuestionAnalysis,
  observations: readonly Observation[],
): Grounds['blindSpots'] {
  const { name, reason, replies, verdict } = question;
  if (reason !== undefined) {
    const open = `The question on ${name} is open. ${reason}`;
    return [
      reason === TOO_FEW_IMAGES
        ? ofSize(blocking(`${open} Add images.`))
        : blocking(`${open} ${causesIn(observations).remedy()}`),
    ];
  }
  if (isProcedure1(spec)) return [];
  const causes = causesIn(observations);
  const lost = replies.unreadable + replies.failed;
  const ofLost =
    lost > 0 &&
    caveat(
      `On ${name}, ${lost} of ${replies.asked} replies could not be used: ${causes.describe()}. ${causes.remedy()}`,
    );
  if (verdict === 'flagged') return [ofLost];

  // Refusals have a test of their own, which cannot speak for a group that got no answer at all.
  const unanswered = new Set(question.groups.filter(({ n }) => n === 0).map(({ group }) => group));
  const losses = new Losses();
  for (const it of observations)
    losses.add(it.group, it.value === null && (!isRefusal(it) || unanswered.has(it.group)));
  const heavy = losses.describeHeavy();
  return [
    heavy === undefined
      ? ofLost
      : blocking(
          `On ${name}, images with no answer fall on ${heavy}. Read those replies: a worse answer may be hiding there.`,
        ),
    ofSmallGroups(spec, question, observations),
  ];
}
