import { type Box, type Geometry, getGeometry } from './geometry.ts';

/** Memoizes `createValue` by box shape, so that tables and working memory are reused across puzzles. */
export function memoizeByGeometry<Value>(createValue: (geometry: Geometry) => Value): (grid: { box: Box }) => Value {
  const cache = new Map<Geometry, Value>();
  return ({ box }) => {
    const geometry = getGeometry(box);
    if (!cache.has(geometry)) cache.set(geometry, createValue(geometry));
    return cache.get(geometry) as Value;
  };
}
