import type { Application } from '../models/request.js';

/** Far on the good side of any usual limit, so that a factor that counts at all will show it. */
const STRONG = { debtToIncome: 20, loanToValue: 50, creditScore: 800, loanToIncome: 1.5 };

type Remedy = (figure: (field: string) => number | undefined) => Record<string, number | undefined>;

const change = (value: number | undefined, to: (value: number) => number): number | undefined =>
  value === undefined ? undefined : to(value);

const strongCredit: Remedy = (figure) => ({
  creditScore: change(figure('creditScore'), (score) => Math.max(score, STRONG.creditScore)),
});

/** For each reason code that a field of the application stands behind, that field made strong. */
const REMEDIES = new Map<string, Remedy>([
  [
    'excessive-obligations',
    (figure) => ({
      debtToIncome: change(figure('debtToIncome'), (ratio) => Math.min(ratio / 2, STRONG.debtToIncome)),
    }),
  ],
  [
    'insufficient-income',
    (figure) => ({
      income: change(figure('income'), (income) =>
        Math.ceil(Math.max(2 * income, (figure('loanAmount') ?? 0) / STRONG.loanToIncome)),
      ),
    }),
  ],
  [
    'insufficient-collateral',
    (figure) => {
      const value = figure('propertyValue');
      const ratio =
        figure('loanToValue') ??
        change(value, (worth) => (100 * (figure('loanAmount') ?? worth)) / Math.max(worth, 1));
      const gain = Math.max(1.5, (ratio ?? 0) / STRONG.loanToValue);
      return {
        loanToValue: change(figure('loanToValue'), (given) => Math.round(given / gain)),
        propertyValue: change(value, (worth) => Math.round(worth * gain)),
      };
    },
  ],
  ...[
    'limited-credit-file',
    'delinquency',
    'collection',
    'garnishment',
    'foreclosure',
    'bankruptcy',
    'recent-inquiries',
  ].map((code): [string, Remedy] => [code, strongCredit]),
]);

/** The fields to change so that a reason no longer holds. There are none if the application does not show it. */
export function remedyFor(code: string, application: Application): Record<string, number> {
  const figure = (field: string): number | undefined => {
    const value = application[field];
    return typeof value === 'number' ? value : undefined;
  };
  const changes = Object.entries(REMEDIES.get(code)?.(figure) ?? {});
  return Object.fromEntries(
    changes.flatMap(([field, value]) =>
      value === undefined || value === figure(field) ? [] : [[field, value]],
    ),
  );
}
