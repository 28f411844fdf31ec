export function getElementById<ElementType extends Element = HTMLElement>(id: string): ElementType {
  return document.querySelector(`#${id}`) as ElementType;
}

export function createSvgElement(
  name: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

export function clampNumber(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

/** Returns the number of leading `items` that satisfy `predicate`, by binary search. `items` must be partitioned. */
export function findPartitionPoint<Item>(items: readonly Item[], predicate: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (predicate(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
