// The rows of the option `instances`: one for each solver and instance.
import { type CellValue, createTable, type Table } from '../../io/table.ts';
import { GAVE_UP, type InstanceResult } from '../../problems/harness.ts';
import { getProblem } from '../../problems/registry.ts';
import { NS_PER_MS } from '../../results/format.ts';
import { UNCONFIRMED_NOTE } from '../../search/limits.ts';
import type { VerifiedSolver } from './verification.ts';
import { countInstances, type Workload } from './workload.ts';

const COLUMNS = {
  workload: 'string',
  line: 'integer',
  puzzle: 'string',
  strategy: 'string',
  status: 'string',
  ns: 'integer',
  nodes: 'integer',
  guesses: 'integer',
  note: 'string',
} as const;

type InstanceRow = Partial<Record<keyof typeof COLUMNS, CellValue>>;

/** In the order of the input lines. */
export function createInstanceTable({ name, work, lines }: Workload, verified: VerifiedSolver): Table {
  const { batch } = getProblem(work.problem);
  const { solver, verification, outcome } = verified;
  const solvedIndices = new Set(verified.solvedIndices);

  function describeStatus(index: number, { answer, timedOut, crashed, note }: InstanceResult): InstanceRow {
    const reason = verified.errorsByIndex.get(index);
    if (reason !== undefined) return { status: crashed ? 'crashed' : 'wrong', note: reason };
    if (answer === GAVE_UP) return { status: timedOut ? 'timeout' : GAVE_UP, note };
    if (!solvedIndices.has(index)) return { status: 'unconfirmed', note: UNCONFIRMED_NOTE };
    // An external answers whole batches, so the time of one instance is known only where there are no batches.
    const isTimed = index < verification.individuallyTimedCount || !batch;
    const ns = isTimed ? Math.round(verification.instanceResults[index].ms * NS_PER_MS) : null;
    if (!verified.unconfirmedIndices?.has(index)) return { status: 'ok', ns };
    return { status: 'unconfirmed', ns, note: 'no other strategy confirms the answer' };
  }

  function describeResult(index: number): InstanceRow {
    const result = verification.instanceResults.at(index);
    if (!result) {
      const { failure, failureStatus = 'skipped' } = verification;
      return { status: failureStatus, note: failure ?? 'not attempted' };
    }
    // A search that was terminated reports no counters.
    const hasCounters = result.answer !== GAVE_UP || result.nodes > 0;
    return {
      nodes: hasCounters && outcome.nodes !== null ? result.nodes : null,
      guesses: hasCounters && outcome.guesses !== null ? result.guesses : null,
      note: verification.failure,
      ...describeStatus(index, result),
    };
  }

  const indices = Array.from({ length: countInstances(work) }, (_, index) => index).sort((a, b) => lines[a] - lines[b]);
  const rows = indices.map((index) => ({
    workload: name,
    line: lines[index],
    puzzle: batch?.formatInstance(work, index),
    strategy: solver.name,
    ...describeResult(index),
  }));
  return createTable(COLUMNS, rows);
}
