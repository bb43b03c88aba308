import type { OutcomesAnalysis } from '../analysis.js';
import type { Alternatives, Proxies } from '../rows/schema.js';
import { counted, percent, whole } from '../../../support/wording.js';
import { associationPlot } from './association-plot.js';
import { groupName } from './control-sheets.js';
import { rateText, ratio, ratioText, shown } from './format.js';
import { groupedBy, type Sheet } from './sheet.js';
import { tradeOffPlot } from './trade-off-plot.js';

const PROXIES_SHOWN = 15;
const STEPS_SHOWN = 3;

function proxySheets({ n, features, ranking, leakage, graph }: Proxies): Sheet[] {
  const searched = `${counted(features.length, 'feature')}, alone and in pairs, on ${counted(n, 'row')}`;
  return [
    {
      title: 'Proxies',
      columns: ['Features', 'Stand in for', '>Predicts group', '>Predicts outcome', '>Score'],
      rows: ranking
        .slice(0, PROXIES_SHOWN)
        .map((proxy) => [
          proxy.features.join(' + '),
          groupName(proxy),
          ratio(proxy.attributeAuc),
          ratio(proxy.outcomeAuc),
          ratio(proxy.score),
        ]),
      notes:
        ranking.length === 0
          ? [`No proxy was found among ${searched}.`]
          : [
              `From ${searched}. Prediction is AUC on held-out rows: 0.50 is chance, and 1.00 is perfect.`,
              ...[...new Set(ranking.map(({ nextStep }) => `Next: ${nextStep}`))].slice(0, STEPS_SHOWN),
            ],
      plot: () => associationPlot(graph),
    },
    {
      title: 'Columns that leak the outcome',
      columns: ['Column', '>Predicts outcome'],
      rows: leakage.map(({ feature, outcomeAuc }) => [feature, shown(outcomeAuc, ratio)]),
      notes: [
        ...groupedBy(leakage, ({ reason }) => reason).map(
          ([reason, own]) => `${own[0]?.outcomeAuc === null ? 'With no figure' : 'With a figure'}: ${reason}`,
        ),
        'Next: keep these out of every model and every control.',
      ],
    },
  ];
}

const alternativesSheet = (search: Alternatives, threshold: number): Sheet => ({
  title: `Less discriminatory alternatives for ${groupName(search)}`,
  columns: ['>', 'Model', '>Accuracy', '>Favorable', '>Impact ratio', ''],
  rows: search.candidates.map((candidate, index) => [
    String(index + 1),
    candidate.name,
    rateText(candidate.accuracy, candidate.accuracyInterval),
    percent(candidate.approvalRate),
    ratioText(candidate.impactRatio, candidate.impactRatioInterval),
    candidate.name === search.recommended ? 'recommended' : '',
  ]),
  notes: [
    `Surrogate models on ${whole(search.heldOutRows)} held-out rows. Accuracy is agreement with ${search.target}.`,
    `Next: ${search.nextStep}`,
  ],
  plot: () => tradeOffPlot(search, threshold),
});

export function remedySheets({ proxies, alternatives, thresholds }: OutcomesAnalysis): Sheet[] {
  const [ranking, ...rest] = proxies ? proxySheets(proxies) : [];
  // That no proxy was found is a result, where any other empty table is only something that was not asked for.
  const others = [
    ...rest,
    ...alternatives.map((search) => alternativesSheet(search, thresholds.impactRatio)),
  ];
  return [...(ranking ? [ranking] : []), ...others.filter(({ rows }) => rows.length > 0)];
}
