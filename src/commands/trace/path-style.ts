/** The style of page/path-view.ts. */
export const PATH_STYLE = `
#path { box-sizing: border-box; width: 100cqw; height: 100cqh; margin: 0; padding-left: 3.5em; overflow: auto; }
#path li { padding: 0.15em 0.4em; overflow-wrap: anywhere; }
#path li::marker { color: var(--muted); }
#path li[data-state] { font-weight: 600; }
#path li[data-state=place] { color: var(--active); }
#path li[data-state=reject] { color: var(--pruned); text-decoration: line-through; }
#path li[data-state=undo] { color: var(--muted); text-decoration: line-through dashed; }
#path li[data-state=solution] { color: var(--solved); }
`;
