// OEIS A000170 and A002562, from n = 1. They check answers, and never supply them.

const PUBLISHED_COUNTS: [total: bigint, fundamental: bigint][] = [
  [1n, 1n],
  [0n, 0n],
  [0n, 0n],
  [2n, 1n],
  [10n, 2n],
  [4n, 1n],
  [40n, 6n],
  [92n, 12n],
  [352n, 46n],
  [724n, 92n],
  [2680n, 341n],
  [14200n, 1787n],
  [73712n, 9233n],
  [365596n, 45752n],
  [2279184n, 285053n],
  [14772512n, 1846955n],
  [95815104n, 11977939n],
  [666090624n, 83263591n],
  [4968057848n, 621012754n],
  [39029188884n, 4878666808n],
  [314666222712n, 39333324973n],
  [2691008701644n, 336376244042n],
  [24233937684440n, 3029242658210n],
  [227514171973736n, 28439272956934n],
  [2207893435808352n, 275986683743434n],
  [22317699616364044n, 2789712466510289n],
  [234907967154122528n, 29363495934315694n],
];

export function getPublishedCounts(n: number): { total: bigint; fundamental: bigint } | undefined {
  const counts = PUBLISHED_COUNTS[n - 1];
  return counts && { total: counts[0], fundamental: counts[1] };
}
