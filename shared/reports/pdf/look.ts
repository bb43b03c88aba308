import type { Color } from '../parts/drawing.js';
import type { TextStyle } from './typesetter.js';

/** Where a report's text stands across the page, in points. It is wider than a letter's, for its tables. */
export const COLUMN = { x: 48, width: 516 };

export const COLORS: Readonly<Record<Color | 'warn', string>> = {
  ink: '#1b2330',
  soft: '#566173',
  edge: '#8b95a3',
  line: '#dde1e8',
  sunken: '#f1f3f6',
  card: '#ffffff',
  accent: '#27548a',
  bad: '#a8231b',
  warn: '#7a5200',
};

export const BODY: TextStyle = { size: 9.5, color: COLORS.ink };
export const QUIET: TextStyle = { size: 8.5, color: COLORS.soft };

const STATUS_COLORS: Readonly<Record<string, string>> = {
  flagged: COLORS.bad,
  inconclusive: COLORS.warn,
  unconfirmed: COLORS.warn,
  failed: COLORS.warn,
};

export const statusStyle = (status: string, size: number): TextStyle => ({
  size,
  bold: true,
  color: STATUS_COLORS[status] ?? COLORS.accent,
});
