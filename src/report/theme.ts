export const LIGHT_THEME = { foreground: '#1c2024', background: '#ffffff' };
export const DARK_THEME = { foreground: '#e4e7eb', background: '#14171a' };

export const PAGE_STYLE = `
:root { color-scheme: light dark; --warning: #b42318; color: ${LIGHT_THEME.foreground}; background: ${LIGHT_THEME.background} }
@media screen and (prefers-color-scheme: dark) {
  :root { --warning: #ff8f85; color: ${DARK_THEME.foreground}; background: ${DARK_THEME.background} }
}
body {
  --border: color-mix(in srgb, currentColor 18%, transparent);
  max-width: 62rem; margin: 0 auto; padding: 1.5rem 1rem 3rem;
  font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
}
h1 { margin: 0; font-size: 1.6rem }
h2 { margin: 1.75rem 0 .25rem; font-size: 1.15rem }
h3 { margin: 2rem 0 .5rem; font-size: 1rem }
p { margin: .25rem 0 }
.note, figcaption { font-size: .875rem; opacity: .8 }
.warning { margin: .5rem 0; padding-left: .6rem; border-left: 4px solid; color: var(--warning); font-weight: 600 }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 24rem), 1fr)); align-items: start; gap: 1rem; margin: 1rem 0 }
figure { display: flex; flex-direction: column; margin: 0; border: 1px solid var(--border); border-radius: 6px; break-inside: avoid }
figure svg { width: 100%; max-width: 32rem; height: auto }
figure.tall { grid-row: span 3 }
figcaption { padding: .25rem .85rem .75rem }
.table { margin: .5rem 0 .75rem; overflow-x: auto }
table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: .25rem .6rem; border-bottom: 1px solid var(--border); text-align: right }
th { border-bottom-color: currentColor; font-weight: 600 }
.left { text-align: left }
tr > :first-child { position: sticky; left: 0; padding-left: 0; background: light-dark(${LIGHT_THEME.background}, ${DARK_THEME.background}) }
@media (max-width: 40rem) {
  table { font-size: .8rem }
  th, td { padding: .25rem .35rem }
  th { white-space: normal; overflow-wrap: normal; vertical-align: bottom }
  tr > :first-child { min-width: 4.5rem; max-width: 9rem; white-space: normal; overflow-wrap: break-word }
}
details { padding: .5rem 0; border-top: 1px solid var(--border) }
section + details { margin-top: 2rem }
summary { cursor: pointer }
@media print { :root { color-scheme: light } }
`;
