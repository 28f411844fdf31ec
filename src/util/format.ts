/** 1234567 as "1,234,567". `Intl` would add 10 ms to every start. */
export function formatInteger(whole: number | bigint): string {
  return String(typeof whole === 'bigint' ? whole : Math.round(whole)).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function formatCount(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatInteger(count)} ${count === 1 ? noun : plural}`;
}

/** Rounded down, so that 100% means all. */
export function formatPercent(count: number, total: number): string {
  return `${Math.floor((10_000 * count) / total) / 100}%`;
}

const TIME_UNITS: [name: string, ms: number][] = [
  ['days', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
  ['s', 1000],
  ['ms', 1],
  ['µs', 1e-3],
  ['ns', 1e-6],
];

/** A time to three figures, in the unit that suits it: "198 ns", "1.82 s", "3.5 h". */
export function formatDuration(ms: number): string {
  const [name, size] = TIME_UNITS.find(([, unit]) => ms >= unit * 0.9995) ?? TIME_UNITS[TIME_UNITS.length - 1];
  const amount = ms / size;
  return `${amount >= 1000 ? formatInteger(amount) : Number(amount.toPrecision(3))} ${name}`;
}

/** "a, b or c" */
export function formatChoices(names: readonly string[]): string {
  return names.length < 2 ? names.join('') : `${names.slice(0, -1).join(', ')} or ${names[names.length - 1]}`;
}

/** "3 unique, 1 invalid", without the counts of 0. */
export function formatCounts(counts: Record<string, number>): string {
  const nonZeroCounts = Object.entries(counts).filter(([, count]) => count > 0);
  return nonZeroCounts.map(([name, count]) => `${formatInteger(count)} ${name}`).join(', ');
}
