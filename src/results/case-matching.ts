// Pairs the cases of two runs, and lists what makes a pair not comparable.
import type { HeaderLine } from './format.ts';
import { type ReportRow, UNKNOWN_SETTING } from './runs.ts';
import { SAMPLING_OPTIONS, type Settings } from './settings.ts';

interface MatchedRun {
  header: HeaderLine;
  rows: ReportRow[];
}

export interface CasePair {
  before: ReportRow;
  after: ReportRow;
  /** Items such as "count: 2 before, 1000 after". Empty if the cases are comparable. */
  differences: string[];
}

export function matchCases(
  beforeRun: MatchedRun,
  afterRun: MatchedRun,
  sameMachine: boolean,
): { pairs: CasePair[]; onlyBefore: ReportRow[]; onlyAfter: ReportRow[] } {
  const beforeRowsByStrategy = Map.groupBy(beforeRun.rows, (row) => row.strategy);

  function listCandidates(after: ReportRow): CasePair[] {
    const isSameName = (row: ReportRow): boolean => row.workload === after.workload;
    return (beforeRowsByStrategy.get(after.strategy) ?? [])
      .filter((row) => row.method === after.method && (row.work === after.work || isSameName(row)))
      .sort(
        (a, b) => +isSameName(b) - +isSameName(a) || +(b.workers === after.workers) - +(a.workers === after.workers),
      )
      .map((before) => {
        const beforeSettings = getComparedSettings(before, after, beforeRun.header, sameMachine);
        const afterSettings = getComparedSettings(after, before, afterRun.header, sameMachine);
        const differences = listDifferences(beforeSettings, afterSettings);
        if (before.work !== after.work) differences.push('the work differs: another input, sample or seed');
        return { before, after, differences };
      });
  }

  const candidates = afterRun.rows.map(listCandidates);
  const comparablePairs = candidates.map((group) => group.find(({ differences }) => differences.length === 0));
  const comparableRows = new Set(
    candidates.flat().flatMap(({ before, differences }) => (differences.length === 0 ? [before] : [])),
  );
  const pairs = candidates.flatMap(
    (group, index) => comparablePairs[index] ?? group.find(({ before }) => !comparableRows.has(before)) ?? [],
  );
  const matchedBefore = comparableRows.union(new Set(pairs.map(({ before }) => before)));
  const matchedAfter = new Set(pairs.map(({ after }) => after));
  return {
    pairs,
    onlyBefore: beforeRun.rows.filter((row) => !matchedBefore.has(row)),
    onlyAfter: afterRun.rows.filter((row) => !matchedAfter.has(row)),
  };
}

/** Returns the values of `row` that must equal those of `other`. */
function getComparedSettings(
  row: ReportRow,
  other: ReportRow,
  header: HeaderLine,
  sameMachine: boolean,
): Partial<Settings> {
  const settings: Partial<Settings> = {
    question: row.question,
    // Counters are the same for any worker count, and another machine has its own default.
    workers: sameMachine ? row.workers : undefined,
    ...row.settings,
    // A timeout that neither run reached did not change the work.
    timeoutMs: row.gaveUp + other.gaveUp > 0 ? header.limits.timeoutMs : undefined,
  };
  if (!row.runLine && row.work === other.work) for (const name of [...SAMPLING_OPTIONS, 'seed']) delete settings[name];
  return settings;
}

function listDifferences(before: Partial<Settings>, after: Partial<Settings>): string[] {
  return Object.keys({ ...before, ...after }).flatMap((name) => {
    const [oldValue, newValue] = [before[name], after[name]].map((value) => (value === true ? 'set' : value));
    if (`${oldValue}` === `${newValue}` && oldValue !== UNKNOWN_SETTING) return [];
    return `${name}: ${oldValue ?? 'default'} before, ${newValue ?? 'default'} after`;
  });
}
