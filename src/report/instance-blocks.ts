import { compareInstances, type InstanceComparison } from '../results/instances.ts';
import type { SummaryRow } from '../results/summary.ts';
import { formatDuration } from '../util/format.ts';
import { type Block, createHeading, createParagraph, createTable } from './blocks.ts';
import { formatCounterCell } from './columns.ts';
import { formatRatio } from './format.ts';

const MAX_LISTED_INSTANCE_COUNT = 5;

type ComparedInstance = InstanceComparison['instances'][number];

/** Lists the instances with the largest time ratio, in either direction, between the solvers of the scatter plot. */
export function createDifferenceBlocks(rows: readonly SummaryRow[]): Block[] {
  const comparison = compareInstances(rows);
  const lines = comparison?.rows[0].instanceLines;
  if (!comparison || !lines) return [];
  const [first, second] = comparison.rows;
  const getDistance = ({ ms: [a, b] }: ComparedInstance): number =>
    a && b ? Math.max(a / b, b / a) : Number.MAX_VALUE;
  const instances = comparison.instances
    .toSorted((a, b) => getDistance(b) - getDistance(a))
    .slice(0, MAX_LISTED_INSTANCE_COUNT);
  return [
    createHeading(`${first.workload}: the puzzles on which two solvers differ most`),
    createParagraph(`A is ${first.strategy}, and B is ${second.strategy}. Each puzzle was timed individually.`),
    createTable(instances, [
      { title: 'line', align: 'left', formatCell: ({ index }) => `${lines[index]}` },
      { title: 'B / A', formatCell: ({ ms: [a, b] }) => (a && b ? formatRatio({ value: b / a }) : undefined) },
      ...['A', 'B'].map((name, side) => ({
        title: `time ${name}`,
        formatCell: ({ ms }: ComparedInstance) => (ms[side] === null ? 'unsolved' : formatDuration(ms[side])),
      })),
      ...comparison.rows.map((row, side) => ({
        title: `nodes ${'AB'[side]}`,
        formatCell: ({ index }: ComparedInstance) => formatCounterCell(row, row.instanceNodes?.[index] ?? undefined),
      })),
    ]),
  ];
}
