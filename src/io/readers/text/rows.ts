import type { InputLayout } from '../../types.ts';
import { getSymbolTable } from './alphabet.ts';
import { GridReader } from './cells.ts';
import { RecordsKernel } from './records-kernel.ts';

/** For fewer grids, parsing in JavaScript is faster than copying the text to the kernel. */
const MIN_KERNEL_GRID_COUNT = 8;

const readerCache = new WeakMap<InputLayout, GridReader>();
let kernel: RecordsKernel | undefined;

export function getGridReader(layout: InputLayout): GridReader {
  let reader = readerCache.get(layout);
  if (!reader) {
    reader = new GridReader(layout.symbols.length, getSymbolTable(layout));
    readerCache.set(layout, reader);
  }
  return reader;
}

/** Parses the texts that have one character per cell into `cells`, and returns the indices of the others. */
export function parsePlainGrids(
  texts: readonly (string | Uint8Array)[],
  { cellCount, table }: GridReader,
  cells: Uint8Array,
): Iterable<number> {
  if (texts.length < MIN_KERNEL_GRID_COUNT) return texts.keys();
  kernel ??= new RecordsKernel();
  const placeholder = ' '.repeat(cellCount);
  const source = kernel.heapStart;
  const target = source + cells.length;
  const bytes = kernel.memory.reserveBytes(target + cells.length);
  if (texts.some((text) => typeof text !== 'string')) {
    bytes.fill(0, source, target);
    texts.forEach((text, index) => {
      if (typeof text !== 'string' && text.length === cellCount) bytes.set(text, source + index * cellCount);
    });
  } else {
    const joined = texts.map((text) => (text.length === cellCount ? text : placeholder)).join('');
    // Latin-1 keeps only a character's low byte, which could equal a digit.
    bytes.write(joined.replace(/[\u0100-\uffff]/g, ' '), source, 'latin1');
  }
  kernel.setSymbols(table);
  const unparsedIndices: number[] = [];
  for (let index = 0; index < texts.length; index++) {
    index = kernel.exports.parseGrids(source, target, cellCount, index, texts.length);
    if (index < texts.length) unparsedIndices.push(index);
  }
  bytes.copy(cells, 0, target, target + cells.length);
  return unparsedIndices;
}

/** Parses one grid per text into a new array. `errors` maps the index of each invalid text to its message. */
export function parseGridTexts(
  texts: readonly string[],
  layout: InputLayout,
): { cells: Uint8Array; errors: Map<number, string> } {
  const reader = getGridReader(layout);
  const cells = new Uint8Array(texts.length * reader.cellCount);
  const errors = new Map<number, string>();
  for (const index of parsePlainGrids(texts, reader, cells)) {
    const error = reader.parseGrid(texts[index], cells, index);
    if (error !== undefined) errors.set(index, error);
  }
  return { cells, errors };
}
