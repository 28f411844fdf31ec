import type { RecordedRun } from '../results/format.ts';
import { type SummarizedRun, summarizeRun } from '../results/runs.ts';

interface FormatModule {
  renderReport(runs: readonly SummarizedRun[]): string;
}

/** Formats are imported lazily, because loading Plot takes longer than most commands. */
const FORMATS = {
  table: () => import('./formats/table.ts'),
  markdown: () => import('./formats/markdown.ts'),
  json: () => import('./formats/json.ts'),
  html: () => import('./formats/html.ts'),
  svg: () => import('./formats/svg.ts'),
  'github-action': () => import('./formats/github-action.ts'),
  bencher: () => import('./formats/bencher.ts'),
  'bencher-v1': async () => ({ renderReport: (await import('./formats/bencher.ts')).renderVersion1 }),
  csv: () => import('./formats/csv.ts'),
} satisfies Record<string, () => Promise<FormatModule>>;

export type TextFormat = keyof typeof FORMATS;

/** Renders `runs` as one newline-terminated string. */
export async function renderSummaries(runs: readonly SummarizedRun[], format: TextFormat): Promise<string> {
  return (await FORMATS[format]()).renderReport(runs);
}

export function renderRuns(runs: readonly RecordedRun[], format: TextFormat): Promise<string> {
  return renderSummaries(runs.map(summarizeRun), format);
}
