// The files that `bench` and `check` write, and the guard that keeps them off every input.

import { join, relative } from 'node:path';
import { ROW_FORMATS, type RowEncoding, resolveRowEncoding } from '../../io/formats.ts';
import { loadRowEncoder, type RowOutput, writeRowDocument } from '../../io/row-output.ts';
import { type Destination, openSink, writeAndCommit } from '../../io/sink/sink.ts';
import { WriteGuard } from '../../io/sink/write-guard.ts';
import { listInstanceFiles } from '../../problems/user/instances.ts';
import { createOptionError, UsageError } from '../../util/errors.ts';
import { formatChoices } from '../../util/format.ts';
import type { BenchmarkConfig } from './config.ts';

const INSTANCE_FORMATS = ROW_FORMATS.filter((format) => format !== 'grid');

/** A guard that knows the suite, the datasets, the plugins, and the files that commands and parameters name. */
export function createBenchmarkGuard(
  { suiteFile, workloadEntries, plugins, externals, sweep, problem }: BenchmarkConfig,
  { base, setup = '' }: { base?: string; setup?: string } = {},
): WriteGuard {
  const guard = new WriteGuard([suiteFile ?? [], ...workloadEntries.map(({ file }) => file ?? [])].flat());
  if (problem)
    guard.addInputs(workloadEntries.flatMap(({ file }) => (file ? listInstanceFiles(file, problem.instanceUnit) : [])));
  const commandWords = [...Object.values(externals), setup].flatMap(splitShellWords);
  const parameterValues = [...sweep.values()].flat().filter((value) => value !== '-');
  addSolverFiles(guard, [...plugins.map(({ file }) => file), ...commandWords, ...parameterValues], base);
  return guard;
}

/** Also adds the counterparts of `files` in the directory `base`. */
export function addSolverFiles(guard: WriteGuard, files: readonly string[], base?: string): void {
  guard.addInputs(files);
  if (base !== undefined) guard.addInputs(files.map((file) => join(base, relative('.', file))));
}

/** The words of a shell command that could be paths. A lone `-` is a flag there, not standard input. */
function splitShellWords(command: string): string[] {
  const matches = command.matchAll(/"([^"]*)"|'([^']*)'|([^\s"';&|<>()=]+)/g);
  return [...matches].map((match) => match.slice(1).join('')).filter((word) => word !== '-');
}

function resolveInstanceEncoding(output: Destination): RowEncoding {
  try {
    return resolveRowEncoding({ output }, INSTANCE_FORMATS, 'csv');
  } catch (error) {
    // Its message would suggest `format`, which applies only to `output`.
    if (!(error instanceof UsageError)) throw error;
    throw createOptionError('instances', `must be a ${formatChoices(INSTANCE_FORMATS)} file; received "${output}"`);
  }
}

/** Opens the outputs first, so that an unwritable path fails before any measurement. */
export async function measureAndWriteOutputs<Result>(
  { output, instances }: { output?: Destination; instances?: Destination },
  guard: WriteGuard,
  measure: (instanceOutput?: RowOutput) => Promise<Result>,
  render: (result: Result) => string | Promise<string>,
): Promise<Result> {
  async function measureInstances(): Promise<Result> {
    if (instances === undefined) return measure();
    const encoder = await loadRowEncoder(resolveInstanceEncoding(instances));
    return writeRowDocument(await openSink(instances, guard, { ignoreClosedPipe: true }), encoder, measure);
  }

  if (output === undefined) return measureInstances();
  const sink = await openSink(output, guard, { ignoreClosedPipe: true });
  return writeAndCommit(sink, async () => {
    const result = await measureInstances();
    await sink.write(await render(result));
    return result;
  });
}
