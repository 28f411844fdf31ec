import type { VerdictLine } from '../results/format.ts';
import { type Block, createNote, createParagraph, createTable } from './blocks.ts';

export type GateCase = Omit<VerdictLine, 'type'>;

/** Returns the verdict table, followed by the details and advice of the cases that have any. */
export function createVerdictBlocks(cases: GateCase[]): Block[] {
  const casesWithNotes = cases.filter(({ verdict, advice }) => verdict !== 'pass' || advice);
  const byAdvice = Map.groupBy(casesWithNotes, ({ advice }) => advice);
  return [
    createTable(cases, [
      { title: 'workload', align: 'left', formatCell: (row) => row.workload },
      { title: 'strategy', align: 'left', formatCell: (row) => row.strategy },
      { title: 'verdict', align: 'left', formatCell: (row) => row.verdict },
      { title: 'layer', align: 'left', formatCell: (row) => row.layer },
      { title: 'change', formatCell: ({ ratio }) => formatChange(ratio) },
      {
        title: 'interval',
        formatCell: ({ low, high }) => low?.toString() && `${formatChange(low)} to ${formatChange(high)}`,
      },
      { title: 'rounds', formatCell: (row) => row.rounds?.toString() },
    ]),
    ...[...byAdvice].flatMap(([advice, rows]) => [
      ...rows.map(({ strategy, workload, detail }) => createNote(`${strategy} on ${workload}: ${detail}.`)),
      ...(advice ? [createParagraph(`Next: ${advice}.`)] : []),
    ]),
  ];
}

/** Formats `ratio` as a percent change, such as "+12.5%". The sign is kept when the change rounds to 0. */
function formatChange(ratio: number | undefined): string | undefined {
  if (ratio === undefined) return undefined;
  return `${ratio < 1 ? '-' : '+'}${(100 * Math.abs(ratio - 1)).toFixed(1)}%`;
}
