import type { SummarizedRun } from '../../results/runs.ts';
import { escapeHtml } from '../../util/escape.ts';
import type { Block, TableBlock } from '../blocks.ts';
import { createDifferenceBlocks } from '../instance-blocks.ts';
import { type RenderedFigure, renderFigures } from '../plots/render-charts.ts';
import { createLegend, createRunHeader, createRunTables } from '../run-blocks.ts';
import { PAGE_STYLE } from '../theme.ts';

const TITLE = 'backtrack report';
/** A taller plot, as for dozens of solvers, spans several grid rows. */
const MAX_CARD_HEIGHT = 700;

/** Renders the latest run, the history, then the other runs, newest first. A run whose plots are all superseded is collapsed. */
export function renderReport(runs: readonly SummarizedRun[]): string {
  const figures = Map.groupBy(renderFigures(runs), (figure) => figure.run);
  const history = figures.get(undefined);
  const [latestSection = '', ...earlierSections] = runs.toReversed().map((run, index) => {
    const runFigures = figures.get(run) ?? [];
    return index === 0 || runFigures.length > 0 ? renderExpandedRun(run, runFigures) : renderCollapsedRun(run);
  });
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${TITLE}</title>
<style>${PAGE_STYLE}</style>
</head>
<body>
<h1>${TITLE}</h1>
${latestSection}
${history ? `<section><h2>History</h2>${renderPlots(history)}</section>` : ''}
${earlierSections.join('\n')}
<footer>${renderBlocks(createLegend(runs))}</footer>
</body>
</html>
`;
}

function renderExpandedRun(run: SummarizedRun, figures: RenderedFigure[]): string {
  const tables = renderBlocks([...createRunHeader(run), ...createRunTables(run)]);
  const differences = [...Map.groupBy(run.rows, (row) => row.workload).values()].flatMap((rows) =>
    rows[0].method ? [] : createDifferenceBlocks(rows),
  );
  return `<section>\n${tables}\n${renderPlots(figures)}\n${renderBlocks(differences)}\n</section>`;
}

function renderCollapsedRun(run: SummarizedRun): string {
  const [, ...metadataBlocks] = createRunHeader(run);
  const summary = `<summary>${escapeHtml(run.name)}${run.complete ? '' : ' (incomplete)'}</summary>`;
  return `<details>${summary}\n${renderBlocks([...metadataBlocks, ...createRunTables(run)])}\n</details>`;
}

function renderPlots(figures: RenderedFigure[]): string {
  const cards = figures.map(
    ({ svg, height, caption }) =>
      `<figure${height > MAX_CARD_HEIGHT ? ' class="tall"' : ''}>${svg}<figcaption>${escapeHtml(caption)}</figcaption></figure>`,
  );
  return cards.length > 0 ? `<div class="plots">\n${cards.join('\n')}\n</div>` : '';
}

function renderBlocks(blocks: Block[]): string {
  return blocks.map(renderBlock).join('\n');
}

function renderBlock(block: Block): string {
  if (block.kind === 'table') return renderTable(block);
  const text = escapeHtml(block.text);
  if (block.kind === 'title') return `<h2>${text}</h2>`;
  return block.kind === 'heading' ? `<h3>${text}</h3>` : `<p class="${block.kind}">${text}</p>`;
}

function renderTable({ columns, rows }: TableBlock): string {
  const renderRow = (tag: string, cells: string[]): string => {
    const renderOpeningTag = (index: number): string =>
      columns[index].align === 'left' ? `<${tag} class="left">` : `<${tag}>`;
    return `<tr>${cells.map((cell, index) => `${renderOpeningTag(index)}${escapeHtml(cell)}</${tag}>`).join('')}</tr>`;
  };
  const titles = columns.map(({ title }) => title);
  const body = rows.map((cells) => renderRow('td', cells)).join('\n');
  return `<div class="table"><table><thead>${renderRow('th', titles)}</thead><tbody>\n${body}\n</tbody></table></div>`;
}
