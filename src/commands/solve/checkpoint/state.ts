// The state in a checkpoint of `solve`. Only a run that finds a checkpoint loads this, since zod is slow to load.
import { z } from 'zod';
import { VERDICTS } from '../../../sudoku/results.ts';
import { STATUSES } from '../../../sudoku/status.ts';
import { parseWithSchema } from '../../../util/schema.ts';

const nonNegativeInteger = z.int().nonnegative();
const nonNegativeNumber = z.number().nonnegative();

const solveCountsSchema = z.object({
  puzzles: nonNegativeInteger,
  rows: nonNegativeInteger,
  statuses: z.array(z.int()).length(STATUSES.length),
  verdicts: z.array(nonNegativeInteger).length(VERDICTS.length),
  blanks: nonNegativeInteger,
  blanksRight: nonNegativeInteger,
  nodes: nonNegativeNumber,
  guesses: nonNegativeNumber,
});

const enumerationStateSchema = z.object({
  parts: z.array(z.array(z.int())),
  listed: nonNegativeInteger,
  nodes: nonNegativeNumber,
  guesses: nonNegativeNumber,
  ms: nonNegativeNumber,
});

const PARTIAL_SUFFIX = /\.partial(-\d+)?$/;

const solveStateSchema = z.object({
  inputIndex: nonNegativeInteger,
  /** `position`, `elapsedMs` and `counts` refer to the input at `inputIndex`. */
  position: z.object({ line: nonNegativeInteger, continuation: enumerationStateSchema.optional() }),
  elapsedMs: nonNegativeNumber,
  counts: solveCountsSchema,
  /** Totals for the inputs before `inputIndex`. */
  previousCounts: solveCountsSchema,
  /** Of the part of each input that has been read. */
  inputDigests: z.array(z.object({ bytes: nonNegativeInteger, sha256: z.string() })),
  firstError: z.string().optional(),
  /** What `auto` selected for sizes other than 9x9. Rows depend on it. */
  generalStrategy: z.string(),
  partial: z.object({
    /** Appended to the output's path. A stored path would still name the original after the directory is copied. */
    suffix: z.string().regex(new RegExp(`^${PARTIAL_SUFFIX.source}`)),
    byteCount: nonNegativeInteger,
    /** Version 1 has none. */
    crc32: nonNegativeInteger.optional(),
  }),
});

export type StoredSolveState = z.infer<typeof solveStateSchema>;

export function parseSolveState(state: unknown, version: number): StoredSolveState {
  return parseWithSchema(solveStateSchema, version === 1 ? migrateVersion1(state) : state);
}

function migrateVersion1(state: unknown): unknown {
  const { index, position, ms, tally, earlier, read, firstError, partial } = Object(state);
  return {
    inputIndex: index,
    position: { line: position?.line, continuation: position?.unlisted },
    elapsedMs: ms,
    counts: tally,
    previousCounts: earlier,
    inputDigests: read,
    firstError,
    generalStrategy: 'propagate',
    partial: { suffix: PARTIAL_SUFFIX.exec(partial?.path)?.[0], byteCount: partial?.bytes },
  };
}
