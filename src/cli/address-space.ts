import { readFileSync } from 'node:fs';

const FLAG = '--disable-wasm-trap-handler';

/**
 * V8 reserves gigabytes of address space for each WebAssembly instance unless Node starts with `FLAG`. Under
 * `ulimit -v`, this replaces the process with one that has the flag, keeping its ID and standard streams.
 */
export function restartUnderAddressSpaceLimit(): void {
  if (process.execArgv.includes(FLAG) || !hasAddressSpaceLimit()) return;
  process.execve?.(
    process.execPath,
    [process.execPath, FLAG, ...process.execArgv, ...process.argv.slice(1)],
    process.env,
  );
}

function hasAddressSpaceLimit(): boolean {
  try {
    return /^Max address space +\d/m.test(readFileSync('/proc/self/limits', 'utf8'));
  } catch {
    // Only Linux has this file.
    return false;
  }
}
