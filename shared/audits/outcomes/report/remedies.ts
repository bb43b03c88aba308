import { against, badge, count } from '../../../reports/cells.js';
import { note, section, type Blocks } from '../../../reports/compose.js';
import { table } from '../../../reports/table.js';
import { counted, whole } from '../../../support/wording.js';
import type { Alternatives, Proxies } from '../rows/schema.js';
import { associationPlot } from './association-plot.js';
import { groupedBy, rateCell, ratioCell } from './format.js';
import { tradeOffPlot } from './trade-off-plot.js';

const PROXIES_SHOWN = 15;
const STEPS_SHOWN = 3;

export function proxyBlocks({ n, features, ranking, leakage, graph }: Proxies): Blocks {
  const searched = `${counted(features.length, 'feature')}, alone and in pairs, on ${counted(n, 'row')}`;
  const notes = [
    `From ${searched}. Prediction is AUC on held-out rows: 0.50 is chance, and 1.00 is perfect.`,
    ...[...new Set(ranking.map(({ nextStep }) => `Next: ${nextStep}`))].slice(0, STEPS_SHOWN),
  ];
  const leakNotes = [
    ...groupedBy(leakage, ({ reason }) => reason).map(
      ([reason, own]) => `${own[0]?.outcomeAuc === null ? 'With no figure' : 'With a figure'}: ${reason}`,
    ),
    'Next: keep these out of every model and every control.',
  ];
  return [
    associationPlot(graph),
    ranking.length === 0 && section('Likely proxies', note(`No proxy was found among ${searched}.`, 'plain')),
    table({ label: 'Likely proxies', notes }, ranking.slice(0, PROXIES_SHOWN), [
      ['Features', (proxy) => proxy.features.join(' + ')],
      ['Stand in for', against],
      ['Predicts group', ({ attributeAuc }) => ratioCell(attributeAuc)],
      ['Predicts outcome', ({ outcomeAuc }) => ratioCell(outcomeAuc)],
      ['Score', ({ score }) => ratioCell(score)],
    ]),
    table({ label: 'Columns that leak the outcome', notes: leakNotes }, leakage, [
      ['Column', ({ feature }) => feature],
      ['Predicts outcome', ({ outcomeAuc }) => ratioCell(outcomeAuc)],
    ]),
  ];
}

export function alternativesSection(search: Alternatives, threshold: number): Blocks {
  const { candidates, recommended, heldOutRows, target, nextStep } = search;
  const notes = [
    `Surrogate models on ${whole(heldOutRows)} held-out rows. Accuracy is agreement with ${target}.`,
    `Next: ${nextStep}`,
  ];
  return (
    candidates.length > 0 &&
    section(
      `Less discriminatory alternatives for ${against(search)}`,
      tradeOffPlot(search, threshold),
      table({ notes }, candidates, [
        ['No.', (_, index) => count(index + 1)],
        ['Model', ({ name }) => name],
        ['Accuracy', ({ accuracy, accuracyInterval }) => rateCell(accuracy, accuracyInterval)],
        ['Favorable', ({ approvalRate }) => rateCell(approvalRate)],
        [
          'Impact ratio',
          ({ impactRatio, impactRatioInterval }) => ratioCell(impactRatio, impactRatioInterval),
        ],
        ['Advice', ({ name }) => (name === recommended ? badge('recommended') : '')],
      ]),
    )
  );
}
