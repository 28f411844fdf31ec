import * as Plot from '@observablehq/plot';
import { formatMagnitude, formatNanoseconds } from '../format.ts';
import { AXIS_HEIGHT } from './canvas.ts';

export interface Scale extends Plot.ScaleOptions {
  tickFormat(value: number): string;
}

const NS_PER_SECOND = 1e9;

export function getExtent(values: readonly number[]): [min: number, max: number] {
  return [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
}

/** Returns a logarithmic scale whose domain ends on round numbers. `values` must be greater than 0. */
export function createLogScale(values: readonly number[], maxTicks: number, format = formatMagnitude): Scale {
  const [min, max] = getExtent(values);
  const [low, high] = [min / 1.05, max * 1.05];
  const decades = Math.log10(high / low);
  const steps =
    decades < maxTicks / 14 ? [1, 1.2, 1.5, 2, 3, 4, 5, 6, 8] : decades < (maxTicks - 2) / 3 ? [1, 2, 5] : [1];
  const first = Math.floor(Math.log10(low));
  const powers = Array.from({ length: Math.ceil(decades) + 2 }, (_, index) => 10 ** (first + index));
  const candidateTicks = powers.flatMap((power) => steps.map((step) => step * power));
  const coveringTicks = candidateTicks.slice(
    Math.max(0, candidateTicks.findIndex((tick) => tick > low) - 1),
    candidateTicks.findIndex((tick) => tick >= high) + 1,
  );
  const ticks = sampleEvenly(coveringTicks, maxTicks);
  return { type: 'log', domain: getExtent(coveringTicks), ticks, tickFormat: format, grid: true };
}

/** `values` are in nanoseconds. Long durations are labeled in seconds, so that ticks stay round numbers. */
export function createTimeScale(values: readonly number[], maxTicks: number): Scale {
  return createLogScale(values, maxTicks, (ns) =>
    ns < NS_PER_SECOND ? formatNanoseconds(ns) : `${formatMagnitude(ns / NS_PER_SECOND)} s`,
  );
}

/** Returns at most `count` evenly spaced items, starting with the first. */
export function sampleEvenly<Item>(items: readonly Item[], count: number): Item[] {
  const stride = Math.ceil(items.length / count);
  return items.filter((_, index) => index % stride === 0);
}

/** Labels every tick; Plot's default axis omits some labels on a logarithmic scale. */
export function createBottomAxis({ ticks, tickFormat, label }: Scale): Plot.Markish {
  const labelOptions = { labelAnchor: 'center', labelArrow: 'none', labelOffset: AXIS_HEIGHT - 6 } as const;
  return [
    Plot.frame({ anchor: 'bottom', strokeOpacity: 0.5 }),
    Plot.axisX({ ticks, text: tickFormat, label, ...labelOptions }),
  ];
}

export function createLeftAxis({ ticks, tickFormat }: Scale): Plot.Markish {
  return Plot.axisY({ ticks, text: tickFormat, label: null, tickSize: 0 });
}

/** Returns a linear scale with integer ticks only. */
export function createIntegerScale(min: number, max: number, maxTicks: number): Scale {
  return { type: 'linear', domain: [min, max], ticks: Math.min(maxTicks, max - min), tickFormat: formatMagnitude };
}
