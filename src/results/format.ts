// A results file is JSON Lines: a header, the run's records, and an end line unless the run was interrupted.
// schema.ts defines and documents the fields.
import type { z } from 'zod';
import type { lineSchema } from './schema.ts';

export const RESULTS_FORMAT = 1;
/** Samples are in nanoseconds, and all other times in milliseconds. */
export const NS_PER_MS = 1e6;
/** The maximum length of a workload's `lines` and of an outcome's per-instance arrays. */
export const MAX_RECORDED_INSTANCE_COUNT = 1000;

/** One line of a results file, discriminated by `type`. */
export type ResultsLine = z.infer<typeof lineSchema>;

type LineOfType<Type extends ResultsLine['type']> = Extract<ResultsLine, { type: Type }>;

export type HeaderLine = LineOfType<'header'>;
export type RunLine = LineOfType<'run'>;
export type WorkloadLine = LineOfType<'workload'>;
export type OutcomeLine = LineOfType<'outcome'>;
export type SampleLine = LineOfType<'sample'>;
export type VerdictLine = LineOfType<'verdict'>;
export type RecordLine = Exclude<ResultsLine, { type: 'header' | 'end' }>;

export type Machine = HeaderLine['machine'];
export type SolveMode = RunLine['question'];
export type SolverStatus = NonNullable<OutcomeLine['status']>;
export type NodeTail = NonNullable<OutcomeLine['tail']>;
export type WrongAnswer = OutcomeLine['wrongAnswers'][number];

/** The lines of one run. */
export interface RecordedRun {
  /** The run's name in reports. */
  name: string;
  /** The header first, then the other lines in recorded order. */
  lines: ResultsLine[];
}
