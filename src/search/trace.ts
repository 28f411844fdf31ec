import type { Recording } from './trace-recorder.ts';

/** A position on the board. */
export interface Square {
  /** 1-based. */
  row: number;
  /** 1-based. */
  column: number;
}

/** A queen on a square, or a sudoku's digit in a cell. */
export interface Move extends Square {
  /** Absent for queens. */
  digit?: number;
}

export type Reason = 'row' | 'column' | 'box' | 'diagonal';

/** One step of a search. A rejected move conflicts with the queen or digit on `by`, in the line or box in `reason`. */
export type TraceEvent =
  | ({ event: 'place' | 'undo' } & Move)
  | ({ event: 'reject'; reason: Reason; by: Square } & Move)
  | { event: 'solution'; solution: string };

/** The recorded steps and counters of one search. */
export interface Trace extends Recording<TraceEvent> {
  /** Name of the traced strategy. */
  strategy: string;
  /** The number of rows, and of columns. */
  size: number;
  /**
   * Absent for queens. `givens` has a digit per cell, with 0 for a blank. `symbols[d - 1]` is the symbol of digit d.
   */
  sudoku?: { box: readonly [rows: number, columns: number]; givens: number[]; symbols: string };
}

/** A choice in the search of a problem file. */
export interface ChoiceLabels {
  /** What the choice decides, such as `vertex 3`. */
  variable: string;
  /** The chosen value. */
  value: string;
}

/** One step in the search of a problem file. */
export type ChoiceEvent =
  | ({ event: 'place' | 'reject' | 'undo' } & ChoiceLabels)
  | { event: 'solution'; solution: string };

/** The recorded steps and counters of one search of a problem file. */
export interface ProblemTrace extends Recording<ChoiceEvent> {
  /** Name of the problem. */
  problem: string;
  /** The instance's file, or its text. */
  instance: string;
  /** Name of the traced strategy. */
  strategy: string;
}

export type AnyTrace = Trace | ProblemTrace;
