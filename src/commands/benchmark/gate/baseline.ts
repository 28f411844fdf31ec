import { z } from 'zod';
import { GAVE_UP } from '../../../problems/harness.ts';
import { readJsonFile } from '../../../util/json-file.ts';
import { computeSum } from '../../../util/statistics/order-statistics.ts';
import type { VerifiedSolver } from '../verification.ts';
import { hashWorkload, type Workload } from '../workload.ts';

const BASELINE_FORMAT = 1;

const nonNegativeInteger = z.int().min(0);
const entrySchema = z.strictObject({
  workload: z.string(),
  strategy: z.string(),
  nodes: nonNegativeInteger.nullable(),
  guesses: nonNegativeInteger.nullable(),
  instances: nonNegativeInteger,
  /** The total over the finished instances of a problem file, which has no reference solver. */
  solutions: nonNegativeInteger.optional(),
  /** The indices, in the sample, of the instances that reached the node limit. */
  gaveUp: z.array(nonNegativeInteger),
  maxNodes: nonNegativeInteger.optional(),
  question: z.string(),
  work: z.string(),
});
const baselineSchema = z.strictObject({ format: z.literal(BASELINE_FORMAT), cases: z.array(entrySchema) });
const uniqueCasesSchema = baselineSchema.refine(({ cases }) => new Set(cases.map(getCaseKey)).size === cases.length, {
  path: ['cases'],
  message: 'a case is listed twice; run --update',
});

/** The counters of one strategy on one workload. It is the same on every machine. */
export type BaselineEntry = z.infer<typeof entrySchema>;

export function getCaseKey({ workload, strategy }: { workload: string; strategy: string }): string {
  return JSON.stringify([workload, strategy]);
}

export function createBaselineEntry(
  { work, maxNodes }: Workload,
  { outcome, verification }: VerifiedSolver,
): BaselineEntry {
  const { workload, strategy, nodes, guesses, instances } = outcome;
  const gaveUp = verification.instanceResults.flatMap(({ answer }, index) => (answer === GAVE_UP ? index : []));
  const { question } = work;
  const counts = verification.instanceResults.flatMap(({ answer, solutionCount }) =>
    answer === GAVE_UP ? [] : (solutionCount ?? []),
  );
  const solutions = counts.length > 0 ? computeSum(counts) : undefined;
  return {
    workload,
    strategy,
    nodes,
    guesses,
    instances,
    solutions,
    gaveUp,
    maxNodes,
    question,
    work: hashWorkload(work),
  };
}

export async function readBaseline(file: string, { allowDuplicates = false } = {}): Promise<BaselineEntry[]> {
  const kind = {
    description: 'baseline',
    format: BASELINE_FORMAT,
    schema: allowDuplicates ? baselineSchema : uniqueCasesSchema,
  };
  return (await readJsonFile(file, kind)).cases;
}

/** A line for each case, so that a diff shows which cases changed. */
export function formatBaseline(cases: readonly BaselineEntry[]): string {
  const lines = cases.map((entry) => `    ${JSON.stringify(entry)}`);
  return `{\n  "format": ${BASELINE_FORMAT},\n  "cases": [\n${lines.join(',\n')}\n  ]\n}\n`;
}
