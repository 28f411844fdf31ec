import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { createTemporaryDirectory, runCli, spawnCli } from '../../support/command.ts';
import { createUniquePuzzle, formatGrid } from '../../support/puzzles.ts';
import { createRepository, runGit } from './repository.ts';
import { createSudokuPluginSource } from './support.ts';

const GRIDS = [1, 2, 3].map((seed) => formatGrid(createUniquePuzzle(seed).puzzle));
const FILES = { 'a.txt': `${GRIDS.join('\n')}\n`, 'mine.js': createSudokuPluginSource() };
const CHECK_ARGS = ['check', 'a.txt', '--plugin', 'mine.js', '--no-record'];
const EXTRA_NODE_PLUGIN = createSudokuPluginSource(`if (grid === '${GRIDS[1]}') meter.place(0, 1, false);`);
/** Machine load cannot exceed this tolerance. */
const WIDE_TOLERANCE_ARGS = ['--tolerance', '100000%'];

test('a new baseline passes, then detects each kind of change', async () => {
  const cwd = createTemporaryDirectory(FILES);
  const env = { GITHUB_STEP_SUMMARY: join(cwd, 'summary.md') };
  const runCheck = async (files = {}, ...extraArgs) => {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
    const { code, stdout, stderr } = await runCli([...CHECK_ARGS, '--format', 'json', ...extraArgs], { cwd, env });
    return [code, stdout ? JSON.parse(stdout).cases[0].detail : stderr];
  };
  expect(await runCheck()).toEqual([2, expect.stringContaining('there is no baseline at results/baseline.json')]);
  expect((await runCheck({}, '--update'))[0]).toBe(0);
  const baseline = readFileSync(join(cwd, 'results/baseline.json'), 'utf8');
  const [{ nodes }] = JSON.parse(baseline).cases;
  expect(await runCheck()).toEqual([0, expect.stringContaining('unchanged')]);
  expect(await runCheck({ 'mine.js': EXTRA_NODE_PLUGIN })).toEqual([1, `nodes rose from ${nodes} to ${nodes + 1}`]);
  const endlessPlugin = createSudokuPluginSource(`if (grid === '${GRIDS[2]}') while (meter.place(0, 1, false));`);
  expect(await runCheck({ 'mine.js': endlessPlugin })).toEqual([1, 'gave up on line 3, which it solved before']);
  const incorrectPlugin = createSudokuPluginSource(`if (grid === '${GRIDS[0]}') return;`);
  expect(await runCheck({ 'mine.js': incorrectPlugin }, '--update')).toEqual([
    1,
    expect.stringContaining(`line 1 (${GRIDS[0]})`),
  ]);
  expect(await runCheck({ ...FILES, 'a.txt': GRIDS[0] })).toEqual([2, expect.stringContaining('puzzles differ')]);
  expect(readFileSync(join(cwd, 'results/baseline.json'), 'utf8')).toBe(baseline);
  expect(readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8').match(/^(PASSED|FAILED)/gm)).toHaveLength(6);
});

test("each side runs its own tree's plugin, from a subdirectory too", async () => {
  const cwd = join(createRepository({ 'sub/a.txt': FILES['a.txt'], 'sub/mine.js': FILES['mine.js'] }), 'sub');
  const unchangedRun = await runCli([...CHECK_ARGS, '--base', 'main', ...WIDE_TOLERANCE_ARGS, '--format', 'json'], {
    cwd,
  });
  expect(JSON.parse(unchangedRun.stdout)).toMatchObject({ passed: true, cases: [{ layer: 'timing', rounds: 10 }] });
  writeFileSync(join(cwd, 'mine.js'), EXTRA_NODE_PLUGIN);
  for (const base of ['main', createTemporaryDirectory(FILES)]) {
    const { code, stdout } = await runCli([...CHECK_ARGS, '--base', base], { cwd });
    expect([code, stdout]).toEqual([1, expect.stringMatching(/mine +regressed +counters/)]);
  }
});

test('--setup builds copies of both sides, without modifying the tree, the index or the refs', async () => {
  const cwd = createRepository({ source: 'echo 92' });
  writeFileSync(join(cwd, 'source'), 'echo 0');
  runGit(cwd, 'add', '.');
  writeFileSync(join(cwd, 'source'), '. ./untracked');
  writeFileSync(join(cwd, 'untracked'), 'echo 92');
  const readState = () => [
    readdirSync(cwd, { recursive: true }).sort(),
    runGit(cwd, 'diff'),
    runGit(cwd, 'diff', '--cached'),
  ];
  const initialState = readState();
  const env = { TMPDIR: createTemporaryDirectory(), LOG: join(createTemporaryDirectory(), 'log') };
  const args = ['--queens', '8', '--external', 'sh=sh built {n}', '--setup', 'tee built < source >> "$LOG"'];
  const { code, stdout } = await runCli(['check', ...args, '--base', 'HEAD', '--no-record', ...WIDE_TOLERANCE_ARGS], {
    cwd,
    env,
  });
  expect([code, stdout]).toEqual([0, expect.stringMatching(/sh +pass +timing/)]);
  expect(readFileSync(env.LOG, 'utf8')).toBe('echo 92. ./untracked');
  expect([readState(), readdirSync(env.TMPDIR)]).toEqual([initialState, []]);
});

test('SIGINT during setup removes the temporary directories', async () => {
  const env = { TMPDIR: createTemporaryDirectory(), MARKER_FILE: join(createTemporaryDirectory(), 'started') };
  const run = spawnCli([...CHECK_ARGS, '--base', 'HEAD', '--setup', 'touch "$MARKER_FILE"; sleep 600'], {
    cwd: createRepository(FILES),
    env,
  });
  await vi.waitFor(() => expect(existsSync(env.MARKER_FILE)).toBe(true), 50_000);
  run.child.kill('SIGINT');
  expect([(await run.done).code, readdirSync(env.TMPDIR)]).toEqual([130, []]);
});

test.each([
  [[...CHECK_ARGS, '--base', 'nowhere'], /neither a commit of this repository nor a directory/],
  [
    [...CHECK_ARGS, '--base', 'HEAD', '--setup', 'echo no compiler; exit 4'],
    /failed on the base with exit code 4\n +no comp/,
  ],
  [[...CHECK_ARGS, '--base', 'HEAD', '--plugin', 'new.js'], /the base has no new\.js/],
  [[...CHECK_ARGS, '--base', 'HEAD', '--plugin', '../out.js'], /both sides would run the same file/],
  [[...CHECK_ARGS, '--base', 'HEAD', '--tolerance', '5'], /a percentage, such as 5%/],
  [['check', 'a.txt', '--base', 'HEAD'], /name yours with --plugin or --external/],
  [['check', '--queens', '8', '--external', 'x=echo {n} 92', '--update'], /reports no nodes.*\n+Next: give --base/],
])('%j exits with 2 and reports the cause', async (args, message) => {
  const { code, stdout, stderr } = await runCli(args, { cwd: createRepository(FILES) });
  expect([code, stdout + stderr]).toEqual([2, expect.stringMatching(message)]);
});

test('reports a ref that a shallow clone lacks', async () => {
  const origin = createRepository(FILES);
  runGit(origin, 'commit', '-q', '--allow-empty', '-m', 'Second');
  const cwd = createTemporaryDirectory();
  runGit(cwd, 'clone', '-q', '--depth', '1', `file://${origin}`, '.');
  const { code, stderr } = await runCli([...CHECK_ARGS, '--base', 'HEAD~1'], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining('not in this shallow clone')]);
});

test('a tree of backtrack-bench itself runs its own build', async () => {
  const manifest = { 'package.json': '{ "name": "backtrack-bench", "type": "module" }' };
  const unbuiltRun = await runCli(['check', '--queens', '6', '--base', createTemporaryDirectory(manifest)]);
  expect(unbuiltRun.stderr).toContain('the base has no dist/commands/benchmark/runner/main.js');
  const newerRunner = "process.on('message', () => process.send({ value: { protocol: 99, strategies: [] } }));";
  const files = { ...manifest, 'dist/commands/benchmark/runner/main.js': newerRunner };
  const { code, stderr } = await runCli(['check', '--queens', '6', '--base', createTemporaryDirectory(files)], {
    cwd: createTemporaryDirectory(files),
  });
  expect([code, stderr]).toEqual([2, expect.stringContaining('from a version that this one cannot time')]);
});
