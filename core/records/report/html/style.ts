export const STYLE = `
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1a1f29; --soft: #5d6675; --line: #e2e5ea;
  --denied: #d13438; --asked: #e5a11f; --failed: #8250df; --passed: #1a7f4b; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0e1116; --card: #171b22; --ink: #e6e9ef; --soft: #98a2b3; --line: #2a303b;
    --denied: #f47174; --asked: #e8ab3c; --failed: #b491f5; --passed: #4cc38a; }
}
.denied { --tint: var(--denied); } .asked { --tint: var(--asked); }
.failed { --tint: var(--failed); } .passed { --tint: var(--passed); }
.model-0 { --tint: #3b74e0; } .model-1 { --tint: #2bb5b0; } .model-2 { --tint: #e58f4e; }
.model-3 { --tint: #cf6bb0; } .model-4 { --tint: #9bb53c; } .model-5 { --tint: #8a93a3; }
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 1240px; padding: 28px 24px; background: var(--page); color: var(--ink);
  font: 14px/1.45 Inter, system-ui, sans-serif; }
code { font: 12.5px/1.5 ui-monospace, Menlo, Consolas, monospace; }
h1 { margin: 0; font-size: 24px; overflow-wrap: anywhere; }
h1 span { color: var(--soft); font-weight: 400; }
h2 { margin: 0 0 14px; font-size: 15px; }
i { display: block; background: var(--tint); }
b, time, .number { font-variant-numeric: tabular-nums; }
header p, .note, .legend, small, time, th, dt, .axis, .scale, .plot span { color: var(--soft); }
header p { margin: 2px 0 18px; }
.note, .legend { margin: 10px 0 0; font-size: 12.5px; }
main, dl { display: grid; gap: 14px; margin: 0 0 14px; }
main { grid-template-columns: repeat(2, minmax(0, 1fr)); }
dl { grid-template-columns: repeat(auto-fit, minmax(165px, 1fr)); }
section, dl div { padding: 16px 18px; background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
.wide { grid-column: 1 / -1; }
dd { margin: 0; } dd b { display: block; font-size: 26px; font-weight: 600; font-variant-numeric: normal; }
.chart { display: grid; grid-template-columns: fit-content(50%) minmax(0, 1fr) auto; gap: 8px 14px; align-items: end; }
.chart > b { text-align: right; font-weight: 600; }
.chart > code { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.rules { align-items: center; row-gap: 12px; }
.lane { position: relative; height: 30px; border-bottom: 1px solid var(--line); }
.lane i { position: absolute; bottom: 0; min-height: 3px; border-radius: 2px 2px 0 0; }
.axis { display: flex; justify-content: space-between; gap: 8px; font-size: 12px; }
.bar { display: flex; gap: 1px; } .bar i { height: 16px; min-width: 2px; border-radius: 3px; }
.key { margin-right: 14px; } .key i { display: inline-block; width: 9px; height: 9px; margin-right: 7px; border-radius: 2px; }
.columns { display: flex; gap: 10px; height: 130px; margin: 30px 0 32px; font-size: 12px; }
.scale { display: flex; flex-direction: column; justify-content: space-between; margin: -9px 0; text-align: right; }
.plot { display: flex; flex: 1; min-width: 0; gap: 0.8%; border-bottom: 1px solid var(--line);
  background: linear-gradient(var(--line) 1px, transparent 0) 0 0 / 100% 50%; }
.plot div { position: relative; display: flex; flex: 1; flex-direction: column; justify-content: flex-end; min-width: 0; max-width: 64px; }
.plot i, .plot em { flex: none; } .plot em { color: var(--soft); font-style: normal; text-align: center; }
.plot span { position: absolute; top: calc(100% + 4px); left: 50%; translate: -50%; white-space: nowrap; }
.scroll { overflow-x: auto; }
.columns + .note { margin: 0 0 8px; }
table { width: 100%; border-collapse: collapse; font-size: 13px; }
th { font-size: 12px; font-weight: 500; }
th, td { padding: 6px 0 6px 12px; text-align: left; white-space: nowrap; }
th:first-child, td:first-child { padding-left: 0; }
td { max-width: 240px; overflow: hidden; text-overflow: ellipsis; border-top: 1px solid var(--line); }
.number { text-align: right; }
ol { margin: 0; padding: 0; list-style: none; }
li { display: grid; grid-template-columns: 150px 104px minmax(0, 1fr); gap: 2px 12px; align-items: baseline;
  padding: 8px 0; border-top: 1px solid var(--line); overflow-wrap: anywhere; }
li small { display: block; } li b { margin-right: 10px; font-weight: 600; } li time { font-size: 12.5px; }
.verdict { justify-self: start; padding: 1px 9px; border-radius: 10px; font-size: 12px; font-weight: 600;
  color: color-mix(in srgb, var(--tint, var(--soft)) 65%, var(--ink));
  background: color-mix(in srgb, var(--tint, var(--soft)) 12%, transparent); }
summary { padding: 8px 0; color: var(--soft); cursor: pointer; }
@media (max-width: 860px) {
  body { padding: 18px 12px; }
  main { grid-template-columns: minmax(0, 1fr); }
  li { grid-template-columns: auto 1fr; } li > div { grid-column: 1 / -1; }
  .axis span:nth-child(even) { display: none; }
}
`;
