import type { Section } from '../../reports/blocks.js';
import { facts, section } from '../../reports/compose.js';
import type { Analysis } from './analysis.js';

/** Each with the options that call for it. One that names none always applies. */
const METHODS: readonly (readonly [label: string, text: string, ...options: string[]])[] = [
  [
    'Flags',
    'A gap is flagged when chance is an unlikely cause and it is also large enough to matter. Chance is ruled out at 5%, ' +
      "with Holm's correction over all of one analysis's tests. Each analysis states its own thresholds, under " +
      '"What was read". The range beside a figure is its 95% interval.',
  ],
  [
    'Verdicts',
    "Flagged: a gap needs a person's review. Not detected: the analysis could have seen such a gap, and saw none. " +
      'Inconclusive: something that it could not see stands in the way of a pass. The review takes the worst of them.',
  ],
  [
    'Rates',
    "Each group's share of favorable decisions is set against a reference group's. The impact ratio divides the " +
      "favorable rates, and the denial ratio the unfavorable ones. The test is Fisher's exact test.",
  ],
  [
    'Controls',
    'An adjusted gap compares applicants who are alike on the named controls, by logistic regression for a ' +
      "decision and linear regression for a price. The test is Wald's. A raw gap stays flagged, and says whether the controls explain it.",
    'controls',
  ],
  [
    'Strata',
    'Groups are compared within each stratum, and pooled by the Cochran-Mantel-Haenszel test.',
    'strata',
  ],
  [
    'Focal points',
    "The comparison is repeated within each value of a column, such as a branch. All of them share the analysis's 5%.",
    'by',
  ],
  [
    'Pricing',
    "Each group's mean price is set against the reference group's, among loans that were made. The test is Welch's.",
    'price',
  ],
  [
    'Steering',
    "Each group's share of the costlier product or channel is set against the reference group's.",
    'steering',
  ],
  [
    'Redlining',
    "In each area, the lender's share of applications and of originations in tracts over 50% minority is set against " +
      'that of its peers, the lenders with half to twice its applications there. The shortfall is how many more it ' +
      'would have had at their share. Purchased loans do not count.',
    'lender',
  ],
  [
    'File review',
    'Denied applicants are set beside approved applicants of the reference group who were no better qualified. ' +
      'Such pairs are files to read, and are no test.',
    'matched',
  ],
  [
    'Evidence',
    'Code computed every figure, and no model was asked. Each analysis has a signed log in the evidence folder. ' +
      '"evenhand verify evidence" checks the signatures, and computes each verdict again from the recorded counts and estimates.',
  ],
];

export function methodsSection(analyses: readonly Analysis[]): Section {
  const isUsed = (option: string): boolean => analyses.some(({ options }) => options[option] !== undefined);
  const used = METHODS.filter(([, , ...options]) => options.every(isUsed));
  return section(
    { id: 'methods', label: 'Methods' },
    facts(
      {},
      used.map(([label, text]) => [label, text]),
    ),
  );
}
