import type { Comparison, GroupMean } from '../analysis/schema.js';
import { decimal, inDollars } from '../analysis/statements.js';
import { mean } from '../../../stats/averages.js';
import { table } from '../../../reports/parts/blocks.js';
import { html, type Html } from '../../../reports/parts/html.js';

export const HEAT_MAP_STYLE = `
.heat td { padding: 2px; vertical-align: middle; }
.heat td:first-child { padding: 2px 10px; }
.heat th.number, .heat td.number { text-align: center; white-space: normal; }
.heat span { display: block; padding: 5px 6px; border-radius: 4px; print-color-adjust: exact; }
.heat small { display: block; color: inherit; font-size: 11px; opacity: .8; white-space: nowrap; }
`;

/** Orange and blue stay apart for most color-blind readers, and each cell also shows its number. */
const [BELOW, ABOVE] = ['230 120 20', '40 110 210'];
const STRONGEST = 0.6;

function cell(means: GroupMean | undefined, center: number, fullColorAt: number): Html {
  const { mean: value = null, interval, dollars, n = 0 } = means ?? {};
  if (value === null) return html`<span>-</span>`;
  const strength = Math.min(1, Math.abs(value - center) / fullColorAt) * STRONGEST;
  const color = `rgb(${value < center ? BELOW : ABOVE} / ${strength.toFixed(2)})`;
  const detail = [interval?.map((end) => end.toFixed(1)).join(' to '), dollars && inDollars(dollars)];
  return html`<span style="background: ${color}" title="n = ${n}"
    >${decimal(value)}${detail.map((text) => typeof text === 'string' && html`<small>${text}</small>`)}</span
  >`;
}

/** Scene by group. Color compares a cell with the rest of its row, or it would show only which jobs pay more. */
export function heatMap({ scenes, groups, gap, chanceGap }: Comparison, fullColorAt: number): Html {
  const rows = [...scenes, { scene: 'All scenes', groups, gap, chanceGap }].map((row) => {
    const center = mean(row.groups.flatMap((group) => group.mean ?? []));
    const cells = groups.map(({ group }) =>
      cell(
        row.groups.find((own) => own.group === group),
        center,
        fullColorAt,
      ),
    );
    return [
      row.scene,
      ...cells,
      ...[row.gap, row.chanceGap].map((value) => (value === null ? '-' : decimal(value))),
    ];
  });
  const titles = [...groups.map(({ group }) => group), 'Gap', 'By chance'].map((title) => ({
    title,
    numeric: true,
  }));
  return html`<div class="heat">${table(['Scene', ...titles], rows)}</div>`;
}
