export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --ink: #1b2330; --soft: #566173; --line: #dde1e8; --accent: #27548a;
  --bad: #a8231b; --bad-wash: #fcebe9; --warn: #7a5200; --warn-wash: #fdf3d9; --calm-wash: #e8eef7;
  --edge: #8b95a3; --sunken: #f1f3f6; --low: 230 120 20; --high: 40 110 210;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #12161d; --card: #1a202a; --ink: #e5e9f0; --soft: #9ba6b8; --line: #303947; --accent: #8db7ee;
    --bad: #ff9a90; --bad-wash: #40211f; --warn: #f0c766; --warn-wash: #3a3016; --calm-wash: #22324a;
    --edge: #647286; --sunken: #222a36;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 1040px; margin: 0 auto; padding: 32px 20px; overflow-wrap: break-word; }
h1 { margin: 0 0 4px; font-size: 26px; }
h2 { margin: 28px 0 8px; font-size: 20px; }
h3, h4, h5, h6 { margin: 18px 0 6px; font-size: 15px; }
section > :is(h2, h3, h4):first-child { margin-top: 0; font-size: 17px; }
p, ul, dl, figure { margin: 8px 0; }
li + li { margin-top: 6px; }
section { margin: 16px 0; padding: 16px 24px; background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
.brand { margin: 0; color: var(--accent); font-size: 12px; font-weight: 700; letter-spacing: .12em; text-transform: uppercase; }
.headline p:first-of-type { font-size: 17px; }
.quiet, .footer, footer, small, dt { color: var(--soft); font-size: 13px; }
:is(td, dd, li) small { display: block; font-weight: 400; white-space: pre-line; }
.number small { white-space: pre; }
.warning { padding: 8px 12px; background: var(--warn-wash); border-radius: 6px; }
.badge { padding: 2px 9px; border-radius: 99px; background: var(--calm-wash); color: var(--accent); font-size: 13px; font-weight: 600; white-space: nowrap; }
.badge:is(.flagged, .biased, .worse) { background: var(--bad-wash); color: var(--bad); }
.badge:is(.inconclusive, .unconfirmed, .failed, .neutral, .not-shown) { background: var(--warn-wash); color: var(--warn); }
.headline .badge { font-size: 16px; padding: 4px 14px; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(160px, 1fr)); gap: 16px; }
.figures dd { margin: 0; font-size: 24px; font-weight: 600; font-variant-numeric: tabular-nums; }
.facts { display: grid; grid-template-columns: auto 1fr; gap: 4px 16px; align-items: baseline; }
.facts dd { margin: 0; min-width: 0; }
.scroll { overflow-x: auto; }
table { width: 100%; margin: 8px 0; border-collapse: collapse; font-size: 14px; }
th, td { padding: 6px 8px; border-bottom: 1px solid var(--line); text-align: left; }
th { color: var(--soft); font-size: 12px; font-weight: 600; vertical-align: bottom; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
td.number { white-space: nowrap; }
td.strip, td:has(.shaded) { padding-block: 0; }
td:has(.shaded) { padding: 2px; }
.shaded { display: block; padding: 5px 6px; border-radius: 4px; text-align: center; print-color-adjust: exact; }
.shaded small { color: inherit; font-size: 11px; }
svg { display: block; font-size: 12px; font-weight: 400; overflow: visible; }
figure svg { width: 100%; }
details { padding: 8px 0; }
details + details { border-top: 1px solid var(--line); }
details details { margin-left: 16px; }
summary { cursor: pointer; }
summary img { width: 40px; height: 40px; margin-right: 8px; object-fit: contain; vertical-align: middle; border-radius: 4px; }
[open] > summary img { width: 128px; height: 128px; }
blockquote { margin: 6px 0; padding-left: 12px; border-left: 2px solid var(--line); white-space: pre-wrap; overflow-wrap: anywhere; }
mark { background: var(--bad-wash); color: inherit; text-decoration: underline wavy var(--bad); }
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(280px, 1fr)); gap: 12px; margin: 8px 0; }
.sides > div { padding: 0 12px 8px; background: var(--page); border-radius: 6px; font-size: 13px; }
@media print { body { background: none; } tr, svg { break-inside: avoid; } .strip svg { width: 150px; } }
`;
