/**
 * The page fills the viewport and never scrolls. Spacing and text scale with the viewport's shorter side, and each
 * panel arranges its content by its own size, so that no rule depends on a device.
 */
export const STYLE = `
:root {
  color-scheme: light dark;
  --background: light-dark(#f4f3ef, #12151b); --surface: light-dark(#ffffff, #1b2029); --border: light-dark(#dedcd4, #323946);
  --text: light-dark(#1d2330, #e9ecf2); --muted: light-dark(#5d6575, #9fa8b8); --subtle: light-dark(#d3d6dd, #3a4250);
  --active: light-dark(#2455c7, #85adff); --pruned: light-dark(#bf3b1e, #ff9678); --solved: light-dark(#13764a, #5fd49b);
  --gap: clamp(4px, 2.2vmin - 3px, 14px); --control: clamp(34px, 10vmin, 44px);
}
* { box-sizing: border-box; margin: 0; }
body {
  display: grid; grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr); gap: var(--gap); height: 100dvh; min-height: 240px;
  max-width: 1800px; margin: auto; padding: calc(var(--gap) * 1.3); background: var(--background); color: var(--text);
  font: clamp(12px, 10px + 0.8vmin, 15px)/1.3 system-ui, "Segoe UI", Roboto, Helvetica, Arial, sans-serif;
  font-variant-numeric: tabular-nums;
}
:focus-visible { outline: 2px solid var(--active); outline-offset: 2px; }
header {
  display: flex; flex-wrap: wrap; gap: 0 1.5em; align-items: baseline; justify-content: space-between;
  max-height: 20dvh; overflow: auto; overflow-wrap: anywhere;
}
h1 { font-size: clamp(15px, 8px + 2.4vmin, 24px); letter-spacing: -0.01em; }
h1 span { font-weight: 400; color: var(--muted); }
h2 { flex: 1; font-size: 1em; }
#outcome { color: var(--muted); }
#outcome:is(.cut, .timeout, .error) { color: var(--pruned); }
main { display: grid; grid-template: minmax(0, 1fr) / clamp(min(54%, 340px), 37%, 680px) minmax(0, 1fr); gap: var(--gap); }
@media (orientation: portrait) { main { grid-template: minmax(0, 1fr) minmax(0, 1fr) / minmax(0, 1fr); } }
section, footer { background: var(--surface); border: 1px solid var(--border); border-radius: calc(var(--gap) + 4px); }
section { container-type: size; }

#state-panel { padding: var(--gap); }
#state-layout { display: grid; grid-template: minmax(0, 100cqw) auto auto / minmax(0, 1fr); gap: var(--gap); align-content: center; height: 100%; }
#state { container-type: size; display: grid; place-content: center; }
#caption {
  display: grid; align-items: safe center; height: 3.4em; padding: 0 0.6em; overflow: auto; border-left: 4px solid var(--subtle);
  border-radius: 6px; background: var(--background);
}
#caption[data-event=place] { border-color: var(--active); }
#caption[data-event=reject] { border-color: var(--pruned); }
#caption[data-event=undo] { border-color: var(--muted); }
#caption[data-event=solution] { border-color: var(--solved); font-weight: 600; }
dl { display: grid; grid-template-columns: repeat(4, 1fr); text-align: center; line-height: 1.15; }
dl div { display: flex; flex-direction: column-reverse; }
dt { font-size: 0.85em; color: var(--muted); }
dd { font-size: 1.1em; font-weight: 600; }
@container (min-aspect-ratio: 5 / 4) {
  #state-layout { grid-template: minmax(0, 10em) auto / min(100cqh, 100cqw - 10em) minmax(0, 1fr); }
  #state { grid-row: span 2; align-self: center; height: 100cqmin; margin-block: -100cqh; }
  #caption { height: auto; }
  dl { grid-template-columns: 1fr 1fr; row-gap: var(--gap); }
}

#tree-panel { display: flex; flex-direction: column; overflow: hidden; }
.toolbar { display: flex; align-items: center; gap: 6px; padding: calc(var(--gap) / 2) var(--gap); border-bottom: 1px solid var(--border); }
.toolbar button { min-width: var(--control); height: calc(var(--control) * 0.75); }
#tree { flex: 1; min-height: 0; overflow: auto; outline-offset: -2px; scrollbar-width: thin; scrollbar-color: var(--subtle) transparent; }
#view { position: sticky; top: 0; left: 0; display: block; user-select: none; }
.edge { fill: none; stroke: var(--muted); stroke-width: 1.3; }
.edge.pending { stroke: var(--subtle); stroke-width: 1; }
.edge.pruned { stroke: color-mix(in srgb, var(--pruned) 50%, var(--surface)); stroke-width: 1; }
.edge.active { stroke: var(--active); stroke-width: 3; }
.edge.solved { stroke: var(--solved); stroke-width: 3; }
#view .node { cursor: pointer; }
.node text { font-size: 13px; font-weight: 600; text-anchor: middle; dominant-baseline: central; fill: var(--surface); }
.node.active circle { fill: var(--active); }
.node.solved path { fill: var(--solved); }
.node.pending circle { fill: var(--subtle); stroke: transparent; stroke-width: 16; }
.node.undone circle { fill: var(--surface); stroke: var(--muted); stroke-width: 1.5; }
.node.undone text { fill: var(--text); }
.node.pruned circle { fill: var(--surface); }
.node.pruned path { stroke: var(--pruned); stroke-width: 2; stroke-linecap: round; }
.node.pruned text { fill: var(--pruned); font-weight: 400; }
.highlight { fill: none; stroke: var(--text); stroke-width: 1.5; }
.gutter { fill: color-mix(in srgb, var(--background) 55%, var(--surface)); }
.level, .variable { font-size: 12px; text-anchor: middle; dominant-baseline: central; fill: var(--muted); }
.variable { font-size: 10px; fill: var(--text); stroke: var(--surface); stroke-width: 7px; stroke-linejoin: round; paint-order: stroke; }
#legend {
  display: flex; flex-wrap: wrap; justify-content: center; gap: 0 var(--gap); padding: calc(var(--gap) / 2); list-style: none;
  border-top: 1px solid var(--border); font-size: 0.85em; color: var(--muted);
}
#legend li { display: flex; align-items: center; gap: 0.2em; }
#legend svg { width: 1.6em; height: 1.6em; }
#legend .pruned path { scale: 1.8; }
@container (max-height: 220px) { #legend { display: none; } }

footer { display: flex; flex-wrap: wrap; gap: var(--gap); padding: calc(var(--gap) * 0.75); }
#buttons { display: flex; flex: 1 1 auto; gap: calc(var(--gap) / 2 + 1px); }
#buttons button { flex: 1 1 auto; }
#timeline { display: flex; flex: 1000 1 auto; min-width: 0; align-items: center; gap: var(--gap); }
button, select {
  min-width: var(--control); height: var(--control); border: 1px solid var(--border); border-radius: 10px; background: var(--surface);
  color: inherit; font: inherit; cursor: pointer; touch-action: manipulation;
}
select { flex: none; padding: 0 0.2em; }
button { display: grid; place-content: center; padding: 0; }
button:hover { border-color: var(--muted); }
button:disabled { opacity: 0.35; cursor: default; }
button svg { width: 20px; height: 20px; fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round; }
#play { width: 5em; border-color: transparent; background: var(--active); color: var(--surface); font-weight: 600; }
#slider { flex: 1 1 auto; width: 90px; min-width: 0; height: 32px; accent-color: var(--active); }
#step { flex: none; text-align: right; white-space: nowrap; color: var(--muted); }

@media (forced-colors: active) {
  :root {
    --background: Canvas; --surface: Canvas; --text: CanvasText; --muted: CanvasText; --subtle: GrayText;
    --active: Highlight; --pruned: CanvasText; --solved: Highlight;
  }
  #play { background: Canvas; color: CanvasText; }
}
`;
