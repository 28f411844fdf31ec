import type { SummarizedRun } from '../../results/runs.ts';
import { UsageError } from '../../util/errors.ts';
import { CHART_WIDTH, truncateMiddle } from '../plots/canvas.ts';
import { type RenderedFigure, renderFigures } from '../plots/render-charts.ts';
import { DARK_THEME, LIGHT_THEME } from '../theme.ts';

export interface PlotFile {
  /** A safe file name, unique within the report. */
  name: string;
  svg: string;
}

const LAYOUT_COLUMN_COUNT = 2;
const GUTTER = 16;
const NOTICE_HEIGHT = 24;
const MAX_STEM_LENGTH = 80;

/** The light theme is set by attributes, because some SVG converters ignore style sheets. */
const DARK_STYLE = `@media screen and (prefers-color-scheme: dark) { :root { color: ${DARK_THEME.foreground} } .background { fill: ${DARK_THEME.background} } }`;

/** Renders all plots in one SVG document. */
export function renderReport(runs: readonly SummarizedRun[]): string {
  return renderSvgDocument(requireFigures(runs));
}

export function renderFiles(runs: readonly SummarizedRun[]): PlotFile[] {
  const stemCounts = new Map<string, number>();
  return requireFigures(runs).map((figure) => {
    const stem = createSlug(figure.fileStem);
    const occurrence = (stemCounts.get(stem) ?? 0) + 1;
    stemCounts.set(stem, occurrence);
    return { name: `${stem}${occurrence > 1 ? `.${occurrence}` : ''}.svg`, svg: renderSvgDocument([figure]) };
  });
}

function createSlug(text: string): string {
  return truncateMiddle(text, MAX_STEM_LENGTH)
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/-$/, '');
}

function requireFigures(runs: readonly SummarizedRun[]): RenderedFigure[] {
  const figures = renderFigures(runs);
  if (figures.length > 0) return figures;
  throw new UsageError(
    'there is nothing to plot: plots require a timed bench run, several sizes of one problem, or several runs of one workload',
    { code: 'invalid-input' },
  );
}

function renderSvgDocument(figures: RenderedFigure[]): string {
  const columns = Math.min(LAYOUT_COLUMN_COUNT, figures.length);
  const width = columns * (CHART_WIDTH + GUTTER) - GUTTER;
  const parts: string[] = [];
  let height = 0;
  for (let first = 0; first < figures.length; first += columns) {
    const row = figures.slice(first, first + columns);
    parts.push(
      ...row.map(
        ({ svg }, column) => `<g transform="translate(${column * (CHART_WIDTH + GUTTER)} ${height})">${svg}</g>`,
      ),
    );
    height += Math.max(...row.map((figure) => figure.height)) + GUTTER / 2;
  }
  if (figures.some(({ run }) => run?.complete === false)) {
    height += NOTICE_HEIGHT;
    const font = 'font-family="sans-serif" font-size="12" fill="currentColor"';
    parts.push(`<text x="12" y="${height - 10}" ${font}>Incomplete: the run was interrupted.</text>`);
  }
  const size = `width="${width}" height="${height}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width} ${height}" color="${LIGHT_THEME.foreground}">
<style>${DARK_STYLE}</style>
<rect class="background" ${size} fill="${LIGHT_THEME.background}"/>
${parts.join('\n')}
</svg>
`;
}
