/** Numbered pieces of work, such as lines or puzzles: `from` is included and `to` is not. */
export interface Range {
  from: number;
  to: number;
}

export function* splitRange({ from, to }: Range, length: number): Generator<Range> {
  for (let start = from; start < to; start += length) yield { from: start, to: Math.min(to, start + length) };
}
