// The lines of a results file. Import this module lazily or for its types only, because zod is slow to load.
import { z } from 'zod';

/** `z.object` returns a mapped type, from which the emitted declarations would lose the TSDoc of the fields. */
function defineObject<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return z.object(shape) as z.ZodObject<Shape>;
}

const nonNegativeInteger = z.int().nonnegative();
const nonNegativeNumber = z.number().nonnegative();
/** JSON serializes infinity as null. */
const numberOrInfinity = nonNegativeNumber.nullable().transform((value) => value ?? Infinity);
const scalarRecordSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));
const perInstanceValuesSchema = z.array(nonNegativeNumber.nullable());

const workloadFields = {
  /** The workload's name, such as "hard.csv", "hard.csv clues=24" or "queens 10". */
  workload: z.string(),
  /** The problem's name, such as `sudoku` or `queens`. */
  problem: z.string(),
  /** The problem size, for a workload that is given by its size, such as a queens board. */
  n: nonNegativeInteger.optional(),
  /** Identifies the instances: the SHA-256 of the input or of the sampled grids, or a board with its fixed queens. */
  work: z.string(),
  /** The solve mode: find one solution, prove it unique, count the solutions, or list them all. */
  question: z.enum(['first', 'unique', 'count', 'all']),
  /** The number of instances. A queens board is one instance. */
  instances: nonNegativeInteger,
};

const caseFields = {
  /** The workload's name. */
  workload: z.string(),
  /** The solver's name. */
  strategy: z.string(),
};

const totalFields = {
  /** The number of correct answers, including `unsolvable`. */
  solved: nonNegativeInteger,
  /** The number of instances that reached a limit. */
  gaveUp: nonNegativeInteger,
  /** The total node count of the attempted instances, or null if the strategy has no counters. */
  nodes: nonNegativeNumber.nullable(),
  /** The total guess count of the attempted instances, or null if the strategy has no counters. */
  guesses: nonNegativeNumber.nullable(),
  /** What `nodes` counts, if not placements. */
  nodeUnit: z.string().optional(),
};

const headerSchema = defineObject({
  /** The first line of a run. */
  type: z.literal('header'),
  /** The version of the results format. */
  format: z.int().positive(),
  /** The version of backtrack-bench. */
  version: z.string(),
  /** The command's name, such as `solve`, `queens`, `bench` or `check`. */
  verb: z.string(),
  /** The command-line arguments, without credentials. Empty for a library call. */
  command: z.array(z.string()),
  /** The start time, in ISO 8601. */
  started: z.iso.datetime({ offset: true }),
  /** The random seed. */
  seed: z.number().optional(),
  /** The limits of each search. */
  limits: defineObject({
    /** Absent if there is no timeout, or if `bench` derives it from its budget. */
    timeoutMs: nonNegativeNumber.optional(),
    /** Absent if no node limit was given. */
    maxNodes: nonNegativeNumber.optional(),
  }),
  /** The other options that change the work, by library name, unless at their default. Absent in files of 0.1.0. */
  settings: scalarRecordSchema.optional(),
  /** The commit checked out in the working directory. */
  commit: z.string().optional(),
  /** The machine that ran the command. */
  machine: defineObject({
    /** The processor model. */
    cpu: z.string(),
    /** The value of `process.arch`. */
    arch: z.string(),
    /** The number of available cores. */
    cores: nonNegativeInteger,
    /** The operating system and its release. */
    system: z.string(),
    /** The Node.js version. */
    node: z.string(),
    /** The V8 version. */
    v8: z.string(),
  }),
});

const runSchema = defineObject({
  /** One input of `solve`, or one size of `queens`, timed once from end to end. */
  type: z.literal('run'),
  ...workloadFields,
  /** The solver's name. */
  strategy: z.string(),
  /** The number of worker threads. */
  workers: nonNegativeInteger,
  /** The number of rows with each status. */
  statuses: z.record(z.string(), nonNegativeInteger).optional(),
  /** The solution count, in decimal, since it may exceed 2^53. */
  solutions: z.string().regex(/^\d+$/, 'expected decimal digits').optional(),
  /** The total duration. */
  ms: nonNegativeNumber,
  ...totalFields,
});

const workloadSchema = defineObject({
  /** The instances that `bench` or `check` runs with every strategy. Precedes the lines that refer to its unique name. */
  type: z.literal('workload'),
  ...workloadFields,
  /** The number of instances that the seeded sample was drawn from. */
  population: nonNegativeInteger,
  /** The timeout per instance. By default, `bench` derives it from its budget. */
  timeoutMs: numberOrInfinity,
  /** The input lines of the sample's first instances. An outcome's per-instance arrays have the same order. */
  lines: z.array(nonNegativeInteger).optional(),
  /** The strategy that is the denominator of this workload's ratios. */
  reference: z.string().optional(),
  /** Every strategy attempted every instance. */
  exhaustive: z.boolean().optional(),
});

const outcomeSchema = defineObject({
  /** One strategy's verification run on a workload. */
  type: z.literal('outcome'),
  ...caseFields,
  /**
   * `timeout`: every attempted instance reached a limit. For a failure, the reason is the first of `wrongAnswers`.
   * Absent if the budget ended before the strategy ran.
   */
  status: z.enum(['ok', 'wrong', 'crashed', 'load-error', 'timeout']).optional(),
  /** For a variant of a sweep: the solver's name without parameters. */
  baseName: z.string().optional(),
  /** For a variant of a sweep: the values of the swept parameters. */
  parameters: scalarRecordSchema.optional(),
  /** The number of attempted instances. A slow strategy attempts only a prefix of the sample. */
  instances: nonNegativeInteger,
  ...totalFields,
  /** The number of wrong answers and crashes. A strategy with any is not timed. */
  wrong: nonNegativeInteger,
  /** The first few wrong answers and crashes. */
  wrongAnswers: z.array(
    defineObject({
      /** The puzzle's input line. Absent for a queens board, and for a crash that no single puzzle caused. */
      line: nonNegativeInteger.optional(),
      /** The puzzle's grid. */
      puzzle: z.string().optional(),
      /** Why the answer is wrong. */
      reason: z.string(),
    }),
  ),
  /** The total time of the solved instances. */
  solvedMs: nonNegativeNumber,
  /**
   * The individual times of the first instances, in the sample's order; null where unsolved. Empty for an external
   * solver, which answers whole batches.
   */
  instanceMs: perInstanceValuesSchema,
  /** The node counts of the first instances, in the sample's order; null where unsolved. */
  instanceNodes: perInstanceValuesSchema.optional(),
  /** The guess counts of the first instances, in the sample's order; null where unsolved. */
  instanceGuesses: perInstanceValuesSchema.optional(),
  /** The distribution of nodes per puzzle. A puzzle that reached a limit counts with its nodes up to that limit. */
  tail: defineObject({
    /** The median node count. */
    median: nonNegativeNumber,
    /** The 99th percentile. */
    p99: nonNegativeNumber,
    /** The maximum node count. */
    max: nonNegativeNumber,
    /** The input lines of the puzzles with the most nodes, in descending order of nodes. */
    worstLines: z.array(nonNegativeInteger),
  }).optional(),
  /** An external solver's start-up time, which its other times exclude. */
  startupMs: nonNegativeNumber.optional(),
  /** The peak resident memory of the solver's process, including Node.js. */
  peakMb: nonNegativeNumber.optional(),
  /** A remark on how to interpret the values. */
  note: z.string().optional(),
});

const sampleSchema = defineObject({
  /** One replicate: a fresh worker's timed passes over one batch of solved instances. */
  type: z.literal('sample'),
  ...caseFields,
  /** The number of worker threads. */
  workers: nonNegativeInteger,
  /** The round's index. */
  round: nonNegativeInteger,
  /** Samples of one workload with equal `batch` timed the same instances. */
  batch: nonNegativeInteger,
  /** The number of distinct instances in the batch. */
  instances: nonNegativeInteger,
  /** For each pass, the nanoseconds per instance. */
  ns: z.array(nonNegativeNumber).min(1),
  /** The peak resident memory of the solver's process. */
  peakMb: nonNegativeNumber.optional(),
  /** `bench`: the strategy that is timed on every batch of the workload, so that each ratio covers the same work. */
  anchor: z.string().optional(),
  /** `bench`: the anchor on another strategy's batch. Used only for that ratio, not for the anchor's own time. */
  forRatio: z.literal(true).optional(),
  /** `check --base`: the tree that was timed. */
  side: z.enum(['base', 'head']).optional(),
});

const verdictSchema = defineObject({
  /** The gate's verdict for one strategy on one workload. */
  type: z.literal('verdict'),
  ...caseFields,
  /** The deciding layer; `setup` if the case could not be compared. */
  layer: z.enum(['setup', 'answers', 'counters', 'timing']),
  /** The result of that layer. */
  verdict: z.enum(['pass', 'improved', 'inconclusive', 'regressed', 'wrong', 'error']),
  /** Head divided by base: of the times, or of the counter that changed. */
  ratio: numberOrInfinity.optional(),
  /** The lower bound of the time ratio's interval. */
  low: numberOrInfinity.optional(),
  /** The upper bound of the time ratio's interval. */
  high: numberOrInfinity.optional(),
  /** The number of timed rounds. */
  rounds: nonNegativeInteger.optional(),
  /** The finding. */
  detail: z.string(),
  /** The recommended action. */
  advice: z.string().optional(),
});

const endSchema = defineObject({
  /** The last line of a run that was not interrupted. */
  type: z.literal('end'),
  /** The duration of the run. */
  ms: nonNegativeNumber,
});

export const lineSchema = z.discriminatedUnion('type', [
  headerSchema,
  runSchema,
  workloadSchema,
  outcomeSchema,
  sampleSchema,
  verdictSchema,
  endSchema,
]);
