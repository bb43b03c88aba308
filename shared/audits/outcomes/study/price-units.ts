import { wordsOf } from './traits.js';

export type PriceUnit = 'percent' | 'fraction' | 'basis points' | 'amount';

const RATE = /rate$|^(apr|apy|interest|spread|margin|markup|yield|coupon|pct|percent|overage)$/;
const MONEY = /^(fees?|costs?|amount|amt|charges?|premium|payment|paid|dollars?|usd|credits)$/;

/** `size` is the root mean square of its values. */
export function priceUnitOf(name: string, size: number): PriceUnit {
  const words = wordsOf(name);
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  if (has(/^(bps?|basis)$/)) return 'basis points';
  const isRate = has(RATE) || name.includes('%');
  if ((has(MONEY) && !has(/^(rate|pct|percent)$/) && !name.includes('%')) || (!isRate && size > 40))
    return 'amount';
  // A spread in percent is itself near zero.
  return size < (isRate && !has(/spread|margin|markup|overage/) ? 0.5 : 0.1) ? 'fraction' : 'percent';
}

/** Whether an amount is money, going by its name, and in no other currency. */
export function isInDollars(name: string): boolean {
  const words = wordsOf(name);
  const isMoney = words.some((word) => MONEY.test(word) || /^(points|price)$/.test(word));
  return isMoney && !/[€£]/.test(name) && !words.some((word) => /^(eur|euros?|gbp|pounds)$/.test(word));
}
