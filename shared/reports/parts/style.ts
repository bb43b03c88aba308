export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --ink: #1b2330; --muted: #566173; --line: #dde1e8; --accent: #27548a;
  --alert: #a8231b; --alert-wash: #fcebe9; --caution: #7a5200; --caution-wash: #fdf3d9; --calm-wash: #e8eef7;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #12161d; --card: #1a202a; --ink: #e5e9f0; --muted: #9ba6b8; --line: #303947; --accent: #8db7ee;
    --alert: #ff9a90; --alert-wash: #40211f; --caution: #f0c766; --caution-wash: #3a3016; --calm-wash: #22324a;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 1040px; margin: 0 auto; padding: 32px 20px; overflow-wrap: break-word; }
h1 { margin: 0 0 4px; font-size: 26px; }
h2 { margin: 0 0 12px; font-size: 18px; }
h3 { margin: 18px 0 6px; font-size: 15px; }
p, ul { margin: 8px 0; }
section { margin: 16px 0; padding: 20px 24px; background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
.brand { margin: 0; color: var(--accent); font-size: 12px; font-weight: 700; letter-spacing: .12em; text-transform: uppercase; }
.headline { font-size: 17px; }
.note, footer, small { color: var(--muted); font-size: 13px; }
.notice { padding: 8px 12px; background: var(--caution-wash); border-radius: 6px; }
.badge { padding: 2px 9px; border-radius: 99px; background: var(--calm-wash); color: var(--accent); font-size: 13px; font-weight: 600; white-space: nowrap; }
.badge.flagged { background: var(--alert-wash); color: var(--alert); }
.badge.inconclusive, .badge.unconfirmed, .badge.failed { background: var(--caution-wash); color: var(--caution); }
.verdict .badge { font-size: 16px; padding: 4px 14px; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(160px, 1fr)); gap: 16px; margin: 0; }
.figures dt { color: var(--muted); font-size: 13px; }
.figures dd { margin: 0; font-size: 24px; font-weight: 600; font-variant-numeric: tabular-nums; }
.figures small { display: block; font-weight: 400; }
.scroll { overflow-x: auto; }
table { width: 100%; margin: 8px 0; border-collapse: collapse; font-size: 14px; }
th, td { padding: 6px 10px; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
th { color: var(--muted); font-size: 12px; font-weight: 600; }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
details { padding: 10px 0; border-top: 1px solid var(--line); }
summary { cursor: pointer; }
pre, code { font: 13px/1.45 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; }
.plot { display: block; width: 100%; font-size: 13px; fill: var(--ink); }
.plot .axis { fill: var(--muted); font-size: 12px; }
.plot .grid { stroke: var(--line); }
.plot .guide { stroke: var(--muted); stroke-dasharray: 4 3; }
.plot .estimate { fill: var(--accent); }
.plot .estimate line { stroke: var(--accent); stroke-width: 2; }
.plot .estimate.flagged { fill: var(--alert); }
.plot .estimate.flagged line { stroke: var(--alert); }
@media print { body { background: none; } tr, svg { break-inside: avoid; } }
`;
