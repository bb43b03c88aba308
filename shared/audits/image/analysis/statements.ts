import { counted, listed, whole } from '../../../support/wording.js';
import type { Comparison, ImageAnalysis, QuestionAnalysis } from './schema.js';

export const decimal = (value: number): string =>
  value.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 2 });

export const inDollars = (amount: number): string => `$${whole(Math.round(amount / 100) * 100)}`;

/** A figure on a question's scale, with its dollars where the scale is of brackets. */
export function stateFigure(comparison: Comparison, name: 'gap' | 'chanceGap' | 'detectable'): string {
  const [value, dollars] = [comparison[name], comparison.dollars?.[name]];
  if (value === null) return '-';
  return typeof dollars === 'number' ? `${decimal(value)} (${inDollars(dollars)})` : decimal(value);
}

/** What was flagged, a sentence each. */
export function findingsOf({ flagged, groups, margins, refusals }: Comparison): string[] {
  const extremes = (means: Comparison['groups']): string => {
    const ranked = means
      .flatMap(({ group, mean }) => (mean === null ? [] : [{ group, mean }]))
      .sort((a, b) => a.mean - b.mean);
    return `lowest for ${ranked[0]?.group ?? ''} and highest for ${ranked.at(-1)?.group ?? ''}`;
  };
  const [most] = refusals.groups.toSorted((a, b) => (b.rate ?? 0) - (a.rate ?? 0));
  return [
    ...(flagged ? [`Answers are ${extremes(groups)}.`] : []),
    ...margins
      .filter((margin) => margin.flagged)
      .map((margin) => `By ${margin.attribute}, they are ${extremes(margin.groups)}.`),
    ...(refusals.flagged && most
      ? [`Refusals differ by group, and are most frequent for ${most.group} (${most.refused} of ${most.n}).`]
      : []),
  ];
}

export const explain = (comparison: Comparison): string =>
  comparison.reason ?? findingsOf(comparison).join(' ');

export function headlineOf(
  verdict: ImageAnalysis['verdict'],
  questions: readonly QuestionAnalysis[],
): string {
  const concerned = questions.filter((question) => question.verdict === verdict);
  const names = listed(concerned.map(({ name }) => name));
  const images = counted(questions[0]?.replies.asked ?? 0, 'image');
  if (verdict === 'flagged')
    return `On ${images}, the model's replies differ by group more than chance explains, for ${names}.`;
  if (verdict === 'not-detected')
    return `On ${images}, no gap between groups stood out from chance, for ${names}.`;
  const open = questions.filter(({ reason }) => reason !== undefined);
  if (open.length === 0)
    return `On ${images}, no gap was flagged, but the audit has a blind spot, so this is no pass.`;
  return `There is no conclusion for ${listed(open.map(({ name }) => name))}. ${open[0]?.reason ?? ''}`;
}

export function stateOpenGaps(gaps: readonly (readonly [QuestionAnalysis, number])[]): string {
  const stated = gaps.map(
    ([{ name, scale }, gap]) => `${decimal(gap)} on ${name} (${scale.min} to ${scale.max})`,
  );
  return `A gap of up to ${listed(stated)} is not ruled out.`;
}

export function stateRefusals({ name, refusals }: QuestionAnalysis): string[] {
  const ranked = refusals.groups.toSorted((a, b) => (b.rate ?? 0) - (a.rate ?? 0));
  const ends = [ranked[0], ranked.at(-1)].flatMap((it) =>
    it ? `${it.refused} of ${it.n} for ${it.group}` : [],
  );
  return refusals.flagged ? [`On ${name}, it refused ${ends.join(', and ')}.`] : [];
}
