// Streams one array of the NumPy format: a header that is a Python dictionary, then the elements.
import { type ByteSource, openByteSource } from '../../byte-source.ts';

/** Plain data, which is sent along with each chunk. */
export interface ArrayDescription {
  /** `i`, `u`, `f` or `b` for numbers, and `S` or `U` for strings. */
  kind: string;
  itemBytes: number;
  isBigEndian: boolean;
  /** The elements of one record. A grid's rows are not distinguished. */
  itemCount: number;
}

const MAGIC = '\x93NUMPY';
const MAX_HEADER_BYTES = 1 << 16;
/** A column-major array has no contiguous records, so it is transposed in memory. */
const MAX_COLUMN_MAJOR_BYTES = 2 ** 31;
const NUMBER_ARRAYS = {
  b1: Uint8Array,
  u1: Uint8Array,
  u2: Uint16Array,
  u4: Uint32Array,
  u8: BigUint64Array,
  i1: Int8Array,
  i2: Int16Array,
  i4: Int32Array,
  i8: BigInt64Array,
  f2: Float16Array,
  f4: Float32Array,
  f8: Float64Array,
};

export class NumpyArray implements AsyncDisposable {
  readonly source: ByteSource;
  /** Without its axes of length 1, except for the first. */
  shape: number[] = [];
  element: Omit<ArrayDescription, 'itemCount'> = { kind: 'u', itemBytes: 1, isBigEndian: false };
  #buffered: Uint8Array = new Uint8Array(0);

  static async open(path: string): Promise<NumpyArray> {
    await using cleanup = new AsyncDisposableStack();
    const array = cleanup.use(new NumpyArray(await openByteSource(path, path)));
    await array.#readHeader();
    cleanup.move();
    return array;
  }

  private constructor(source: ByteSource) {
    this.source = source;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.source.close();
  }

  /** Fills `target` with the next bytes. */
  async readInto(target: Uint8Array): Promise<void> {
    for (let offset = 0; offset < target.length; ) {
      if (!(await this.#fillBuffer())) throw new Error('the NumPy data is truncated');
      const part = this.#buffered.subarray(0, target.length - offset);
      target.set(part, offset);
      offset += part.length;
      this.#buffered = this.#buffered.subarray(part.length);
    }
  }

  /** Reading to the end also verifies the checksum of an archive member. */
  async expectEnd(): Promise<void> {
    if (await this.#fillBuffer())
      throw new Error('other data follows the NumPy array; save each array in its own file');
  }

  async #fillBuffer(): Promise<boolean> {
    while (this.#buffered.length === 0) {
      const { done, value } = await this.source.buffers.next();
      if (done) return false;
      this.#buffered = value;
    }
    return true;
  }

  async #readBuffer(byteCount: number): Promise<Buffer> {
    const buffer = Buffer.alloc(byteCount);
    await this.readInto(buffer);
    return buffer;
  }

  async #readHeader(): Promise<void> {
    const prefix = await this.#readBuffer(MAGIC.length + 2);
    if (prefix.toString('latin1', 0, MAGIC.length) !== MAGIC) throw new Error('it is not a NumPy array');
    const lengthBytes = await this.#readBuffer(prefix[MAGIC.length] === 1 ? 2 : 4);
    const length = lengthBytes.readUIntLE(0, lengthBytes.length);
    if (length > MAX_HEADER_BYTES) throw new Error('the NumPy header exceeds the limit of 64 KiB');
    const header = (await this.#readBuffer(length)).toString();
    const [, byteOrder, kind, size] = /'descr':\s*'([<>|=])([biufSU])(\d+)'/.exec(header) ?? [];
    if (!kind || !(/[SU]/.test(kind) || `${kind}${size}` in NUMBER_ARRAYS)) {
      throw new Error('its dtype is not a number or a string; convert it with astype before saving');
    }
    const [, shapeText] = /'shape':\s*\(([\d\s,L]*)\)/.exec(header) ?? [];
    if (shapeText === undefined) throw new Error('the NumPy header has no shape');
    this.element = { kind, itemBytes: Number(size) * (kind === 'U' ? 4 : 1), isBigEndian: byteOrder === '>' };
    this.shape = (shapeText.match(/\d+/g) ?? ['1']).map(Number).filter((side, axis) => axis === 0 || side !== 1);
    if (/'fortran_order':\s*True/.test(header)) await this.#transposeElements();
  }

  async #transposeElements(): Promise<void> {
    const { itemBytes } = this.element;
    const byteCount = this.shape.reduce((product, side) => product * side, itemBytes);
    if (byteCount > MAX_COLUMN_MAJOR_BYTES) {
      throw new Error('it is in Fortran order and exceeds the limit of 2 GiB; save it with numpy.ascontiguousarray');
    }
    const columnMajor = await this.#readBuffer(byteCount);
    await this.expectEnd();
    const rowMajor = new Uint8Array(byteCount);
    let offset = 0;
    const copyAxis = (axis: number, start: number, stride: number): void => {
      const side = this.shape[axis];
      for (let index = 0, from = start; index < side; index++, from += stride) {
        if (axis + 1 < this.shape.length) copyAxis(axis + 1, from, stride * side);
        else for (let byte = 0; byte < itemBytes; byte++) rowMajor[offset++] = columnMajor[from + byte];
      }
    };
    copyAxis(0, 0, itemBytes);
    this.#buffered = rowMajor;
  }
}

/** A value for each record in `bytes`: a number or a string, or an array of them. */
export function decodeArray(
  bytes: Uint8Array,
  { kind, itemBytes, isBigEndian, itemCount }: ArrayDescription,
): unknown[] {
  // The copy is aligned, and may be swapped in place.
  const buffer = Buffer.from(new Uint8Array(bytes).buffer);
  const unitBytes = { S: 1, U: 4 }[kind] ?? itemBytes;
  if (isBigEndian && unitBytes > 1) buffer[`swap${(8 * unitBytes) as 16 | 32 | 64}`]();
  const items =
    kind === 'S' || kind === 'U' ? decodeStrings(buffer, kind, itemBytes) : decodeNumbers(buffer, kind + itemBytes);
  if (itemCount === 1) return Array.from<unknown>(items);
  const records: unknown[] = [];
  for (let start = 0; start < items.length; start += itemCount) {
    records.push(
      Array.isArray(items) ? items.slice(start, start + itemCount) : items.subarray(start, start + itemCount),
    );
  }
  return records;
}

function decodeNumbers(
  { buffer }: Buffer<ArrayBuffer>,
  dtype: string,
): InstanceType<(typeof NUMBER_ARRAYS)[keyof typeof NUMBER_ARRAYS]> {
  if (dtype !== 'i8' && dtype !== 'u8') return new NUMBER_ARRAYS[dtype as keyof typeof NUMBER_ARRAYS](buffer);
  // int64 is NumPy's default, and a bigint for each cell would cost more than solving the puzzle.
  const words = new Int32Array(buffer);
  const numbers = new Float64Array(buffer);
  for (let index = 0; index < numbers.length; index++) {
    if (Math.abs(words[2 * index + 1]) >= 2 ** 20) return new NUMBER_ARRAYS[dtype](buffer);
  }
  for (let index = 0; index < numbers.length; index++) {
    numbers[index] = words[2 * index + 1] * 2 ** 32 + (words[2 * index] >>> 0);
  }
  return numbers;
}

/** Strings are padded with NUL to `itemBytes`. Those of kind `U` are UTF-32. */
function decodeStrings(buffer: Buffer<ArrayBuffer>, kind: string, itemBytes: number): string[] {
  return Array.from({ length: buffer.length / itemBytes }, (_, index) => {
    const start = index * itemBytes;
    const text =
      kind === 'S'
        ? buffer.toString('utf8', start, start + itemBytes)
        : Array.from(new Uint32Array(buffer.buffer, start, itemBytes / 4), (code) => String.fromCodePoint(code)).join(
            '',
          );
    return text.replace(/\0+$/, '');
  });
}
