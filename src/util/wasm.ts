import { readFileSync } from 'node:fs';

const PAGE_BYTES = 65536;

/** Instantiates the WebAssembly that the build made from `src/LAYER/kernel/NAME.json`. */
export function loadKernel<Exports>(name: string): Exports {
  const code = readFileSync(new URL(import.meta.resolve(`#dist/kernels/${name}.wasm`)));
  const module = new WebAssembly.Module(code);
  try {
    return new WebAssembly.Instance(module).exports as Exports;
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    // V8 reserves gigabytes of guard pages for each instance, and the flag has no effect once Node has started.
    throw new Error(
      `cannot reserve virtual memory for the WebAssembly kernel "${name}": ` +
        'raise the address space limit (ulimit -v), or set NODE_OPTIONS=--disable-wasm-trap-handler',
      { cause },
    );
  }
}

/** Returns a function that instantiates the kernel on its first call. The kernel must export its memory. */
export function createKernelLoader<Exports>(name: string): () => { kernel: Exports; memory: KernelMemory } {
  let loaded: { kernel: Exports; memory: KernelMemory } | undefined;
  return () => {
    if (!loaded) {
      const kernel = loadKernel<Exports & { memory: WebAssembly.Memory }>(name);
      loaded = { kernel, memory: new KernelMemory(kernel.memory) };
    }
    return loaded;
  };
}

/** A kernel's memory, grown on demand. Growing detaches earlier views, so read `bytes` after `reserve`. */
export class KernelMemory {
  bytes: Buffer;
  readonly #memory: WebAssembly.Memory;

  constructor(memory: WebAssembly.Memory) {
    this.#memory = memory;
    this.bytes = Buffer.from(memory.buffer);
  }

  /** Grows the memory to at least `end` bytes, plus padding for vector accesses beyond `end`. */
  reserveBytes(end: number): Buffer {
    const missingByteCount = end + 64 - this.bytes.length;
    if (missingByteCount > 0) {
      this.#memory.grow(Math.ceil(missingByteCount / PAGE_BYTES));
      this.bytes = Buffer.from(this.#memory.buffer);
    }
    return this.bytes;
  }
}
