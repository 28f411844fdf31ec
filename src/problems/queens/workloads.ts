import { validateBoardSize } from '../../queens/sizes.ts';
import type { LoadedWorkload } from '../definition.ts';
import type { QueensInstance } from './instance.ts';

export function createWorkload(n: number): LoadedWorkload<QueensInstance> {
  const work = { problem: 'queens', question: 'count', n: validateBoardSize(n) } as const;
  return { name: `queens ${n}`, work, lines: [], population: 1 };
}
