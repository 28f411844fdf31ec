import type { RowFormat } from '../io/formats.ts';
import { loadRowEncoder, writeRowDocument } from '../io/row-output.ts';
import { type Destination, openSink, writeText } from '../io/sink/sink.ts';
import { WriteGuard } from '../io/sink/write-guard.ts';
import { createTable } from '../io/table.ts';
import type { SolveMode } from '../problems/definition.ts';
import { getProblem, listProblems } from '../problems/registry.ts';
import { type InspectedRegistry, inspectStrategyRegistry, listPluginFiles } from '../problems/strategy-registry.ts';
import { escapeControlCharacters } from '../util/escape.ts';
import type { StrategyOptions } from './options.ts';

type Capability = SolveMode | 'trace';

interface ListedStrategy {
  problem: string;
  strategy: string;
  /** The instance sizes that it supports, such as `4..25` or `9`. */
  sizes: string;
  can: Capability[];
  /** What it counts as a node. Only equal units can be compared. */
  nodes: string;
  summary: string;
}

export interface ListOptions extends Pick<StrategyOptions, 'plugins'> {
  problem?: string;
  output: Destination;
  format: RowFormat | 'table';
  signal?: AbortSignal;
}

const DEFAULT_NODE_UNIT = 'placements';
const COLUMNS = {
  problem: 'string',
  strategy: 'string',
  sizes: 'string',
  can: 'stringList',
  nodes: 'string',
  summary: 'string',
} as const;

export async function listStrategies(registry: InspectedRegistry): Promise<ListedStrategy[]> {
  const rows: ListedStrategy[] = [];
  const userProblem = registry.plugins[0]?.userProblem;
  for (const problem of userProblem ? [getProblem(userProblem.name)] : listProblems()) {
    const tracer = await problem.trace?.loadTracer();
    for (const strategy of registry[problem.name]) {
      const { sizes, modes } = problem.getCapabilities(strategy);
      const can: Capability[] = strategy.firstOnly ? ['first'] : [...modes];
      const isPlugin = !problem.strategies.includes(strategy);
      if (tracer && (isPlugin || tracer.strategies.includes(strategy))) can.push('trace');
      const { name, nodeUnit = DEFAULT_NODE_UNIT, summary } = strategy;
      rows.push({ problem: problem.name, strategy: name, sizes, can, nodes: nodeUnit, summary });
    }
  }
  return rows;
}

export async function writeStrategyList(options: ListOptions): Promise<void> {
  const registry = await inspectStrategyRegistry(options);
  const { output, format } = options;
  const rows = await listStrategies(registry);
  const guard = new WriteGuard(listPluginFiles(registry));
  if (format === 'table') return writeText(output, guard, `${formatTableLines(rows, registry).join('\n')}\n`);
  const encoder = await loadRowEncoder({ format });
  const sink = await openSink(output, guard);
  await writeRowDocument(sink, encoder, (rowOutput) => rowOutput.writeTable(createTable(COLUMNS, rows)));
}

function formatTableLines(rows: ListedStrategy[], { plugins }: InspectedRegistry): string[] {
  const width = Math.max(...rows.map(({ strategy }) => escapeControlCharacters(strategy).length));
  const lines = rows.flatMap(({ problem, strategy, sizes, can, nodes, summary }, index) => [
    ...(problem === rows[index - 1]?.problem ? [] : ['', escapeControlCharacters(getProblem(problem).title)]),
    `  ${escapeControlCharacters(strategy).padEnd(width)}  ${escapeControlCharacters(summary)}`,
    `  ${''.padEnd(width)}  size ${sizes}; ${can.join(', ')}${nodes === DEFAULT_NODE_UNIT ? '' : `; its nodes are ${nodes}`}`,
  ]);
  const userProblem = plugins[0]?.userProblem;
  if (!userProblem)
    return [...lines.slice(1), '', 'Choose one with -s NAME. The default, auto, takes the fastest that fits.'];
  const parameterLines = [userProblem, ...plugins].flatMap(({ name, defaults }) => {
    const assignments = Object.entries(defaults).map((entry) => entry.join('='));
    return assignments.length > 0 ? escapeControlCharacters(`Parameters of ${name}: ${assignments.join(' ')}`) : [];
  });
  return [
    ...lines.slice(1),
    '',
    ...parameterLines,
    'Choose one with -s NAME. The default is the plugin, else the first.',
  ];
}
