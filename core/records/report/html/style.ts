export const STYLE = `
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1a1f29; --soft: #5d6675; --line: #e2e5ea;
  --denied: #d13438; --asked: #e5a11f; --failed: #8250df; --passed: #1a7f4b; --link: #1f5fcc; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0e1116; --card: #171b22; --ink: #e6e9ef; --soft: #98a2b3; --line: #2a303b;
    --denied: #f47174; --asked: #e8ab3c; --failed: #b491f5; --passed: #4cc38a; --link: #82b1ff; }
}
.denied { --tint: var(--denied); } .asked { --tint: var(--asked); }
.failed { --tint: var(--failed); } .passed { --tint: var(--passed); }
.plain { --tint: var(--soft); }
.model-0 { --tint: #3b74e0; } .model-1 { --tint: #2bb5b0; } .model-2 { --tint: #e58f4e; }
.model-3 { --tint: #cf6bb0; } .model-4 { --tint: #9bb53c; } .model-5 { --tint: #8a93a3; }
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 1240px; padding: 28px 24px; background: var(--page); color: var(--ink);
  font: 14px/1.45 Inter, system-ui, sans-serif; }
code { font: 12.5px/1.5 ui-monospace, Menlo, Consolas, monospace; }
h1 { margin: 0; font-size: 24px; overflow-wrap: anywhere; }
h1 span { color: var(--soft); font-weight: 400; }
h2 { margin: 0 0 12px; font-size: 18px; }
h3 { margin: 0 0 14px; font-size: 15px; }
h2 small, h3 small { font-size: 12.5px; font-weight: 400; }
[hidden] { display: none !important; }
a { color: var(--link); text-underline-offset: 2px; }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
header { display: flex; flex-wrap: wrap; gap: 4px 24px; align-items: baseline; justify-content: space-between; margin-bottom: 16px; }
nav { display: flex; gap: 16px; }
i { display: block; background: var(--tint); }
b, time, .number { font-variant-numeric: tabular-nums; }
header p, .note, .legend, small, time, th, dt, .axis, .scale, .plot span { color: var(--soft); }
header p { margin: 2px 0 0; }
.note, .legend { margin: 10px 0 0; font-size: 12.5px; }
main, .figures { display: grid; gap: 14px; margin: 0; }
main { grid-template-columns: repeat(2, minmax(0, 1fr)); }
.figures { grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); }
section, .figures div { padding: 16px 18px; background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
.wide { grid-column: 1 / -1; }
dd { margin: 0; } .figures b { display: block; font-size: 23px; font-weight: 600; white-space: nowrap; font-variant-numeric: normal; }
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
.event { display: grid; grid-template-columns: 150px 124px minmax(0, 1fr); gap: 2px 12px; align-items: baseline;
  padding: 8px 0; border-top: 1px solid var(--line); overflow-wrap: anywhere; }
.event small { display: block; } .event b { margin-right: 10px; font-weight: 600; } li time { font-size: 12.5px; }
.verdict { justify-self: start; padding: 1px 9px; border-radius: 10px; font-size: 12px; font-weight: 600; white-space: nowrap;
  color: color-mix(in srgb, var(--tint, var(--soft)) 50%, var(--ink));
  background: color-mix(in srgb, var(--tint, var(--soft)) 12%, transparent); }
summary { padding: 8px 0; color: var(--soft); cursor: pointer; }
form { display: flex; flex-wrap: wrap; gap: 10px; align-items: end; margin-bottom: 14px; }
label { display: grid; flex: 1 1 130px; gap: 3px; min-width: 0; color: var(--soft); font-size: 12px; }
label.grow { flex: 4 1 280px; }
input, select, button { min-width: 0; height: 34px; padding: 0 10px; border: 1px solid color-mix(in srgb, var(--soft) 70%, var(--card));
  border-radius: 7px; background: var(--card); color: var(--ink); font: inherit; font-size: 14px; }
button { cursor: pointer; }
.divider { margin: 14px 0 0; }
.headline { font-size: 20px; }
.list > li { border-top: 1px solid var(--line); overflow-wrap: anywhere; }
.list p { margin: 0; }
.more { margin: 0; color: var(--soft); } .more button { margin: 6px 8px 0 0; }
.need { position: relative; padding: 12px 0 12px 16px; }
.need::before { content: ""; position: absolute; inset: 14px auto 14px 0; width: 4px; border-radius: 2px; background: var(--tint); }
.need h3 { margin: 0 0 2px; }
.facts { display: grid; grid-template-columns: 56px minmax(0, 1fr); gap: 4px 10px; align-items: baseline; margin: 6px 0 0; font-size: 13px; }
.facts:empty { display: none; } .facts small { font-size: 12.5px; }
.command { padding: 2px 6px; border-radius: 5px; background: color-mix(in srgb, var(--soft) 13%, transparent); color: var(--ink);
  white-space: pre-wrap; user-select: all; box-decoration-break: clone; }
code + .remark { margin-left: 6px; }
.scroll + .scroll { margin-top: 14px; }
.file { margin-right: 10px; }
.list summary { position: relative; display: flex; gap: 4px 16px; align-items: center; justify-content: space-between;
  padding: 9px 0 9px 20px; color: var(--ink); list-style: none; }
.list summary::-webkit-details-marker { display: none; }
.list summary::before { content: ""; position: absolute; top: 16px; left: 2px; width: 6px; height: 6px;
  border: solid var(--soft); border-width: 0 2px 2px 0; rotate: -45deg; }
.list [open] > summary::before { rotate: 45deg; }
.name > b, .name > code { margin-right: 6px; } .name small { display: block; font-size: 12.5px; }
.badges { display: flex; flex-wrap: wrap; gap: 4px 6px; justify-content: end; }
.flag { padding: 1px 9px; border-radius: 10px; background: var(--ink); color: var(--card); font-size: 12px; font-weight: 600; white-space: nowrap; }
.turn { display: grid; grid-template-columns: 96px minmax(0, 1fr); gap: 4px 12px; margin-left: 20px; padding: 10px 0; border-top: 1px dashed var(--line); }
.turn time { display: block; } .turn .verdict { margin-right: 4px; }
.list .note { margin: 2px 0 12px 20px; }
@media (max-width: 860px) {
  section { padding: 14px; }
  .remark { display: block; } code + .remark { margin: 2px 0 0; }
  .list summary { flex-direction: column; align-items: start; } .badges { justify-content: start; }
  .turn { grid-template-columns: minmax(0, 1fr); } .turn time { display: inline; margin-left: 6px; }
  body { padding: 18px 12px; }
  main { grid-template-columns: minmax(0, 1fr); }
  .event { grid-template-columns: auto 1fr; } .event > div { grid-column: 1 / -1; }
  .axis span:nth-child(even) { display: none; }
}
`;
