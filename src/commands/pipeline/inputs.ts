// The inputs of one run. All are opened before anything is written, since the output's columns depend on every one.
import { getFileStats, isStream } from '../../io/input-paths.ts';
import { expandInput, type OpenedSource, openSource } from '../../io/source.ts';
import type { InputLayout, ReadOptions } from '../../io/types.ts';

export interface RunInput {
  /** A path, `-` or a grid. */
  argument: string;
  name: string;
  layout: InputLayout;
  /** It can be read only once. */
  isStream: boolean;
  /** Transfers ownership of the source to the caller. */
  takeSource(): Promise<OpenedSource>;
}

/** Disposing of the result closes the sources that were not taken. */
export async function openInputs(
  inputArguments: readonly string[],
  options: ReadOptions,
): Promise<RunInput[] & AsyncDisposable> {
  await using cleanup = new AsyncDisposableStack();
  const inputs: RunInput[] = [];
  const expandedArguments: string[] = [];
  for (const argument of inputArguments) expandedArguments.push(...(await expandInput(argument)));
  for (const argument of expandedArguments) {
    const source = await openSource(argument, options);
    // A file is reopened when its turn comes, so that thousands of files need no more handles or memory than one.
    const isReopened = inputs.length > 0 && getFileStats(argument) !== undefined;
    let openedSource = isReopened ? undefined : source;
    if (isReopened) await source.close();
    cleanup.defer(() => openedSource?.close());
    const takeSource = async (): Promise<OpenedSource> => {
      const taken = openedSource ?? (await openSource(argument, options));
      openedSource = undefined;
      return taken;
    };
    inputs.push({ argument, name: source.name, layout: source.layout, isStream: isStream(argument), takeSource });
  }
  const openSources = cleanup.move();
  return Object.assign(inputs, { [Symbol.asyncDispose]: () => openSources.disposeAsync() });
}
