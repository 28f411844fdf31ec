import { NS_PER_MS } from '../results/format.ts';
import { formatDuration, formatInteger } from '../util/format.ts';
import type { Estimate } from '../util/statistics/interval.ts';

const MAGNITUDES: [suffix: string, size: number][] = [
  ['T', 1e12],
  ['G', 1e9],
  ['M', 1e6],
];

/** A count or its mean: "3.25", "12,346", "1.23M". */
export function formatMagnitude(value: number): string {
  const [suffix, size] = MAGNITUDES.find(([, threshold]) => value >= threshold * 0.9995) ?? ['', 1];
  const scaled = value / size;
  return `${scaled >= 99.95 ? formatInteger(scaled) : Number(scaled.toPrecision(3))}${suffix}`;
}

export function formatNanoseconds(ns: number): string {
  return formatDuration(ns / NS_PER_MS);
}

/** "1.8–1.85 µs", "990 ns–1.1 µs" across two units, or "±0.2%" if the bounds round to the same text. */
export function formatTimeInterval(estimate: Estimate): string | undefined {
  const { low, high } = estimate;
  if (low === undefined || high === undefined) return undefined;
  const [from, to] = [low, high].map(formatNanoseconds);
  if (from === to) return formatRelativeError(estimate);
  const [fromNumber, unit] = from.split(' ');
  return `${to.endsWith(` ${unit}`) ? fromNumber : from}–${to}`;
}

/** "2.03x (1.98–2.1)", or "2.03x (±0.1%)" if the bounds round to the same text. */
export function formatRatio(estimate: Estimate): string {
  const { value, low, high } = estimate;
  const formatFactor = (ratio: number): string => formatMagnitude(Number(ratio.toPrecision(3)));
  if (low === undefined || high === undefined) return `${formatFactor(value)}x`;
  const [from, to] = [low, high].map(formatFactor);
  return `${formatFactor(value)}x (${from === to ? formatRelativeError(estimate) : `${from}–${to}`})`;
}

/** The larger distance from `value` to a bound, rounded up to a multiple of 0.1%. */
function formatRelativeError({ value, low = value, high = value }: Estimate): string {
  const relativeError = Math.max(value - low, high - value) / value || 0;
  return `±${Math.max(1, Math.ceil(relativeError * 1000)) / 10}%`;
}

/** Rounds for machine-readable output: six significant digits exceed the precision of any timing. */
export function roundForExport(value: number): number {
  return value >= 1e6 ? Math.round(value) : Number(value.toPrecision(6));
}
