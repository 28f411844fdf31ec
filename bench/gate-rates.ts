// Measures how often `check` and `bench` reach the right conclusion, with real processes at their default settings.
//   node bench/gate-rates.ts [SCENARIO]... [--runs N]
// Every second run has an intermittent load on another core.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { isMainThread, Worker } from 'node:worker_threads';

const ROOT = new URL('..', import.meta.url);
const COMMAND = join(import.meta.dirname, '../dist/cli/main.js');
const DATASET = join(import.meta.dirname, '../datasets/medium.csv');
const WORKLOAD_ARGS = [DATASET, '--queens', '9', '--plugin', 'sudoku.js', '--plugin', 'queens.js'];

type Problem = 'sudoku' | 'queens';

interface Change {
  /** After each search, busy-wait for this fraction of its duration. */
  slowdown?: number;
  /** Statements to run before each search. `isFirst(start)` is true for the dataset's first puzzle. */
  preamble?: string;
}

/** Returns the source of a plugin that wraps the built-in `bitmask`, with the given `Change` applied. */
function createPluginSource(problem: Problem, { slowdown = 0, preamble = '' }: Change = {}): string {
  const first = readFileSync(DATASET, 'utf8').split('\n')[1].split(',')[0].replaceAll('.', '0');
  return `import { bitmask } from '${new URL(`src/${problem}/strategies/bitmask.ts`, ROOT)}';
import { CountingMeter } from '${new URL('src/search/meter.ts', ROOT)}';
const isFirst = ({ cells }) => cells.join('') === '${first}';
export default {
  problem: '${problem}',
  search(start, meter) {
    const startMs = performance.now();
    ${preamble}
    bitmask.search(start, meter);
    const end = startMs + (performance.now() - startMs) * ${1 + slowdown};
    while (performance.now() < end);
  },
};
`;
}

function writeTree(directory: string, changes: Partial<Record<Problem, Change>> = {}): void {
  mkdirSync(directory, { recursive: true });
  for (const problem of ['sudoku', 'queens'] as const) {
    writeFileSync(join(directory, `${problem}.js`), createPluginSource(problem, changes[problem]));
  }
}

/** Runs the CLI in `cwd` and returns its parsed JSON output. */
function runCli<Output>(cwd: string, args: string[]): Promise<Output> {
  const nodeArgs = [COMMAND, ...args, '--format', 'json', '--no-record'];
  return new Promise((resolve, reject) => {
    execFile(process.execPath, nodeArgs, { cwd }, (error, stdout) =>
      stdout ? resolve(JSON.parse(stdout)) : reject(error),
    );
  });
}

interface GateOutput {
  passed: boolean;
  cases: { strategy: string; verdict: string; layer: string; ratio?: number; rounds?: number }[];
}

/** The outcome to count, and the measurements that it is based on. */
type Observation = [outcome: string, figures: string];

function summarizeGate({ passed, cases }: GateOutput): Observation {
  const failures = cases.filter(({ verdict }) => ['regressed', 'wrong', 'error'].includes(verdict));
  const failed = failures.map(({ verdict, layer }) => `${verdict} (${layer})`).join(' and ');
  const details = cases.map(({ strategy, ratio, rounds }) =>
    rounds ? `${strategy} ${ratio?.toFixed(3)} in ${rounds}` : '',
  );
  const isInconclusive = cases.some(({ verdict }) => verdict === 'inconclusive');
  return [passed ? (isInconclusive ? 'inconclusive' : 'passed') : failed, details.join('  ')];
}

/** Slows one of the two cases, alternating so that each is slowed with and without load. */
async function runPairedCheck(directory: string, run: number, slowdown: number): Promise<Observation> {
  writeTree(join(directory, 'base'));
  writeTree(join(directory, 'head'), { [run % 4 < 2 ? 'sudoku' : 'queens']: { slowdown } });
  return summarizeGate(await runCli(join(directory, 'head'), ['check', ...WORKLOAD_ARGS, '--base', '../base']));
}

async function runFaultyCheck(directory: string, preamble: string): Promise<Observation> {
  writeTree(directory);
  await runCli(directory, ['check', ...WORKLOAD_ARGS, '--update']);
  writeTree(directory, { sudoku: { preamble } });
  return summarizeGate(await runCli(directory, ['check', ...WORKLOAD_ARGS]));
}

interface Ratio {
  value: number;
  difference: string;
}

/** Benchmarks the plugin against a modified copy, and returns the ratio of the slower one. */
async function benchmarkModifiedCopy(directory: string, change: Change): Promise<Ratio> {
  writeFileSync(join(directory, 'plain.js'), createPluginSource('sudoku'));
  writeFileSync(join(directory, 'copy.js'), createPluginSource('sudoku', change));
  const args = ['bench', DATASET, '--plugin', 'plain.js', '--plugin', 'copy.js', '-s', 'plain,copy'];
  return (await runCli<{ runs: { rows: { ratio: Ratio }[] }[] }>(directory, args)).runs[0].rows[1].ratio;
}

const SEARCH_AGAIN = `bitmask.search({ ...start, cells: start.cells.slice() },
      new CountingMeter({ solutions: 2, nodes: Infinity, ms: Infinity }));`;

const SCENARIOS: Record<string, { runs: number; runTrial(directory: string, run: number): Promise<Observation> }> = {
  unchanged: { runs: 60, runTrial: (directory, run) => runPairedCheck(directory, run, 0) },
  'slower-10': { runs: 20, runTrial: (directory, run) => runPairedCheck(directory, run, 0.1) },
  'slower-25': { runs: 20, runTrial: (directory, run) => runPairedCheck(directory, run, 0.25) },
  'extra-node': {
    runs: 4,
    runTrial: (directory) => runFaultyCheck(directory, 'if (isFirst(start)) meter.place(0, 1, false);'),
  },
  'wrong-answer': { runs: 4, runTrial: (directory) => runFaultyCheck(directory, 'if (isFirst(start)) return;') },
  'given-up': {
    runs: 4,
    runTrial: (directory) => runFaultyCheck(directory, 'if (isFirst(start)) while (meter.place(0, 1, false));'),
  },
  copy: {
    runs: 20,
    async runTrial(directory) {
      const { value, difference } = await benchmarkModifiedCopy(directory, {});
      return [difference, value.toFixed(3)];
    },
  },
  twice: {
    runs: 4,
    async runTrial(directory) {
      const { value } = await benchmarkModifiedCopy(directory, { preamble: SEARCH_AGAIN });
      return [`${value >= 1.9 && value <= 2.1 ? 'within' : 'outside'} 1.9x to 2.1x`, value.toFixed(3)];
    },
  },
};

async function measureScenario(name: string, runs: number): Promise<string> {
  const counts = new Map<string, number>();
  const startTime = performance.now();
  for (let run = 0; run < runs; run++) {
    const directory = mkdtempSync(join(tmpdir(), 'backtrack-rates-'));
    const load = run % 2 === 1 ? new Worker(new URL(import.meta.url)) : undefined;
    try {
      const [outcome, details] = await SCENARIOS[name].runTrial(directory, run);
      counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
      console.error(`${name} ${run + 1}/${runs} ${load ? 'loaded' : 'quiet '}  ${outcome}  ${details}`);
    } finally {
      await load?.terminate();
      rmSync(directory, { recursive: true, force: true });
    }
  }
  const seconds = ((performance.now() - startTime) / runs / 1000).toFixed(1);
  return `${name}: ${[...counts].map(([outcome, count]) => `${count} ${outcome}`).join(', ')} of ${runs}; ${seconds} s per run`;
}

/** Alternates between loading one core and idling, for 0.1 to 1.5 s each. */
async function generateIntermittentLoad(): Promise<never> {
  const getRandomDurationMs = (): number => 100 + 1400 * Math.random();
  const memory = new Float64Array(4 << 20);
  for (;;) {
    for (const end = performance.now() + getRandomDurationMs(); performance.now() < end; ) memory.fill(end);
    await new Promise((resolve) => setTimeout(resolve, getRandomDurationMs()));
  }
}

if (!isMainThread) await generateIntermittentLoad();
const { positionals, values } = parseArgs({ allowPositionals: true, options: { runs: { type: 'string' } } });
const names = positionals.length > 0 ? positionals : Object.keys(SCENARIOS);
if (names.some((name) => !Object.hasOwn(SCENARIOS, name)) || !/^[1-9]\d*$/.test(values.runs ?? '1')) {
  console.error(`usage: node bench/gate-rates.ts [${Object.keys(SCENARIOS).join(' | ')}]... [--runs N]`);
  process.exit(2);
}
for (const name of names) console.log(await measureScenario(name, Number(values.runs ?? SCENARIOS[name].runs)));
