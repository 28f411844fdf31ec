import { UsageError } from '../../../../util/errors.ts';
import type { ReadOptions } from '../../../types.ts';
import { classifyValue } from '../../json/value-kinds.ts';
import { detectRecordLayout } from '../../records/detect.ts';
import { getObjectValues, parseJsonLine } from '../json-lines.ts';
import type { TextInput } from '../text-input.ts';
import type { DetectedLayout, InputSample } from './input-sample.ts';
import { KeyFinder } from './key-finder.ts';

function isObjectLine({ text }: { text: string }): boolean {
  return /^[\s[]*\{\s*"([^"\\]|\\.){0,1000}"\s*:/.test(text);
}

export function isJsonLines({ contentLines }: InputSample): boolean {
  return contentLines.filter(isObjectLine).length * 4 > contentLines.length;
}

/** Undefined if a larger sample may contain puzzles. */
export async function detectJsonLinesLayout(
  input: TextInput,
  sample: InputSample,
  options: ReadOptions,
): Promise<DetectedLayout | undefined> {
  const keyFinder = new KeyFinder(options);
  const first = sample.contentLines.find(({ text }) => /^[\s[]*\{|[\d.]{12}/.test(text));
  const parseLines = (records: { line: number; text: string }[]) =>
    records.flatMap(({ line, text }) => {
      const object = parseJsonLine(text);
      return typeof object === 'string' ? [] : [{ line, object }];
    });
  const sampledObjects = parseLines(sample.contentLines);
  const hasPuzzles = sampledObjects.some(({ object }) => classifyValue(object, options, true) !== 'other');
  if (!first || sampledObjects.length === 0 || (!hasPuzzles && sample.canGrow)) return undefined;
  const detectLayout = (): DetectedLayout => {
    const laterLines = keyFinder.lines.filter((line) => !sample.contentLines.some(({ text }) => text === line));
    const objects = [...sampledObjects, ...parseLines(laterLines.map((text) => ({ line: first.line, text })))];
    const keys = [...new Set(objects.flatMap(({ object }) => Object.keys(object)))].slice(0, 4096);
    const records = objects.map(({ object }) => getObjectValues(object, keys));
    const lines = objects.map(({ line }) => line);
    const { layout, selection } = detectRecordLayout(
      { inputName: sample.name, fieldNames: keys, records, lines },
      options,
    );
    return {
      layout: { ...layout, format: { kind: 'json', keys, selection } },
      firstLine: first.line,
      validateChunk:
        options.answers === undefined ? (chunk) => keyFinder.rejectLateAnswers(sample.name, chunk, layout) : undefined,
    };
  };
  keyFinder.scanBuffer(input.readBuffer);
  try {
    const detected = detectLayout();
    if (detected.layout.hasAnswers || input.isStream || input.readBuffer.ended) return detected;
  } catch (error) {
    // An option may name a key that appears later.
    if (!(error instanceof UsageError && error.code === 'invalid-option' && sample.isFull)) throw error;
  }
  await input.scanText((readBuffer) => keyFinder.scanInput(readBuffer));
  return { ...detectLayout(), validateChunk: undefined };
}
