// Compiles the kernels and the TypeScript into dist/, skipping targets whose sources are unchanged.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

process.chdir(join(import.meta.dirname, '..'));

const KERNEL_FLAGS = ['-O3', '--enable', 'simd', '--runtime', 'stub', '--noAssert'];

function runTool(tool: string, ...args: string[]): void {
  execFileSync(process.execPath, [join('node_modules', tool), ...args], { stdio: ['ignore', 2, 2] });
}

async function buildIfChanged(name: string, sources: string[], build: () => unknown): Promise<void> {
  const hash = createHash('sha256');
  for (const file of globSync([...sources, 'scripts/build.ts', 'package-lock.json']).sort()) {
    hash.update(file).update(readFileSync(file));
  }
  const digest = hash.digest('hex');
  const stamp = `dist/.built-${name}`;
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  rmSync(stamp, { force: true });
  await build();
  writeFileSync(stamp, digest);
}

mkdirSync('dist/kernels', { recursive: true });

// Each NAME.json in a kernel directory is the compiler configuration for dist/kernels/NAME.wasm.
for (const config of globSync('src/**/kernel/*.json')) {
  const name = basename(config, '.json');
  await buildIfChanged(name, [config, `${dirname(config)}/*.ts`], () =>
    runTool('assemblyscript/bin/asc.js', '--config', config, '--outFile', `dist/kernels/${name}.wasm`, ...KERNEL_FLAGS),
  );
}

await buildIfChanged('source', ['src/**/*.ts', 'tsconfig.json', 'scripts/*.ts'], async () => {
  for (const stale of globSync('dist/**/*.{js,d.ts}')) rmSync(stale);
  rmSync('dist/.compile-cache', { recursive: true, force: true });
  runTool('typescript/bin/tsc', '--noCheck', '--emitDeclarationOnly');
  await (await import('./bundle.ts')).bundle();
  chmodSync('dist/cli/main.js', 0o755);
});
