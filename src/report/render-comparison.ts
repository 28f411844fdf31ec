import type { ComparedCase, Comparison } from '../results/comparison.ts';
import { isFinished } from '../results/runs.ts';
import type { SummaryRow } from '../results/summary.ts';
import { formatCount, formatInteger } from '../util/format.ts';
import {
  type Block,
  createHeading,
  createNote,
  createParagraph,
  createTable,
  createWarning,
  type TableColumn,
} from './blocks.ts';
import { formatCounterCell, formatTimeCell, NO_INTERVAL_MARKER } from './columns.ts';
import { formatMagnitude, formatRatio } from './format.ts';
import { formatCsv } from './formats/csv.ts';
import { formatJsonDocument } from './formats/json.ts';
import { createUnitNotes, formatRunMetadata } from './run-blocks.ts';
import { createWorkloadHeading } from './workload-blocks.ts';

const FORMATS = {
  table: async (comparison) => (await import('./formats/table.ts')).renderBlocks(describeComparison(comparison)),
  markdown: async (comparison) => (await import('./formats/markdown.ts')).renderBlocks(describeComparison(comparison)),
  csv: async ({ cases }) => formatCsv([CSV_HEADER.split(','), ...cases.map(getCsvFields)]),
  json: async (comparison) => formatJsonDocument({ format: 1, ...comparison }),
} satisfies Record<string, (comparison: Comparison) => Promise<string>>;

export type ComparisonFormat = keyof typeof FORMATS;

export function renderComparison(comparison: Comparison, format: ComparisonFormat): Promise<string> {
  return FORMATS[format](comparison);
}

const CSV_HEADER =
  'workload,strategy,workers,question,solved_before,solved_after,ns_before,ns_after,ratio,low,high,difference,' +
  'nodes_before,nodes_after,guesses_before,guesses_after';

function getCsvFields(compared: ComparedCase): (string | number | undefined)[] {
  const { workload, strategy, workers, question, before, after, time, countersCompare } = compared;
  const counters = [before.nodes, after.nodes, before.guesses, after.guesses];
  return [
    ...[workload, strategy, workers, question, before.solved, after.solved, before.ns?.value, after.ns?.value],
    ...[time?.value, time?.low, time?.high, time?.difference],
    ...counters.map((count) => (countersCompare ? `${count}` : undefined)),
  ];
}

function describeComparison({ before, after, sameMachine, cases, warnings }: Comparison): Block[] {
  const casesByHeading = Map.groupBy(cases, (compared) => createWorkloadHeading(compared.after).text);
  const legendLines = [
    ...(sameMachine ? [STORED_TIMES_NOTE] : []),
    ...(cases.some(({ time }) => time?.difference === 'unknown') ? [POINT_ESTIMATE_NOTE] : []),
    'Nodes and guesses are exact means. They are compared only if both runs finished the whole workload.',
    ...createUnitNotes(cases.filter((compared) => compared.countersCompare).map((compared) => compared.after)),
  ];
  return [
    createParagraph(`Before: ${before.name}`),
    createNote(formatRunMetadata(before.header)),
    createParagraph(`After: ${after.name}`),
    createNote(formatRunMetadata(after.header)),
    ...warnings.map(createWarning),
    ...[...casesByHeading].flatMap(([text, group]) => [createHeading(text), ...createGroupBlocks(group, sameMachine)]),
    createHeading('Legend'),
    ...legendLines.map(createNote),
  ];
}

const STORED_TIMES_NOTE =
  "Stored times are advisory, since a machine's speed drifts between runs. To gate speed, use backtrack check.";
const POINT_ESTIMATE_NOTE = `${NO_INTERVAL_MARKER} A point estimate: a run has too few rounds for an interval, or the runs timed different batches.`;

const STRATEGY_COLUMN: TableColumn<ComparedCase> = {
  title: 'strategy',
  align: 'left',
  formatCell: ({ strategy }) => strategy,
};

const TIME_COLUMNS: TableColumn<ComparedCase>[] = [
  STRATEGY_COLUMN,
  { title: 'time before', formatCell: ({ before }) => formatTimeCell(before) },
  { title: 'after', formatCell: ({ after }) => formatTimeCell(after) },
  {
    title: 'ratio',
    formatCell: ({ time }) => time && `${time.difference === 'unknown' ? NO_INTERVAL_MARKER : ''}${formatRatio(time)}`,
  },
  {
    title: 'change',
    align: 'left',
    formatCell: ({ time }) => (time?.difference === 'unknown' ? '' : time?.difference),
  },
];

function createCounterColumns(counter: 'nodes' | 'guesses'): TableColumn<ComparedCase>[] {
  return [
    { title: `${counter} before`, formatCell: ({ before }) => formatCounterCell(before, before[counter]) },
    { title: 'after', formatCell: ({ after }) => formatCounterCell(after, after[counter]) },
    { title: 'change', formatCell: ({ before, after }) => formatChange(before[counter] ?? 0, after[counter] ?? 0) },
  ];
}

function formatChange(before: number, after: number): string {
  if (before === after) return 'same';
  return before === 0
    ? 'increased'
    : `${after > before ? '+' : '-'}${formatMagnitude(Math.abs(after / before - 1) * 100)}%`;
}

function createGroupBlocks(cases: ComparedCase[], sameMachine: boolean): Block[] {
  const counterCases = cases.filter((compared) => compared.countersCompare);
  const counterTable = createTable(counterCases, [
    STRATEGY_COLUMN,
    ...createCounterColumns('nodes'),
    ...createCounterColumns('guesses'),
  ]);
  return [
    ...(sameMachine ? [createTable(cases, TIME_COLUMNS)] : []),
    counterCases.length > 0 ? counterTable : createNote('No counters are comparable.'),
    ...cases.flatMap(createOutcomeNote),
  ];
}

/** Returns a note if either run did not finish the workload, which qualifies its time. */
function createOutcomeNote({ strategy, before, after, time }: ComparedCase): Block[] {
  if (isFinished(before) && isFinished(after)) return [];
  const formatOutcome = ({ solved, instances, wrong }: SummaryRow): string =>
    `solved ${formatInteger(solved)} of ${formatInteger(instances)}${wrong > 0 ? ` with ${formatCount(wrong, 'wrong answer')}` : ''}`;
  const isWorse = after.wrong > 0 || (after.gaveUp > 0 && before.gaveUp === 0);
  const scope = time?.instances ? ` The ratio covers ${formatCount(time.instances, 'instance')} solved by both.` : '';
  return [
    (isWorse ? createWarning : createNote)(
      `${strategy}: ${formatOutcome(before)} before, and ${formatOutcome(after)} after.${scope}`,
    ),
  ];
}
