export const COLOR = {
  accent: 'var(--color-accent)',
  bad: 'var(--color-bad)',
  warn: 'var(--color-warn)',
  line: 'var(--color-line)',
  edge: 'var(--color-edge)',
  soft: 'var(--color-soft)',
  card: 'var(--color-card)',
};

export const TEXT = { fill: COLOR.soft, fontSize: 11 };

export const AXIS = { tick: TEXT, stroke: COLOR.line, tickLine: false };

export const TOOLTIP = {
  contentStyle: { background: COLOR.card, border: `1px solid ${COLOR.line}`, borderRadius: 6, fontSize: 12 },
  itemStyle: { color: 'var(--color-ink)' },
  isAnimationActive: false,
};

/** A chart is one image to a screen reader, whose label or neighboring table gives its figures. */
export const CHART = { responsive: true, accessibilityLayer: false, width: '100%', height: '100%' } as const;
