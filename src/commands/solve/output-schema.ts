import { createInputSchemas } from '../pipeline/input-columns.ts';
import type { RunInput } from '../pipeline/inputs.ts';
import type { SolveFilesOptions } from './options.ts';
import type { OutputSchema } from './table.ts';

/** Returns a schema for each input, all with the same columns. */
export function createOutputSchemas(inputs: readonly RunInput[], options: SolveFilesOptions): OutputSchema[] {
  const hasVerdict = options.answersFile !== undefined || inputs.some(({ layout }) => layout.hasAnswers);
  return createInputSchemas(inputs, options).map((schema) => ({
    ...schema,
    hasSolutionCount: options.count !== undefined,
    hasStats: Boolean(options.stats),
    hasVerdict,
  }));
}
