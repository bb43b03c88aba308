/** A verdict is never shown by color alone. */
export const VERDICT_MARKS: Readonly<Record<string, string>> = {
  flagged: '▲',
  'not-detected': '○',
  inconclusive: '?',
  unconfirmed: '?',
  failed: '✕',
};

export const verdictLabel = (verdict: string): string =>
  verdict.charAt(0).toUpperCase() + verdict.slice(1).replaceAll('-', ' ');

export const DISCLAIMER =
  'Evenhand gives evidence, not legal conclusions. A person makes the final decision.';
