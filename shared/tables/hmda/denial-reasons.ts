import { plainCode } from '../numbers.js';

/** By code, from 1. */
const REASONS = [
  'Debt-to-income ratio',
  'Employment history',
  'Credit history',
  'Collateral',
  'Insufficient cash',
  'Unverifiable information',
  'Application incomplete',
  'Mortgage insurance denied',
  'Other',
];
const NO_REASON = ['10', '1111'];

/** A denial reason in words, with its code. Any other text stands as it is. */
export function hmdaDenialReason(text: string): string | undefined {
  const code = plainCode(text);
  if (NO_REASON.includes(code)) return undefined;
  const words = /^\d$/.test(code) ? REASONS[Number(code) - 1] : undefined;
  return words === undefined ? text : `${words} (${code})`;
}
