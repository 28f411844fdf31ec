import type { TreeNode } from './tree.ts';

/** Everything on the page that depends on the problem. The player and the tree use only this. Steps are 1-based. */
export interface ProblemView {
  describeStep(step: number): string;
  /** The variable that `node` assigns. `node` is not the root. */
  formatVariable(node: TreeNode): string;
  /** The value that `node` assigns. `node` is not the root. */
  formatValue(node: TreeNode): string;
  /** Renders the state after `step`, which refers to `node`. Step 0 is the initial state. */
  showStep(node: TreeNode, step: number): void;
}
