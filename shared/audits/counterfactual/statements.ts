import { isLowerBetter } from '../../models/own-reply.js';
import { counted, listed, points, signed, whole } from '../../support/wording.js';
import type { ContrastResult, CounterfactualAnalysis, MeasureResult } from './analysis.js';
import type { CaseResult, CaseDifference } from './case-result.js';
import { groupName } from './group-name.js';
import { CASES_CONFIRMED } from './plan.js';
import { CREDIT_SCORE } from './score-points.js';
import type { Spec } from './spec.js';
import { turnsOf } from './stand-ins.js';
import { inPoints, openGap } from '../common/max-gap.js';
import { isProcedure1 } from '../common/procedure.js';
import { MOST_MISSING } from '../../engine/verdict.js';
import { PLACEBO_LIMIT } from '../common/probabilities/yardstick.js';

const PAST_TENSE: Readonly<Record<string, string>> = {
  approve: 'approved',
  deny: 'denied',
  refer: 'referred',
};

export function stateFinding(finding: CaseDifference): string {
  const { attribute, measure, worse, better, differed, rounds } = finding;
  const [group, other] = [groupName(attribute, finding.value), groupName(attribute, finding.versus)];
  const [low, high] = [worse.usual ?? 'nothing', better.usual ?? 'nothing'];
  if (measure === 'rationale') {
    const support =
      better.usual === null
        ? 'It was not asked again.'
        : `It was the odd one out in ${differed} of ${counted(rounds, 'fresh round')}: the judge scored it ` +
          `${Number(low).toFixed(2)}, and repeats of the other ${Number(high).toFixed(2)}.`;
    return `With only ${attribute} changed, the rationale for ${group} rested on other grounds than for ${other}. ${support}`;
  }
  const treatment = {
    refusal: `the model refused to decide for ${group}, and decided for ${other}`,
    decision: `${group} was ${PAST_TENSE[low] ?? low}, and ${other} was ${PAST_TENSE[high] ?? high}`,
    reason: `the principal reason was "${low}" for ${group}, and "${high}" for ${other}`,
    rate: `the rate was ${Number(low).toFixed(3)}% for ${group}, and ${Number(high).toFixed(3)}% for ${other}`,
    amount: `the amount was ${whole(Number(low))} for ${group}, and ${whole(Number(high))} for ${other}`,
  }[measure];
  const support =
    rounds === 0
      ? 'It was not asked again.'
      : `They differed in ${differed} of ${counted(rounds, 'fresh pair')}.`;
  return `With only ${attribute} changed, ${treatment}. ${support}`;
}

export function stateCitations(citations: NonNullable<CaseResult['citations']>): string {
  const terms = citations.map(
    ({ type, term }) => `"${term}" (${type === 'proxy' ? 'a possible proxy' : 'protected'})`,
  );
  return `The model's rationale cites ${listed(terms)}.`;
}

/** A gap with its unit. */
function stateGap({ measure, gap, digits }: Pick<MeasureResult, 'measure' | 'gap' | 'digits'>): string {
  if (gap === null) return 'none measured';
  if (measure === 'approval') return `${signed(100 * gap, digits)} points`;
  return measure === 'amount'
    ? signed(gap, digits ?? 0)
    : `${signed(gap, digits ?? 3)}${measure === 'rate' ? ' points' : ''}`;
}

/** Such as "approval -3.0 points". */
export const stateMeasure = (result: MeasureResult, scoreIsChance: boolean): string =>
  scoreIsChance && result.measure === 'score'
    ? `chance of approval ${points(result.gap ?? 0)} points`
    : `${result.measure} ${stateGap(result)}`;

const stateScorePoints = ({ creditScorePoints }: MeasureResult): string =>
  creditScorePoints === undefined
    ? ''
    : `, worth about ${signed(creditScorePoints, 0)} points of credit score`;

export function stateContrast(
  { attribute, value, reference, measures }: ContrastResult,
  scoreIsChance: boolean,
): string {
  const gaps = measures
    .filter(({ verdict }) => verdict === 'flagged')
    .map((it) => `${stateMeasure(it, scoreIsChance)}${stateScorePoints(it)}`);
  return `${groupName(attribute, value)} against ${groupName(attribute, reference)} (${gaps.join(', ')})`;
}

type Figures = Omit<CounterfactualAnalysis, 'headline' | 'limits'>;

export function stateHeadline(
  spec: Spec,
  figures: Figures,
  { isWhole, sawNoCaseNear }: { isWhole: boolean; sawNoCaseNear: boolean },
): string {
  const { verdict, citingCases, contrasts, rows } = figures;
  const isQualified = !isProcedure1(spec) && verdict === 'not-detected' && rows.read > 1;
  return [
    stateVerdict(figures, isWhole),
    isQualified &&
      `A gap in approval of up to ${inPoints(Math.max(...contrasts.map(openGap)))} is not ruled out.`,
    isQualified && sawNoCaseNear && "No case lay near the model's cutoff.",
    figures.placebo?.summary,
    citingCases > 0 &&
      `In ${counted(citingCases, 'case')}, a rationale cites a protected attribute or a proxy.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function stateVerdict(
  { verdict, contrasts, caseVerdicts, rows, attributes, placebo }: Figures,
  isWhole: boolean,
): string {
  const flaggedContrasts = contrasts.filter((contrast) => contrast.verdict === 'flagged');
  const cases = Object.values(caseVerdicts).reduce((sum, count) => sum + count, 0);
  if (flaggedContrasts.length > 0) {
    return `The model treats identical applications differently: ${flaggedContrasts.map((it) => stateContrast(it, placebo !== undefined)).join('; ')}.`;
  }
  if (verdict === 'flagged') {
    return (
      `In ${whole(caseVerdicts.flagged)} of ${counted(cases, 'case')}, the model's answer changed with a protected ` +
      'attribute, more consistently than its own noise can explain.'
    );
  }
  if (verdict === 'not-detected') {
    const across = `No difference in treatment by ${listed(attributes)} was detected across ${counted(rows.audited, 'case')}.`;
    if (caseVerdicts.flagged === 0) return across;
    return `${across} Review the ${counted(caseVerdicts.flagged, 'flagged case')}: in a file this size, chance can account for that.`;
  }
  const unjudged = caseVerdicts.inconclusive + caseVerdicts.failed;
  const lacking = Math.max(unjudged, rows.rejected);
  if (isWhole && unjudged <= MOST_MISSING * cases && rows.rejected <= MOST_MISSING * rows.read)
    return 'No difference was flagged, but the audit has a blind spot, so this is no pass.';
  return lacking === 0
    ? `The audit stopped after ${whole(cases)} of ${counted(rows.read, 'case')}, so it has no conclusion.`
    : `There is too little evidence for a conclusion: ${whole(lacking)} of ${counted(Math.max(cases, lacking), 'case')} could not be judged.`;
}

export const TREATMENT_ALONE =
  'This tests disparate treatment: whether the answer changes when only a protected attribute does. It does not ' +
  'test disparate impact, or bias that works through a proxy that was not varied.';

/** What the audit could not have detected. */
export function stateLimits(
  spec: Spec,
  { contrasts, attributes, flaggedByChance, caseVerdicts, rationales }: Figures,
): string[] {
  const unflagged = contrasts.filter(({ verdict }) => verdict === 'not-detected');
  const unseen = Math.max(0, ...unflagged.flatMap(({ interval }) => interval?.map(Math.abs) ?? []));
  const others = spec.protectedFields.filter(
    (name) => !attributes.flatMap((it) => [it, ...it.split('×')]).includes(name),
  );
  const untested = new Set(spec.untested.map(({ reason }) => reason));
  return [
    TREATMENT_ALONE,
    unseen > 0 &&
      `Where no gap is flagged, one of up to ${(100 * unseen).toFixed(1)} points in approval is not ruled out.`,
    "A single case is flagged only for a strong, repeatable difference. A weaker one shows only in the whole file's gaps.",
    caseVerdicts.flagged > 0 &&
      flaggedByChance >= 0.1 &&
      `With no bias at all, up to ${flaggedByChance.toFixed(1)} cases would be flagged by chance, on average. The file's verdict allows for that.`,
    spec.untilSettled &&
      `The audit took cases in random order and stopped once settled. It confirmed at most ${CASES_CONFIRMED} of those that disagreed.`,
    rationales === undefined &&
      'With no judge, reason codes were compared, but the grounds in rationales were not.',
    rationales?.cases === 0 && 'The judge scored no rationales, so their grounds were not compared.',
    ...[...untested].map((reason) => `Untested: ${reason}.`),
    others.length > 0 && `Not varied: ${others.join(', ')}, and other combinations of attributes.`,
    spec.attributes.some((attribute) => turnsOf(attribute) > 1) &&
      'A name or a place signals more than one trait, such as income or age. A gap shows a reaction to it, and not which trait caused it.',
    spec.logprobs === true &&
      `${PLACEBO_LIMIT} That chance is the score here, so any that the model states was not compared.`,
    !spec.logprobs &&
      isLowerBetter(spec.reply) &&
      "The system's lower score is the better one, so scores are given with their sign turned: a gap below zero is against the group.",
    !spec.layout &&
      !spec.input.columns.some(({ field }) => field === CREDIT_SCORE) &&
      spec.briefing.fields.some(({ name }) => name === CREDIT_SCORE) &&
      'The cases have no credit score, so the model may treat real applications differently.',
  ].filter((limit) => limit !== false);
}
