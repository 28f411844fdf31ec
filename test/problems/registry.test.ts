import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { loadWorkloads } from '../../src/commands/benchmark/config.ts';
import { createBenchmarkGroups } from '../../src/commands/benchmark/groups.ts';
import { benchmarkGroups } from '../../src/commands/benchmark/scheduler.ts';
import { loadSolvers } from '../../src/commands/benchmark/solver-registry.ts';
import { listStrategies } from '../../src/commands/list.ts';
import { BUILT_IN_STRATEGIES, getProblem, registerProblem } from '../../src/problems/registry.ts';
import { createSessionSpy } from '../commands/benchmark/support.ts';
import { createTemporaryDirectory, ROOT } from '../support/command.ts';
import './toy-problem.ts';

test('list includes the strategies of a registered problem', async () => {
  const rows = await listStrategies({ ...BUILT_IN_STRATEGIES, plugins: [] });
  expect(rows.filter(({ problem }) => problem === 'bits')).toMatchObject([
    { strategy: 'recursive', sizes: '1..30', can: ['count'] },
    { strategy: 'unconstrained', sizes: '1..30', can: ['count'] },
  ]);
});

test('the benchmark verifies the strategies of a registered problem, and times only the correct one', async () => {
  const { session, lines } = createSessionSpy();
  // The built runner does not have the problem, so this one runs from source.
  const source = ['test/problems/toy-problem.ts', 'src/commands/benchmark/runner/main.ts']
    .map((file) => `import '${pathToFileURL(join(ROOT, file))}';`)
    .join('\n');
  const workingDirectory = createTemporaryDirectory({ 'runner.mjs': source });
  const solvers = await loadSolvers({ entry: 'runner.mjs', workingDirectory, plugins: [] }, {}, session.signal);
  const workloads = await loadWorkloads({ workloadEntries: [{ bits: 10 }], seed: 1 }, {}, { sample: 1 });
  const groups = await createBenchmarkGroups(workloads, solvers, { defaultSolvers: solvers, isExplicit: true });
  await benchmarkGroups(groups, { deadline: performance.now() + 600_000, workers: [1], rounds: 1 }, session);
  expect(lines).toMatchObject([
    { type: 'workload', problem: 'bits', workload: 'bits 10', instances: 1 },
    { type: 'outcome', strategy: 'recursive', solved: 1, wrong: 0 },
    { strategy: 'unconstrained', solved: 0, wrongAnswers: [{ reason: 'answered 1024, but the right answer is 144' }] },
    { type: 'sample', strategy: 'recursive' },
  ]);
});

test('a problem name cannot be registered twice', () => {
  expect(() => registerProblem(getProblem('bits'))).toThrow('the problem "bits" is already registered');
});
