// Estimates the x86-64 cycles of a kernel function with llvm-mca, from V8's code. Needs llvm. Build first.
//   node bench/x86-estimate.ts [--kernel simd] [--function 0] -- qemu-x86_64 -cpu max -L SYSROOT X64_NODE
// The positionals are the command that runs an x86-64 Node. Function 0 of `simd` is the sweep. llvm-mca ignores
// branches and cache misses, so the estimate holds only for straight-line code.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { printHeader, printRow, ROOT } from './processes.ts';

const CPUS = ['skylake', 'icelake-server', 'znver2', 'znver3'];
const ITERATION_COUNT = 20;

const { values: options, positionals: nodeCommand } = parseArgs({
  allowPositionals: true,
  options: { kernel: { type: 'string', default: 'simd' }, function: { type: 'string', default: '0' } },
});

/** Returns the machine code of the selected function, up to its first return, as input for llvm-mc. */
function compileFunction(): string {
  const [executable = process.execPath, ...prefixArgs] = nodeCommand;
  const v8Flags = [
    '--no-liftoff',
    '--no-wasm-lazy-compilation',
    `--print-wasm-code-function-index=${options.function}`,
  ];
  const script = 'new WebAssembly.Module(fs.readFileSync(process.argv[1]))';
  const kernelPath = join(ROOT, `dist/kernels/${options.kernel}.wasm`);
  const listing = execFileSync(executable, [...prefixArgs, ...v8Flags, '-e', script, kernelPath], { encoding: 'utf8' });
  const instructions = [...listing.matchAll(/^0x\w+ +\w+ {2}(\w+) +(.+)$/gm)];
  const returnIndex = instructions.findIndex(([, , text]) => text.startsWith('retl'));
  assert.ok(returnIndex > 0, `no x86-64 code for function ${options.function} of ${options.kernel}`);
  return instructions
    .slice(0, returnIndex)
    .map(([, bytes]) => bytes.replace(/../g, '0x$& '))
    .join('\n');
}

const assembly = execFileSync('llvm-mc', ['--disassemble', '-triple=x86_64'], { input: compileFunction() });
printHeader(['CPU model', 'Instructions', 'Estimated cycles']);
for (const cpu of CPUS) {
  const flags = ['-mtriple=x86_64', `-mcpu=${cpu}`, `-iterations=${ITERATION_COUNT}`];
  const report = execFileSync('llvm-mca', flags, { input: assembly, encoding: 'utf8', maxBuffer: Infinity });
  const getMean = (label: string): number =>
    Math.round(Number(new RegExp(`^${label}: +(\\d+)`, 'm').exec(report)?.[1]) / ITERATION_COUNT);
  printRow([cpu, getMean('Instructions'), getMean('Total Cycles')]);
}
