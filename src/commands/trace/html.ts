import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { AnyTrace } from '../../search/trace.ts';
import { escapeHtml } from '../../util/escape.ts';
import { BOARD_STYLE } from './board-style.ts';
import { formatOutcome, formatTitle } from './labels.ts';
import { PATH_STYLE } from './path-style.ts';
import { STYLE } from './style.ts';

function renderIcon(pathData: string): string {
  return `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${pathData}"/></svg>`;
}

function renderButton(id: string, label: string, pathData: string): string {
  return `<button id="${id}" aria-label="${label}" title="${label}">${renderIcon(pathData)}</button>`;
}

/** Renders a self-contained HTML page. The trace is gzipped, which reduces megabytes to a few hundred kilobytes. */
export function renderTracePage(trace: AnyTrace): string {
  const [title, strategy] = [formatTitle(trace), trace.strategy].map(escapeHtml);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}, by ${strategy}</title>
<link rel="icon" href="data:,">
<style>${STYLE}${'problem' in trace ? PATH_STYLE : BOARD_STYLE}</style>
<header>
  <h1>${title} <span>by ${strategy}</span></h1>
  <p id="outcome" class="${trace.end}">${escapeHtml(formatOutcome(trace))}</p>
</header>
<noscript>This page needs JavaScript. The text format of backtrack trace shows the same steps.</noscript>
<main>
  <section id="state-panel" aria-label="Current state">
    <div id="state-layout">
      <div id="state"></div>
      <p id="caption" role="status"></p>
      <dl>
        <div><dt>placed</dt><dd id="count-place"></dd></div>
        <div><dt>pruned</dt><dd id="count-reject"></dd></div>
        <div><dt>undone</dt><dd id="count-undo"></dd></div>
        <div><dt>solutions</dt><dd id="count-solution"></dd></div>
      </dl>
    </div>
  </section>
  <section id="tree-panel" aria-labelledby="tree-title">
    <div class="toolbar">
      <h2 id="tree-title">State-space tree</h2>
      ${renderButton('zoom-out', 'Zoom out', 'M6 12h12')}${renderButton('zoom-in', 'Zoom in', 'M6 12h12M12 6v12')}
    </div>
    <div id="tree" tabindex="0" role="group" aria-label="Search tree; scroll with the arrow keys">
      <div id="extent"><svg id="view" aria-hidden="true"></svg></div>
    </div>
    <ul id="legend"></ul>
  </section>
</main>
<footer>
  <div id="buttons">
    ${renderButton('first', 'First step (Home)', 'M6 6v12M17 6l-6 6 6 6')}
    ${renderButton('back', 'Previous step (left arrow)', 'M15 6l-6 6 6 6')}
    <button id="play" title="Play or pause (space)">Play</button>
    ${renderButton('forward', 'Next step (right arrow)', 'M9 6l6 6-6 6')}
    ${renderButton('last', 'Last step (End)', 'M18 6v12M7 6l6 6-6 6')}
    ${renderButton('solution', 'Next solution (S)', 'M12 4l2.4 5.3 5.6.6-4.2 3.9 1.2 5.7-5-2.9-5 2.9 1.2-5.7L4 9.9l5.6-.6z')}
  </div>
  <div id="timeline">
    <input id="slider" type="range" min="0" max="${trace.events.length}" value="0" aria-label="Step" autocomplete="off">
    <span id="step"></span>
    <select id="speed" aria-label="Steps per second">
      <option value="1">1/s</option><option value="3" selected>3/s</option><option value="10">10/s</option>
      <option value="100">100/s</option><option value="3000">3,000/s</option>
    </select>
  </div>
</footer>
<script id="trace" type="application/gzip">${gzipSync(JSON.stringify(trace)).toString('base64')}</script>
<script type="module">
${readFileSync(new URL(import.meta.resolve('#dist/commands/trace/page/main.js')), 'utf8')}</script>
</html>
`;
}
