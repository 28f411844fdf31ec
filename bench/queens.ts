// Times counts on one thread, tables included, and checks them against the published counts. Build first.
//   node bench/queens.ts [SIZES] [--strategy quadrants,symmetry] [--rounds 3]
import { parseArgs } from 'node:util';
import { BUILT_IN_STRATEGIES, getStrategyByName } from '../src/problems/strategy-registry.ts';
import { countBoard } from '../src/queens/count.ts';
import { computeFundamentalCount } from '../src/queens/fundamental.ts';
import { getPublishedCounts } from '../src/queens/known.ts';
import { parseSizeList } from '../src/queens/sizes.ts';
import { UNLIMITED } from '../src/search/limits.ts';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    strategy: { type: 'string', short: 's', default: 'quadrants' },
    rounds: { type: 'string', default: '3' },
  },
});
const strategies = options.strategy.split(',').map((name) => getStrategyByName(BUILT_IN_STRATEGIES.queens, name));

console.log('n,strategy,solutions,fundamental,nodes,first_s,best_s,verdict');
for (const n of parseSizeList(positionals.join(',') || '16..18')) {
  for (const strategy of strategies) {
    const rounds = Array.from({ length: Number(options.rounds) }, () => {
      const startTime = performance.now();
      return { ...countBoard(strategy, n, UNLIMITED), seconds: (performance.now() - startTime) / 1000 };
    });
    const [{ solutions, nodes, seconds: first }] = rounds;
    const fundamental = computeFundamentalCount(n, solutions);
    const published = getPublishedCounts(n);
    const isCorrect =
      rounds.every((round) => round.solutions === published?.total) && fundamental === published?.fundamental;
    if (!isCorrect) process.exitCode = 1;
    const times = [first, Math.min(...rounds.map(({ seconds }) => seconds))].map((seconds) => seconds.toFixed(3));
    console.log([n, strategy.name, solutions, fundamental, nodes, ...times, isCorrect ? 'right' : 'WRONG'].join(','));
  }
}
