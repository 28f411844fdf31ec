import type { RecordLine } from '../../results/format.ts';
import type { VerifiedSolver } from './verification.ts';
import type { Workload } from './workload.ts';

/** What a running `bench` or `check` reports to. */
export interface BenchmarkSession {
  seed: number;
  signal: AbortSignal;
  recordLine(line: RecordLine): void;
  /** Present if per-instance rows are written. */
  writeInstances?(workload: Workload, verified: VerifiedSolver): Promise<void>;
  reportProgress(label: string, done: number, unit: string, share: number): void;
  reportNotice(message: string): void;
}
