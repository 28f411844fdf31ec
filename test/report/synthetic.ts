// Results lines with synthetic times, whose medians and intervals can be computed by hand.

export const MACHINE = { cpu: 'Test CPU', arch: 'x64', cores: 4, system: 'Linux 6.1', node: '24.1.0', v8: '13.6' };
export const END_LINE = { type: 'end', ms: 1000 };

/** With seven rounds, the 95% interval is the minimum to the maximum: 0.97 to 1.03, around a median of 1. */
export const ROUND_FACTORS = [0.97, 1.02, 1, 0.99, 1.03, 0.98, 1.01];

export function createHeaderLine(fields = {}) {
  const started = '2026-07-01T09:30:00.000Z';
  const metadata = { version: '0.1.0', verb: 'bench', command: ['bench'], started, seed: 1, limits: {} };
  return { type: 'header', format: 1, ...metadata, machine: MACHINE, ...fields };
}

export function createWorkloadLine(name, fields = {}) {
  const sizes = { instances: 100, population: 100, timeoutMs: 1000 };
  return { type: 'workload', workload: name, problem: 'sudoku', work: name, question: 'unique', ...sizes, ...fields };
}

export function createOutcomeLine(name, strategy, fields = {}) {
  const counts = { instances: 100, solved: 100, gaveUp: 0, wrong: 0, wrongAnswers: [], nodes: 5000, guesses: 250 };
  return { type: 'outcome', workload: name, strategy, ...counts, solvedMs: 1, instanceMs: [], peakMb: 60, ...fields };
}

export function createSampleLines(name, strategy, ns, fields = {}, roundFactors = ROUND_FACTORS) {
  const sharedFields = {
    type: 'sample',
    workload: name,
    strategy,
    workers: 1,
    batch: 0,
    instances: 100,
    anchor: 'simd',
  };
  return roundFactors.map((factor, round) => ({ ...sharedFields, round, ns: [ns * factor], ...fields }));
}

export function createRunLine(name, fields = {}) {
  const counts = { instances: 1000, solved: 1000, gaveUp: 0, ms: 20, nodes: 60_000, guesses: 3000 };
  const task = { problem: 'sudoku', workload: name, work: name, strategy: 'mrv', workers: 2, question: 'unique' };
  return { type: 'run', ...task, ...counts, ...fields };
}

const createIncreasingTimes = (count, ms) => Array.from({ length: count }, (_, index) => ms * 1.05 ** (index - 60));

function createSudokuLines(name, timeFactor) {
  const tail = { median: 40, p99: 310, max: 1234, worstLines: [17, 4, 92, 8] };
  const wrongAnswers = [{ line: 7, puzzle: '1...............', reason: 'said unsolvable, but it has a solution' }];
  const slowOutcome = { instances: 10, solved: 8, gaveUp: 2, solvedMs: 400, nodes: 25e6, guesses: 9e6 };
  const external = { nodes: null, guesses: null, peakMb: undefined, startupMs: 4 };
  return [
    createWorkloadLine(name),
    createOutcomeLine(name, 'simd', { nodeUnit: 'passes', tail, instanceMs: createIncreasingTimes(100, 0.002) }),
    createOutcomeLine(name, 'twin', { tail, instanceMs: createIncreasingTimes(100, 0.0023) }),
    createOutcomeLine(name, 'mrv', { tail, instanceMs: createIncreasingTimes(100, 0.04) }),
    createOutcomeLine(name, 'naive', { ...slowOutcome, instanceMs: [...Array(8).fill(50), null, null] }),
    createOutcomeLine(name, 'outside', external),
    createOutcomeLine(name, 'liar', { solved: 99, wrong: 1, wrongAnswers }),
    ...createSampleLines(name, 'simd', 2000 * timeFactor),
    ...createSampleLines(name, 'twin', 2010 * timeFactor, {}, ROUND_FACTORS.toReversed()),
    ...createSampleLines(name, 'mrv', 40_000 * timeFactor),
    ...createSampleLines(name, 'outside', 300_000 * timeFactor),
    ...createSampleLines(name, 'simd', 1000 * timeFactor, { workers: 2 }),
    ...createSampleLines(name, 'mrv', 25_000 * timeFactor, { workers: 2 }),
  ];
}

function createQueensLines(n, timeFactor) {
  const name = `queens ${n}`;
  const singleInstance = { instances: 1, solved: 1 };
  const sampleFields = { instances: 1, anchor: 'bitmask' };
  return [
    createWorkloadLine(name, { problem: 'queens', n, question: 'count', instances: 1, population: 1 }),
    createOutcomeLine(name, 'bitmask', singleInstance),
    createOutcomeLine(name, 'arrays', singleInstance),
    ...createSampleLines(name, 'bitmask', 10_000 * 5 ** (n - 8) * timeFactor, sampleFields),
    ...createSampleLines(name, 'arrays', 70_000 * 5 ** (n - 8) * timeFactor, sampleFields),
  ];
}

/** A bench run with a tie, a timeout, an external, a wrong answer, two worker counts, three boards. */
export function createBenchLines({ name = 'hard.csv', timeFactor = 1, ...fields } = {}) {
  return [
    createHeaderLine(fields),
    ...createSudokuLines(name, timeFactor),
    ...[8, 9, 10].flatMap((n) => createQueensLines(n, timeFactor)),
    END_LINE,
  ];
}

export function formatJsonLines(lines) {
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}
