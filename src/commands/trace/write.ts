import type { AnyTrace } from '../../search/trace.ts';
import { stringifyJson } from '../../util/escape.ts';
import { renderPathText } from './path-text.ts';
import { renderTraceText } from './text.ts';

export type TraceFormat = 'text' | 'jsonl' | 'html';

const MIN_CHUNK_LENGTH = 1 << 16;

const RENDERERS: Record<TraceFormat, (trace: AnyTrace) => Promise<Iterable<string>>> = {
  text: async (trace) => ('problem' in trace ? renderPathText(trace) : renderTraceText(trace)),
  jsonl: async ({ events }) => Iterator.from<unknown>(events).map((event) => `${stringifyJson(event)}\n`),
  html: async (trace) => [(await import('./html.ts')).renderTracePage(trace)],
};

export const TRACE_FORMATS = Object.keys(RENDERERS) as TraceFormat[];

/** Yields the rendered trace in chunks of at least `MIN_CHUNK_LENGTH` characters, except for the last. */
export async function* renderTraceChunks(trace: AnyTrace, format: TraceFormat): AsyncGenerator<string> {
  let pending = '';
  for (const text of await RENDERERS[format](trace)) {
    pending += text;
    if (pending.length < MIN_CHUNK_LENGTH) continue;
    yield pending;
    pending = '';
  }
  yield pending;
}
