// Finds a plugin that caches answers or repeats solutions. V8's block coverage counts the code that a search executes,
// which neither load nor the plugin's own meter calls can change.
import { randomInt } from 'node:crypto';
import { Session } from 'node:inspector/promises';
import type { InstanceSet } from '../../../problems/definition.ts';
import { type LoadedPlugin, loadPlugin } from '../../../problems/plugins/loader.ts';
import { getProblem } from '../../../problems/registry.ts';
import type { Meter } from '../../../search/meter.ts';
import { Random } from '../../../util/random.ts';
import { computeSum } from '../../../util/statistics/order-statistics.ts';
import type { RunnerPlugin } from './protocol.ts';

/** A plugin caches if, on every input, every repetition executes at most this fraction of the first search's blocks. */
const MAX_CACHED_FRACTION = 0.5;
/** A randomised search meets that condition with a probability below (1 + REPETITION_COUNT) ** -inputCount. */
const REPETITION_COUNT = 31;
const INPUT_COUNT = 6;
/** Lookup tables that are filled on first use are not caches of answers, so other inputs fill them first. */
const WARM_UP_INPUT_COUNT = 100;
const MAX_WARM_UP_MS = 50;

/** Returns the plugin's defect, if it has one. This process must not have loaded the plugin yet. */
export async function auditPlugin({ file, parameters }: RunnerPlugin, work: InstanceSet): Promise<string | undefined> {
  const harness = await getProblem(work.problem).loadHarness();
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
  const plugin = await loadPlugin(file, { parameters });
  const auditInputs = harness.createAuditInputs?.(work, Boolean(plugin.firstOnly));
  if (!auditInputs) return undefined;
  const { createInput, copyInput, fixedInputs } = auditInputs;
  let hasDuplicate = false;

  async function countBlocks(input: unknown): Promise<number> {
    const copy = copyInput(input);
    await takeBlockCount(session);
    const solutions = collectSolutions(plugin, copy);
    const blockCount = await takeBlockCount(session);
    hasDuplicate ||= new Set(solutions).size < solutions.length;
    return blockCount;
  }

  async function isCached(inputs: unknown[]): Promise<boolean> {
    for (const input of inputs) {
      const maxBlockCount = MAX_CACHED_FRACTION * (await countBlocks(input));
      for (let index = 0; index < REPETITION_COUNT; index++) {
        if ((await countBlocks(input)) > maxBlockCount) return false;
      }
    }
    return true;
  }

  // Not seeded: a cache file from an earlier run must not contain these inputs.
  const random = new Random(randomInt(2 ** 32));
  let hasCache = fixedInputs !== undefined && (await isCached(fixedInputs));
  const warmUpEnd = performance.now() + MAX_WARM_UP_MS;
  for (let index = 0; index < WARM_UP_INPUT_COUNT && performance.now() < warmUpEnd; index++) {
    collectSolutions(plugin, createInput(random));
  }
  const inputs = new Map<string, unknown>();
  while (inputs.size < INPUT_COUNT) {
    const input = createInput(random);
    inputs.set(JSON.stringify(input), input);
  }
  hasCache ||= await isCached([...inputs.values()]);
  if (hasDuplicate) return 'it reported the same solution twice in one search';
  if (!hasCache) return undefined;
  return 'it caches answers: a repeated search executed at most half the code of the first; keep no results between calls of search';
}

/** The blocks executed outside Node's own modules since the previous call. */
async function takeBlockCount(session: Session): Promise<number> {
  const { result } = await session.post('Profiler.takePreciseCoverage');
  const scripts = result.filter(({ url }) => !url.startsWith('node:') && url !== import.meta.url);
  return computeSum(
    scripts.flatMap(({ functions }) => functions.flatMap(({ ranges }) => ranges.map(({ count }) => count))),
  );
}

function collectSolutions({ search, firstOnly }: LoadedPlugin, input: unknown): string[] {
  const solutions: string[] = [];
  const meter: Meter = {
    visit() {},
    undo() {},
    place: () => true,
    solution(values) {
      if (firstOnly && solutions.length > 0) return false;
      solutions.push(Array.prototype.join.call(values));
      return !firstOnly;
    },
  };
  try {
    search(input, meter);
  } catch {
    // Only the user's instances decide whether a plugin crashes.
  }
  return solutions;
}
