// The style sheet of the results' page and of its plots, in the game's colours.
#pragma once

#include <string_view>

namespace toroids::tournament {

inline constexpr std::string_view page_style = R"(
:root { color-scheme: dark; --text: #dde8ff; --dim: #8f9fca; --accent: #46e6ff; --gold: #ffd45c;
  --danger: #ff7480; --good: #62ff8c; --line: #1f2850; --panel: #0b0f24;
  --mono: ui-monospace, "DejaVu Sans Mono", Menlo, Consolas, monospace; }
body { max-width: 1000px; margin: 0 auto; padding: 40px 20px 60px; background: #04050e;
  color: var(--text); font: 15px/1.5 system-ui, sans-serif; }
header p { margin: 0; color: var(--accent); font-size: 13px; letter-spacing: .2em;
  text-transform: uppercase; }
h1 { margin: 0 0 12px; font-size: 40px; line-height: 1.2; overflow-wrap: anywhere; }
h2 { margin: 0; font-size: 18px; }
dl { display: flex; flex-wrap: wrap; gap: 8px 32px; margin: 0; }
dt, th { color: var(--dim); font-size: 12px; font-weight: 500; }
dd { margin: 0; overflow-wrap: anywhere; }
section { margin-top: 22px; padding: 18px 22px; overflow-x: auto; background: var(--panel);
  border: 1px solid var(--line); border-radius: 10px; }
section > p { margin: 2px 0 14px; color: var(--dim); font-size: 14px; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 8px 10px; text-align: right; vertical-align: baseline; }
td { border-top: 1px solid var(--line); white-space: nowrap; }
th.left, td.left { text-align: left; white-space: normal; overflow-wrap: anywhere; }
th.left { white-space: nowrap; }
small { display: block; color: var(--dim); font-size: 12px; }
code, bdi { font-family: var(--mono); font-size: 13.5px; }
bdi.entry { display: block; min-width: 10em; max-height: 6em; overflow-y: auto; }
a { color: var(--accent); }
.first > td:nth-child(-n+2) { color: var(--gold); font-weight: 700; }
.error td { padding-top: 0; border: 0; color: var(--danger); font-size: 13px; }
.games td { padding-block: 4px; font-size: 13.5px; }
.games .error td { padding-top: 0; font-size: 12px; }
.won { color: var(--good); }
.lost { color: var(--dim); }
.failed { color: var(--danger); }
svg { display: block; width: 100%; min-width: 640px; }
text { fill: var(--text); font-size: 13px; dominant-baseline: central; }
text.label { font-family: var(--mono); text-anchor: end; }
text.value { text-anchor: end; }
text.tick { fill: var(--dim); font-size: 12px; text-anchor: middle; }
text.note { fill: var(--dim); font-style: italic; }
text.cell { text-anchor: middle; pointer-events: none; }
.grid { stroke: var(--line); }
.base { stroke: #3444b0; }
.interval { stroke: var(--accent); stroke-opacity: .4; stroke-width: 8; stroke-linecap: round; }
.unbounded { stroke-dasharray: 8 4; stroke-linecap: butt; }
circle, .bar, .ahead { fill: var(--accent); }
.behind { fill: #ff9a3c; }
.even { fill: var(--dim); }
)";

}  // namespace toroids::tournament
