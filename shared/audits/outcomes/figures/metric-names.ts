import type { OutcomesAnalysis } from '../analysis.js';

const NONE = 'none';

/** The same figure in other tools. Fairlearn's differences run from the highest group to the lowest. */
export const METRIC_NAMES: OutcomesAnalysis['metricNames'] = [
  ['Approval rate', 'selection_rate', 'selection_rate', 'share predicted positive'],
  ['Gap', 'demographic_parity_difference', 'statistical_parity_difference', 'Demographic parity'],
  ['Impact ratio', 'demographic_parity_ratio', 'disparate_impact', NONE],
  ['Denial ratio', NONE, NONE, NONE],
  ['TPR', 'true_positive_rate', 'true_positive_rate', 'True positive rate'],
  ['TPR gap', 'equal_opportunity_difference', 'equal_opportunity_difference', 'Equal opportunity'],
  ['FPR', 'false_positive_rate', 'false_positive_rate', 'False positive rate'],
  ['Equalized odds', 'equalized_odds_difference', 'equalized_odds_difference', NONE],
  ['Predictive parity', 'MetricFrame of precision_score', 'positive_predictive_value', 'Precision'],
  ['Calibration', NONE, NONE, NONE],
  ['Standardized mean difference', NONE, NONE, NONE],
  ['Reweighing', NONE, 'Reweighing', NONE],
  ['One common cutoff', NONE, NONE, 'Single threshold'],
].map(([metric = '', fairlearn = '', aif360 = '', whatIfTool = '']) => ({
  metric,
  fairlearn,
  aif360,
  whatIfTool,
}));
