import type { InstanceSet } from './definition.ts';

// The problem-specific part of the protocol for external commands, which docs/plugins.md specifies.

/** The optional `key=value` pairs of an answer. */
export interface ReportedValues {
  solutions?: number;
  nodes?: number;
  guesses?: number;
}

export interface ExternalAnswer extends ReportedValues {
  answer: string;
  note?: string;
}

export interface ExternalRun {
  /** From starting the command to its last answer. */
  ms: number;
  answers: ExternalAnswer[];
}

export interface CacheProbe<Instances> {
  runCommand(instances: Instances): Promise<ExternalRun>;
  startupMs: number;
  /** The `performance.now()` after which a probe that has no evidence yet ends. */
  deadline: number;
}

/** Repeated input is evidence of a cache when it is answered this many times faster than new input. */
export const MIN_SPEEDUP = 4;
/** New input must take this many start-ups, so that an error in `startupMs` cannot supply the speedup. */
export const MIN_STARTUP_MULTIPLE = 4;

export interface ExternalProtocol<Instances extends InstanceSet> {
  /** With `input`, the command must write one line for each instance. Without it, it must exit with 0. */
  createInvocation(command: string, instances: Instances): { command: string; input?: Buffer };
  /** Verifies what it can. Throws if the output has no answer. */
  parseAnswers(lines: string[], instances: Instances): ExternalRun['answers'];
  /** The cheapest instance of the same shape, whose time is the command's start-up. */
  createTrivialInstance(instances: Instances): Instances;
  /** An untimed test for defects that correct `answers` would hide. Returns the defect. */
  findDefect?(
    instances: Instances,
    answers: string[],
    runCommand: CacheProbe<Instances>['runCommand'],
  ): Promise<string | undefined>;
  minProbeTimeoutMs: number;
  /** Compares the times of new and repeated inputs. A batch contains only instances that the command has solved. */
  hasCache(instances: Instances, probe: CacheProbe<Instances>): Promise<boolean>;
}

const REPORTED_PAIR = /(?<![^\s,;(])(solutions|nodes|guesses)=(\d{1,3}(?:,\d{3})+|\d+)(?![^\s,;)])[,;]?/g;

/** Splits output into its reported values and the remaining text. */
export function extractReportedValues(output: string): { values: ReportedValues; text: string } {
  const values: ReportedValues = {};
  const text = output.replace(REPORTED_PAIR, (_, key: keyof ReportedValues, digits: string) => {
    values[key] = Number(digits.replaceAll(',', ''));
    return '';
  });
  return { values, text };
}
