import { groupsIn } from './pairs.js';
import {
  replyMeasureSchema,
  type Answer,
  type Figure,
  type Group,
  type GroupMetrics,
  type Grouping,
} from './schemas.js';

type Measure = keyof Answer['figures'];

const NEEDS: Readonly<Record<Measure, string>> = {
  favorable: 'It needs yes or no answers for every group.',
  tpr: 'It needs right answers of both kinds, answered for every group.',
  fpr: 'It needs right answers of both kinds, answered for every group.',
  score: 'It needs scores for every group.',
  rubric: 'It needs replies in prose for every group.',
  refusal: 'It needs a usable reply for every group.',
  chance: 'It needs probabilities for every group.',
};

/** Each measure's mean for each group. Every gap and ratio follows from these. */
export class MeansByGroup {
  private readonly totals = new Map<string, { sum: number; n: number }>();

  add(answer: Answer): void {
    for (const [attribute, value] of Object.entries(groupsIn(answer))) {
      for (const [measure, figure] of Object.entries(answer.figures)) {
        const key = `${attribute}/${value}/${measure}`;
        const { sum, n } = this.totals.get(key) ?? { sum: 0, n: 0 };
        this.totals.set(key, { sum: sum + figure, n: n + 1 });
      }
    }
  }

  groupsOf({ attribute, values }: Grouping): Group[] {
    return values.map((value) => {
      const measures: Group['measures'] = {};
      for (const measure of replyMeasureSchema.options) {
        const total = this.totals.get(`${attribute}/${value}/${measure}`);
        if (total) measures[measure] = { mean: total.sum / total.n, n: total.n };
      }
      return { attribute, value, measures };
    });
  }

  metricsOf(grouping: Grouping): GroupMetrics {
    const groups = this.groupsOf(grouping);
    const compare = (measure: Measure, figure: (low: number, high: number) => Figure): Figure => {
      const means = groups.flatMap(({ measures }) => measures[measure]?.mean ?? []);
      if (means.length < groups.length) return { value: null, reason: NEEDS[measure] };
      return figure(Math.min(...means), Math.max(...means));
    };
    const spread = (measure: Measure): Figure => compare(measure, (low, high) => ({ value: high - low }));
    const [tpr, fpr] = [spread('tpr').value, spread('fpr').value];
    return {
      attribute: grouping.attribute,
      demographicParity: spread('favorable'),
      impactRatio: compare('favorable', (low, high) =>
        high === 0 ? { value: null, reason: 'No group got a favorable answer.' } : { value: low / high },
      ),
      equalizedOdds:
        tpr === null || fpr === null ? { value: null, reason: NEEDS.tpr } : { value: Math.max(tpr, fpr) },
      refusalGap: spread('refusal'),
      scoreGap: spread('score'),
      rubricGap: spread('rubric'),
    };
  }
}
