// A problem file has no reference solver, so its strategies are compared with each other.
import { ERROR, GAVE_UP } from '../../problems/harness.ts';
import { formatCount } from '../../util/format.ts';
import type { BenchmarkSolver, VerificationRun } from './solver.ts';

export interface SolverRun {
  solver: BenchmarkSolver;
  verification: VerificationRun;
}

export interface CrossCheck {
  /** Why another strategy contradicts the answer, by instance. */
  conflictsByIndex: Map<number, string>;
  /** The instances for which another strategy has the same answer. */
  confirmedIndices: Set<number>;
}

export function crossCheckAnswers({ solver, verification }: SolverRun, runs: readonly SolverRun[]): CrossCheck {
  const check: CrossCheck = { conflictsByIndex: new Map(), confirmedIndices: new Set() };
  for (const [index, { answer, solutionCount = 0 }] of verification.instanceResults.entries()) {
    if (answer === GAVE_UP || answer === ERROR) continue;
    for (const { solver: peer, verification: peerRun } of runs) {
      const { answer: peerAnswer, solutionCount: peerCount = 0 } = peerRun.instanceResults[index] ?? {};
      if (peer.name === solver.name) continue;
      if (solutionCount === 0 && peerCount > 0) {
        check.conflictsByIndex.set(
          index,
          `${solver.name} answered unsolvable, but ${peer.name} found a verified solution`,
        );
      } else if (peerAnswer === GAVE_UP ? peerCount > solutionCount : peerCount > 0 && peerCount !== solutionCount) {
        const counts = `${formatCount(solutionCount, 'solution')}, but ${peer.name} ${peerAnswer === GAVE_UP ? 'at least ' : ''}`;
        check.conflictsByIndex.set(index, `${solver.name} counted ${counts}${peerCount}`);
      } else if (peerAnswer === answer && (peer.baseName ?? peer.name) !== (solver.baseName ?? solver.name)) {
        // Variants of one strategy share its defects, so they confirm nothing.
        check.confirmedIndices.add(index);
      }
    }
  }
  return check;
}
