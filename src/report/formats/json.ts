import type { SummarizedRun } from '../../results/runs.ts';
import { escapeControlCharacters } from '../../util/escape.ts';

const REPORT_FORMAT = 1;
/** Per-instance arrays would dominate the document. `JSON.stringify` omits undefined values. */
const OMITTED_FIELDS = {
  instanceMs: undefined,
  instanceNodes: undefined,
  instanceGuesses: undefined,
  instanceLines: undefined,
};

export function renderReport(runs: readonly SummarizedRun[]): string {
  return formatJsonDocument({
    format: REPORT_FORMAT,
    runs: runs.map(({ rows, ...run }) => ({
      ...run,
      rows: rows.map(({ runLine, ...row }) => ({
        ...row,
        ...OMITTED_FIELDS,
        ...(runLine && { ms: runLine.ms, statuses: runLine.statuses, solutions: runLine.solutions }),
      })),
    })),
  });
}

export function formatJsonDocument(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(/[^\n]+/g, escapeControlCharacters)}\n`;
}
