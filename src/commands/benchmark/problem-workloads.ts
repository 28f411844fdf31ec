// The workloads of a problem file: one for each input and each combination of the problem's parameters.
import type { LoadedWorkload, WorkloadOptions } from '../../problems/definition.ts';
import { expandSweep, type ParsedSweep } from '../../problems/parameters.ts';
import { describeParseFailure, readInstances, type UserInstances } from '../../problems/user/instances.ts';
import type { ProblemDescription } from '../../problems/user/loader.ts';
import { UNLIMITED } from '../../search/limits.ts';
import { createOptionError, UsageError } from '../../util/errors.ts';
import { formatCount } from '../../util/format.ts';
import { Random } from '../../util/random.ts';
import { openExecutor } from '../executor.ts';
import { dispatchInstances } from '../run/dispatch.ts';

export interface ProblemConfig extends ProblemDescription {
  file: string;
  strategyNames: string[];
  /** The values of the problem's own parameters. */
  sweep: ParsedSweep;
}

export interface ProblemWorkloadLoader extends AsyncDisposable {
  loadWorkloads(input: string, options: WorkloadOptions): Promise<LoadedWorkload<UserInstances>[]>;
}

const PARSE_TIMEOUT_MS = 10_000;
const SUDOKU_OPTIONS = ['shuffle', 'by', 'column', 'size', 'box', 'symbols', 'offset'] as const;

export async function openProblemWorkloadLoader(problem: ProblemConfig): Promise<ProblemWorkloadLoader> {
  const executor = await openExecutor({ problem: problem.file, workers: 1 });
  const limits = { ...UNLIMITED, ms: PARSE_TIMEOUT_MS };
  const task = { problem: problem.name, strategy: problem.strategyNames[0], limits, parsesOnly: true };

  async function loadWorkloads(input: string, options: WorkloadOptions): Promise<LoadedWorkload<UserInstances>[]> {
    const sudokuOption = SUDOKU_OPTIONS.find((name) => options[name] !== undefined);
    if (sudokuOption) throw createOptionError(sudokuOption, `does not apply to ${problem.name}`);
    const texts = (await Array.fromAsync(readInstances(input, problem.instanceUnit))).flat();
    const workloads = [];
    const notices = new Set<string>();
    for (const values of expandSweep(problem.sweep, problem.defaults)) {
      const parameters = { ...problem.defaults, ...values };
      // In a directory of instance files, a position stands for the line.
      const candidates = texts.map((text, index) => ({ ...text, parameters, position: index + 1 }));
      const results = (await Array.fromAsync(dispatchInstances([candidates], task, executor, options.signal))).flat();
      const readable = results.flatMap(([instance, { status }]) => (status === 'gave-up' ? instance : []));
      const [failed, { note = '', errorLine = 1 } = {}] = results.find(([, { status }]) => status !== 'gave-up') ?? [];
      const firstFailure = failed && describeParseFailure(failed, note, errorLine);
      if (readable.length === 0) {
        const message = [`${input} holds no instances`, firstFailure ?? []].flat().join('; ');
        throw new UsageError(message, { code: 'invalid-input' });
      }
      if (firstFailure) {
        const skipped = formatCount(texts.length - readable.length, 'unreadable instance');
        notices.add(`Skipped ${skipped}, from ${firstFailure}`);
      }
      // In random order, so that the part which a slow strategy reaches is a fair sample too.
      const sample = new Random(options.seed).shuffleItems([...readable]).slice(0, options.sample);
      const isFile = texts[0].file !== undefined;
      const hasLines = isFile && problem.instanceUnit === 'line';
      const suffixes = Object.entries(values).map(([name, value]) => ` ${name}=${value}`);
      const instances = sample.map(({ text, label }) => ({ text, label, parameters }));
      workloads.push({
        name: `${isFile ? options.name : input}${suffixes.join('')}`,
        work: { problem: problem.name, question: 'count' as const, instances },
        lines: hasLines || texts.length > 1 ? sample.map(({ line, position }) => (hasLines ? line : position)) : [],
        population: readable.length,
      });
    }
    for (const notice of notices) options.onNotice?.(notice);
    return workloads;
  }

  return { loadWorkloads, [Symbol.asyncDispose]: () => executor.close() };
}
