// The flags that `analyze`, `dedupe` and `augment` share.
import type { Options } from 'yargs';
import type { DatasetOptions } from '../commands/dataset/run.ts';
import { ROW_FORMATS } from '../io/formats.ts';
import type { Arguments } from './arguments.ts';
import { COMMON_OPTIONS, createBooleanOption, createFormatOption } from './command.ts';

export const DATASET_OPTIONS = {
  format: createFormatOption(ROW_FORMATS),
  output: COMMON_OPTIONS.output,
  workers: COMMON_OPTIONS.workers,
  'no-record': createBooleanOption('No effect: this command writes no results file'),
  quiet: COMMON_OPTIONS.quiet,
} satisfies Record<string, Options>;

export function getDatasetOptions(args: Arguments, signal: AbortSignal): DatasetOptions {
  return {
    ...args.getReadOptions(),
    format: args.getRowEncoding(ROW_FORMATS, 'csv').format,
    output: args.getOutput(),
    workers: args.getInteger('workers'),
    signal,
  };
}
