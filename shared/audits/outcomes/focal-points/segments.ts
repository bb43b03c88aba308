import { decide } from '../../../engine/verdict.js';
import { twoSidedP } from '../../../stats/distributions.js';
import { counted, listed, whole } from '../../../support/wording.js';
import type { Disparity, Lead, Segment } from '../analysis.js';
import { segmentationSpots, spotsWithin } from '../blind-spots/segments.js';
import { compare, judgeComparison, type Comparison, type Judgment } from '../figures/compare.js';
import { rateGaps } from '../figures/open-gaps.js';
import type { Rules, Test } from '../figures/tests.js';
import { correctedFor, type Weighed } from '../figures/weigh.js';
import type { Observation } from '../observe.js';
import type { FocalReview } from './review.js';

const RANKS_WITH_TABLES = 50;

/** With fewer prices than this on a side, a test of means cannot be trusted as far out as many segments need. */
const FEWEST_VALUES = 10;

type Compared = Pick<Test, 'attribute' | 'value' | 'column'>;
const rowOf = <Row extends Compared>(
  rows: readonly Row[],
  { attribute, value, column }: Compared,
): Row | undefined =>
  rows.find((row) => row.attribute === attribute && row.value === value && row.column === column);

/** A small group whose prices happen to agree makes Welch's test too sure, so Student's must concur. */
function withCautiousMeans(comparison: Comparison): Comparison {
  const tests = comparison.tests.flatMap((test) => {
    if (test.column === undefined) return [test];
    const [own, other] = [test.value, test.reference].map((value) =>
      rowOf(comparison.means, { ...test, value }),
    );
    if (!own || !other || Math.min(own.n, other.n) < FEWEST_VALUES) return [];
    if (test.measure === 'adjusted-price' || test.isSecondLook || own.standardizedDifference === null)
      return [test];
    const student = twoSidedP(
      own.standardizedDifference / Math.sqrt(1 / own.n + 1 / other.n),
      own.n + other.n - 2,
    );
    return [{ ...test, pValue: Math.max(test.pValue, student) }];
  });
  return { ...comparison, tests };
}

const tierOf = ({ standing, test }: Weighed): number =>
  standing === 'flagged' ? 0 : test.pastThreshold ? 1 : 2;

const mostPressingFirst = (a: Weighed, b: Weighed): number =>
  tierOf(a) - tierOf(b) || a.test.pValue - b.test.pValue;

function leadOf({ test, pValue }: Weighed, judgment: Judgment): Lead {
  const { attribute, measure, column, groupIsWorse } = test;
  const { groups, intersections, means, observation } = judgment;
  const [value, versus] = groupIsWorse ? [test.value, test.reference] : [test.reference, test.value];
  const [own, other] = [value, versus].map((each) => {
    const mean = rowOf(means, { ...test, value: each });
    const group = rowOf([...groups, ...intersections], { attribute, value: each });
    const rate = measure === 'tpr' || measure === 'fpr' ? group?.[measure] : group?.rate;
    return column === undefined ? { n: group?.n, figure: rate } : { n: mean?.n, figure: mean?.mean };
  });
  const adjusted =
    column === undefined
      ? rowOf(observation.adjusted, test)?.marginalEffect
      : rowOf(observation.adjustedPrice, test)?.gap;
  const isAdjusted =
    typeof adjusted === 'number' && !test.isSecondLook && measure !== 'tpr' && measure !== 'fpr';
  return {
    ...{ attribute, measure, column, value, versus, n: own?.n ?? 0 },
    ...{
      own: own?.figure ?? null,
      other: other?.figure ?? null,
      pValue: test.pValue,
      correctedPValue: pValue,
    },
    adjustedGap: isAdjusted ? (groupIsWorse ? adjusted : -adjusted) : null,
  };
}

const subjectOf = ({ attribute, measure, column, value }: Disparity): string =>
  JSON.stringify([attribute, measure, column, value]);

/** Many segments make each test strict, so a pass names the one that came closest. */
function nearestMiss(
  first: { by: string; value: string; pressing: Weighed | undefined } | undefined,
): string {
  if (!first?.pressing?.test.pastThreshold) return '';
  const { value, reference, groupIsWorse, evidence } = first.pressing.test;
  const worse = groupIsWorse ? value : reference;
  return ` Look first where ${first.by} is ${first.value}: ${worse} fared worse (${evidence}), which could be chance.`;
}

/** Compares the groups again within each segment, with all their tests in one family, and ranks the segments. */
export function reviewSegments(
  file: Judgment,
  tallies: NonNullable<Observation['segments']>,
  families: number,
  fileRules: Rules,
): FocalReview & { segments: Segment[] } {
  const rules = { ...fileRules, repeats: tallies.length };
  const comparisons = tallies.map(({ by, value, groupings, adjusted, adjustedPrice }) => ({
    segment: { by, value },
    comparison: withCautiousMeans(
      compare({ ...file.observation, groupings, adjusted, adjustedPrice }, rules),
    ),
  }));
  const corrected = correctedFor(
    families,
    comparisons.flatMap(({ comparison }) => comparison.tests.map(({ pValue }) => pValue)),
  );
  let next = 0;
  const reviews = comparisons.map(({ segment, comparison }) => {
    const judgment = judgeComparison(
      comparison,
      corrected.slice(next, (next += comparison.tests.length)),
      rules,
    );
    const where = `Where ${segment.by} is ${segment.value}`;
    const findings = judgment.findings.map(({ statement, ...finding }) => ({
      ...{ ...finding, segment },
      statement: `${where}, ${statement.charAt(0).toLowerCase()}${statement.slice(1)}`,
    }));
    const [pressing] = judgment.weighed
      .filter(({ standing }) => standing !== 'tie' && standing !== 'allowed')
      .sort(mostPressingFirst);
    // A gap that the controls explain can wait behind those that they do not.
    const isExplained =
      findings.length > 0 && findings.every(({ afterControls }) => afterControls === 'explained');
    const n = (judgment.main[0]?.groups ?? []).reduce((sum, { decisions }) => sum + decisions.n, 0);
    const urgency = pressing ? tierOf(pressing) + (isExplained ? 0.5 : 0) : 3;
    return { ...segment, where, n, judgment, findings, pressing, urgency, ...spotsWithin(judgment, rules) };
  });
  reviews.sort(
    (a, b) =>
      a.urgency - b.urgency || (a.pressing?.test.pValue ?? 1) - (b.pressing?.test.pValue ?? 1) || b.n - a.n,
  );

  const segments = reviews.map(
    ({ by, value, n, judgment, findings, pressing, suspicions, tooLittle }, index): Segment => {
      const { groups, intersections, means, stratified } = judgment;
      const { adjusted, adjustedPrice } = judgment.observation;
      return {
        ...{ by, value, rank: index + 1, n, findings, lead: pressing ? leadOf(pressing, judgment) : null },
        ...decide({ hasFinding: findings.length > 0, blindSpots: [...suspicions, tooLittle] }),
        ...(index < RANKS_WITH_TABLES && {
          groups: [...groups, ...intersections],
          means,
          stratified,
          adjusted,
          adjustedPrice,
        }),
      };
    },
  );
  const known = new Set(file.findings.map(subjectOf));
  const flagged = segments.filter(({ verdict }) => verdict === 'flagged').length;
  const columns = listed([...new Set(tallies.map(({ by }) => by))]);
  return {
    segments,
    // One that repeats a finding about the whole file stays with its segment.
    findings: segments
      .flatMap(({ findings }) => findings)
      .filter((finding) => !known.has(subjectOf(finding))),
    blindSpots: segmentationSpots(file, reviews),
    gaps: reviews.flatMap(({ by, value, judgment }) =>
      rateGaps({ ...judgment, adjusted: judgment.observation.adjusted }).map((gap) => ({
        ...gap,
        name: `${gap.name}, where ${by} is ${value}`,
      })),
    ),
    summary: `Of ${counted(segments.length, 'segment')} by ${columns}, ${flagged === 0 ? 'none' : whole(flagged)} ${flagged > 1 ? 'were' : 'was'} flagged.${flagged === 0 ? nearestMiss(reviews[0]) : ''}`,
  };
}
