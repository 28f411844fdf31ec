import { KernelMemory, loadKernel } from '../../../util/wasm.ts';

interface RecordsKernelExports {
  memory: WebAssembly.Memory;
  SCAN_RESULT: WebAssembly.Global;
  HEAP_START: WebAssembly.Global;
  SYMBOL_TABLE: WebAssembly.Global;
  TASK: WebAssembly.Global;
  scanRecords(
    start: number,
    end: number,
    delimiter: number,
    maxLines: number,
    bytes: number,
    maxMultilineBytes: number,
  ): number;
  findRecordEnd(start: number, end: number, delimiter: number): number;
  parseGrids(source: number, target: number, cellCount: number, first: number, count: number): number;
  readBlocks(
    start: number,
    end: number,
    size: number,
    delimiter: number,
    maxBlankLines: number,
    lines: number,
    cells: number,
  ): number;
  getLastBoundaryLine(): number;
  readTable(firstLine: number): number;
}

/** One instance of kernel/records.ts. Each use has its own, so that none overwrites another's memory. */
export class RecordsKernel {
  readonly exports = loadKernel<RecordsKernelExports>('records');
  readonly memory = new KernelMemory(this.exports.memory);
  /** The first address available to the caller. */
  readonly heapStart: number = this.exports.HEAP_START.value;
  readonly #resultAddress: number = this.exports.SCAN_RESULT.value;

  get embeddedLineCount(): number {
    return this.memory.bytes.readInt32LE(this.#resultAddress);
  }

  get hasUnclosedQuote(): boolean {
    return this.memory.bytes.readInt32LE(this.#resultAddress + 4) !== 0;
  }

  get scannedLineCount(): number {
    return this.memory.bytes.readInt32LE(this.#resultAddress + 8);
  }

  setSymbols(table: Uint8Array): void {
    this.memory.bytes.set(table, this.exports.SYMBOL_TABLE.value);
  }
}
