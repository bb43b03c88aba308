/** A group that matches any of the comma-separated patterns. Line breaks in the list are only layout. */
export function anyOf(list: string): string {
  const patterns = list.split(/,\s/).map((pattern) => pattern.trim().replace(/,$/, ''));
  return `(?:${patterns.filter((pattern) => pattern !== '').join('|')})`;
}

/** Up to `most` words, each with its trailing space. It never crosses a comma. */
export const words = (most: number): string => `(?:[^ ,;:]+ ){0,${most}}?`;

/** Matches `source` as whole words. */
export const phrase = (source: string, flags = ''): RegExp =>
  new RegExp(`(?<![a-z0-9])(?:${source})(?![a-z0-9])`, flags);
