import type { InstanceSet } from '../definition.ts';

/** The empty n x n board. */
export interface QueensInstance extends InstanceSet {
  n: number;
}
