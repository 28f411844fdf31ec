/** The style of page/board-view.ts. The board is the largest square that fits its container. */
export const BOARD_STYLE = `
#frame {
  --light-square: light-dark(#f7f3e8, #323a49); --dark-square: light-dark(#ddd3bb, #252c38);
  --label: min(22px, 7cqw, 100cqw / (var(--size) + 1));
  position: relative; container-type: inline-size; width: 100cqmin;
}
#board { --cell: calc((100cqw - var(--label)) / var(--size)); display: block; font-size: calc(var(--cell) * 0.58); }
#board tr { display: flex; }
#board tbody { display: block; }
th, td { display: grid; place-content: center; flex: none; width: var(--cell); height: var(--cell); padding: 0; line-height: 1; }
th { font-size: min(12px, var(--label) * 0.8, var(--cell) * 0.6); font-weight: 400; color: var(--muted); }
th:first-child { width: var(--label); }
tr:first-child th { height: var(--label); }
td { position: relative; }
.queens td { background: var(--light-square); font-size: 1.25em; }
.queens td.dark { background: var(--dark-square); }
.sudoku td {
  --top: 0 0 transparent; --left: 0 0 transparent; color: var(--active);
  box-shadow: inset var(--top), inset var(--left), inset 1px 1px var(--subtle);
}
.sudoku td.top { --top: 0 2px var(--muted); }
.sudoku td.left { --left: 2px 0 var(--muted); }
.sudoku::after { content: ""; position: absolute; inset: var(--label) -1px -1px var(--label); border: 2px solid var(--muted); }
.sudoku td.given { color: var(--text); font-weight: 700; background: var(--background); }
.sudoku td.unit { background: color-mix(in srgb, var(--pruned) 14%, var(--surface)); }
td::before, td::after { position: absolute; inset: 5%; border-radius: 16%; }
td[data-state=place]::before { content: ""; border: max(1.5px, 0.07em) solid; }
td[data-state=undo]::before { content: ""; border: max(1.5px, 0.05em) dashed var(--muted); }
td[data-state=blocker]::before { content: ""; border: max(2px, 0.05em) solid var(--pruned); border-radius: 50%; }
td[data-state=reject]::after {
  --stroke: transparent calc(50% - 0.04em - 1px), var(--pruned) calc(50% - 0.04em) calc(50% + 0.04em), transparent calc(50% + 0.04em + 1px);
  content: ""; inset: 33%; border-radius: 0; forced-color-adjust: none;
  background: linear-gradient(45deg, var(--stroke)), linear-gradient(135deg, var(--stroke));
}
.sudoku td[data-state=reject]::after { inset: 10% 7% 67% 70%; }
#board td[data-state=place] { color: var(--active); }
#board td[data-state=reject] { color: var(--pruned); }
#board td[data-state=undo] { color: color-mix(in srgb, var(--muted) 45%, transparent); }
#board td[data-state=solution] { color: var(--solved); }
#attack { position: absolute; top: var(--label); left: var(--label); width: calc(100cqw - var(--label)); pointer-events: none; }
#attack line { stroke: var(--pruned); stroke-width: 2.5px; stroke-linecap: round; stroke-dasharray: 1 6; vector-effect: non-scaling-stroke; }
@media (forced-colors: active) {
  td { border: solid CanvasText; border-width: 1px 0 0 1px; }
  td.top { border-top-width: 3px; }
  td.left { border-left-width: 3px; }
  .queens td:last-child { border-right-width: 3px; }
  .queens tr:last-child td { border-bottom-width: 3px; }
}
`;
