import { copyRuns } from '../../io/rows.ts';
import type { OpenedSource } from '../../io/source.ts';
import type { InputLayout, ReadOptions } from '../../io/types.ts';
import { releaseBuffer } from '../../util/buffer.ts';
import { type BatchInput, decodeSegment, type InputPosition } from './steps.ts';

/** `cleanup` closes the source without waiting, since standard input may be blocked on a puzzle that never arrives. */
export async function openFileInput(
  argument: string,
  options: ReadOptions,
  cleanup: DisposableStack,
): Promise<{ input: BatchInput<never>; layout: InputLayout }> {
  const opening = import('../../io/source.ts').then(({ openSource }) => openSource(argument, options));
  cleanup.defer(() => void opening.then((source) => source.close()).catch(() => {}));
  const source = await opening;
  return { input: createFileInput<never>(source), layout: source.layout };
}

/** The records of `source` from `position` on. */
export function createFileInput<Continuation>(
  source: OpenedSource,
  { line, continuation }: InputPosition<Continuation> = { line: 0 },
): BatchInput<Continuation> {
  const { format, layout } = source;
  return {
    format,
    async *readSegments(limits) {
      for await (const chunk of source.readChunks(limits)) {
        const segment = { records: chunk, layout, endLine: chunk.endLine };
        if (chunk.firstLine > line) yield segment;
        else if (chunk.endLine <= line) releaseBuffer(chunk.bytes);
        else {
          const runs = decodeSegment(segment, source);
          const firstRow = runs.flatMap(({ lines }) => [...lines]).findIndex((rowLine) => rowLine >= line);
          if (firstRow >= 0) yield { ...segment, records: copyRuns(runs, firstRow), continuation };
        }
      }
    },
  };
}
