// The tables and notes of one workload of `bench` or `check`.
import type { SolveMode, SolverStatus, WrongAnswer } from '../results/format.ts';
import { computeCommonCounters, hasCompleteCounters } from '../results/instances.ts';
import { isSizedInstance } from '../results/runs.ts';
import type { SummaryRow } from '../results/summary.ts';
import { formatCount, formatDuration, formatInteger } from '../util/format.ts';
import {
  type Block,
  createHeading,
  createNote,
  createParagraph,
  createTable,
  createWarning,
  type TableColumn,
  type TextBlock,
} from './blocks.ts';
import { SUMMARY_COLUMNS } from './columns.ts';
import { formatMagnitude, formatNanoseconds, formatRatio } from './format.ts';

/** Above this row count, the notes omit each solver's batch size and all but its first failure. */
const MAX_DETAILED_ROW_COUNT = 12;

const SOLVE_MODE_LABELS: Record<SolveMode, string> = {
  first: 'find one solution',
  unique: 'solve and prove unique',
  count: 'count the solutions',
  all: 'list every solution',
};

const FAILURE_DESCRIPTIONS: Partial<Record<SolverStatus, string>> = {
  wrong: 'answered wrongly',
  crashed: 'crashed',
  'load-error': 'failed to load',
};

export function formatSolveMode({ question }: SummaryRow): string {
  return SOLVE_MODE_LABELS[question];
}

/** `rows` are sorted by worker count, then fastest first. */
export function createWorkloadBlocks(rows: SummaryRow[]): Block[] {
  const { strategy, status, solved, par2, nodes, guesses, memory } = SUMMARY_COLUMNS;
  const [baseRows, ...otherGroups] = Map.groupBy(rows, (row) => row.workers).values();
  const rankedRows = baseRows.filter((row) => row.status === 'ok');
  const unrankedRows = baseRows.filter((row) => row.status !== 'ok');
  const isSized = isSizedInstance(rows[0]);
  const isDetailed = baseRows.length <= MAX_DETAILED_ROW_COUNT;
  const blocks = [
    createWorkloadHeading(baseRows[0]),
    ...createWinnerBlocks(rankedRows),
    createTable(rankedRows, [
      ...createTimingColumns(rankedRows),
      ...(isSized ? [nodes, guesses, memory] : [solved, par2]),
    ]),
    createTable(unrankedRows, [{ ...strategy, title: 'not ranked' }, status, ...(isSized ? [] : [solved, par2])]),
    ...unrankedRows.flatMap((row) => createFailureBlocks(row, isDetailed)),
    ...(isSized ? [] : createCounterBlocks(rankedRows)),
    ...createRowNotes(baseRows, isDetailed),
    ...otherGroups.flatMap((group) => [
      createWorkloadHeading(group[0]),
      createTable(group, [...createTimingColumns(group), createSpeedUpColumn(baseRows), memory]),
    ]),
  ];
  return blocks.filter((block) => block.kind !== 'table' || block.columns.length > 1);
}

export function getInstanceNoun(row: SummaryRow): string {
  if (isSizedInstance(row)) return 'board';
  return row.problem === 'sudoku' ? 'puzzle' : 'instance';
}

export function createWorkloadHeading(row: SummaryRow): TextBlock {
  const size = isSizedInstance(row) ? [] : [formatCount(row.offered, getInstanceNoun(row))];
  return createHeading(
    `${row.workload}: ${[formatSolveMode(row), ...size, formatCount(row.workers, 'worker')].join(', ')}`,
  );
}

/** The ratio comes first, so that a narrow viewport shows it. */
function createTimingColumns(rows: SummaryRow[]): TableColumn<SummaryRow>[] {
  const { strategy, ratio, time, interval } = SUMMARY_COLUMNS;
  if (rows.filter((row) => row.ratio).length < 2) return [strategy, time, interval];
  const hasReference = rows.some((row) => row.ratio?.difference === 'reference');
  return [strategy, hasReference ? { ...ratio, title: 'ratio to reference' } : ratio, time, interval];
}

/** Names the fastest solver, and its margin over the reference or else the second fastest. */
function createWinnerBlocks(rows: SummaryRow[]): Block[] {
  const [winner, second] = rows;
  if (!winner?.ratio || !second?.ratio) return [];
  const { to } = winner.ratio;
  const [otherName, { value, difference }] =
    to === winner.strategy ? [second.strategy, second.ratio] : [to, winner.ratio];
  const margin =
    difference === 'no clear difference'
      ? `with no clear difference from ${otherName}`
      : `${difference === 'unknown' ? 'about ' : ''}${formatRatio({ value: Math.max(value, 1 / value) })} as fast as ${otherName}`;
  const limitText = winner.gaveUp > 0 ? `, but it gave up on ${formatInteger(winner.gaveUp)}` : '';
  const blocks = [createParagraph(`Fastest: ${winner.strategy}, ${margin}${limitText}.`)];
  if (winner.reference === undefined || winner.reference === to) return blocks;
  return [
    ...blocks,
    createWarning(`The reference ${winner.reference} has no comparable time, so ratios are to ${to}.`),
  ];
}

/** If some solver did not finish the workload, a second table has the counters of the instances that all solved. */
function createCounterBlocks(rows: SummaryRow[]): Block[] {
  const { strategy, markedStrategy, nodes, guesses, median, p99, worst, worstLines, memory } = SUMMARY_COLUMNS;
  const table = createTable(rows, [markedStrategy, nodes, guesses, median, p99, worst, worstLines, memory]);
  const common = computeCommonCounters(rows);
  if (!common || common.rows.every(hasCompleteCounters)) return [table];
  return [
    createParagraph(
      `Counters on the ${formatCount(common.instanceCount, getInstanceNoun(rows[0]))} that all of these solved:`,
    ),
    createTable(common.rows, [strategy, nodes, guesses]),
    createParagraph('Counters on the puzzles that each attempted:'),
    table,
  ];
}

function createSpeedUpColumn(baseRows: SummaryRow[]): TableColumn<SummaryRow> {
  const baseTimes = new Map(baseRows.map((row) => [row.strategy, row.commonNs]));
  return {
    title: 'speed-up',
    formatCell: ({ strategy, commonNs }) => {
      const base = baseTimes.get(strategy);
      return base && commonNs && `${formatMagnitude(base.value / commonNs.value)}x`;
    },
  };
}

function createFailureBlocks({ strategy, status, wrong, wrongAnswers }: SummaryRow, isDetailed: boolean): Block[] {
  const description = status && FAILURE_DESCRIPTIONS[status];
  if (!description) return [];
  const describeFailure = ({ line, puzzle, reason }: WrongAnswer): Block =>
    createNote(`${strategy}${line === undefined ? '' : `, line ${line}`}: ${reason}${puzzle ? ` ${puzzle}` : ''}`);
  return [
    createWarning(`${strategy} ${description}${wrong > 1 ? ` (${formatCount(wrong, 'failure')})` : ''}.`),
    ...wrongAnswers.slice(0, isDetailed ? undefined : 1).map(describeFailure),
  ];
}

/** Returns notes on what the values exclude, such as skipped instances and timeouts. Equal notes are merged. */
function createRowNotes(rows: SummaryRow[], isDetailed: boolean): Block[] {
  const formatNote = (row: SummaryRow): string =>
    [...(isDetailed ? describeCoverage(row) : []), ...describeExclusions(row)].join('; ');
  return [...Map.groupBy(rows, formatNote)].flatMap(([text, group]) =>
    text ? createNote(`${group.map((row) => row.strategy).join(', ')}: ${text}.`) : [],
  );
}

function describeCoverage({ instances, offered, solved, wrong, timed }: SummaryRow): string[] {
  const details: string[] = [];
  if (instances > 0 && instances < offered && wrong === 0) {
    details.push(`attempted ${formatInteger(instances)} of ${formatInteger(offered)} puzzles`);
  }
  if (timed > 0 && timed < solved) details.push(`timed on a batch of ${formatInteger(timed)}`);
  return details;
}

function describeExclusions(row: SummaryRow): string[] {
  const { gaveUp, par2, timeoutMs, startupMs } = row;
  const details: string[] = [];
  if (gaveUp > 0) {
    const limit = timeoutMs === undefined ? '' : ` (timeout ${formatDuration(timeoutMs)})`;
    details.push(isSizedInstance(row) ? `gave up${limit}` : `gave up on ${formatInteger(gaveUp)}${limit}`);
    if (isSizedInstance(row) && par2 !== undefined) details.push(`PAR-2 ${formatNanoseconds(par2)}`);
  }
  if (startupMs !== undefined) details.push(`excludes ${formatDuration(startupMs)} of start-up`);
  if (row.note) details.push(row.note.replace(/\.$/, ''));
  return details;
}
