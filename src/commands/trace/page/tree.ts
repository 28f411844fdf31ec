/** All that the tree needs of a step, whatever the problem. */
export interface SearchStep {
  event: 'place' | 'reject' | 'undo' | 'solution';
}

/** Step numbers are 1-based; step 0 is the initial board. */
export interface TreeNode {
  /** It is a rejection. Any other node but the root is a placement. */
  isRejected: boolean;
  parent?: TreeNode;
  children: TreeNode[];
  depth: number;
  /** In node widths, from the leftmost node. */
  x: number;
  /** The step of its placement or rejection; 0 for the root. */
  createdStep: number;
  undoneStep: number;
  solvedStep: number;
}

export interface Tree {
  /** The nodes of each depth, from left to right. */
  levels: TreeNode[][];
  /** The node that each step refers to. */
  nodeByStep: TreeNode[];
  width: number;
}

/** If its children span more than this, a node is aligned with its first non-leaf child instead of centered. */
const MAX_CENTERED_SPAN = 24;
const SUBTREE_GAP = 0.4;

export function buildTree(events: readonly SearchStep[]): Tree {
  const defaults = { x: 0, undoneStep: Infinity, solvedStep: Infinity } satisfies Partial<TreeNode>;
  const root: TreeNode = { ...defaults, children: [], depth: 0, createdStep: 0, isRejected: false };
  const levels = [[root]];
  const nodeAt = [root];
  let currentNode = root;
  for (const event of events) {
    const step = nodeAt.length;
    if (event.event === 'solution') {
      currentNode.solvedStep = Math.min(currentNode.solvedStep, step);
      nodeAt.push(currentNode);
    } else if (event.event === 'undo') {
      currentNode.undoneStep = step;
      nodeAt.push(currentNode);
      currentNode = currentNode.parent ?? root;
    } else {
      const node: TreeNode = {
        ...defaults,
        children: [],
        depth: currentNode.depth + 1,
        createdStep: step,
        isRejected: event.event === 'reject',
        parent: currentNode,
      };
      currentNode.children.push(node);
      levels[node.depth] ??= [];
      levels[node.depth].push(node);
      nodeAt.push(node);
      if (event.event === 'place') currentNode = node;
    }
  }
  layOutSubtree(root, 0, Array(levels.length).fill(-Infinity));
  const left = Math.min(...levels.map((level) => level[0].x));
  for (const level of levels) for (const node of level) node.x -= left;
  return { levels, nodeByStep: nodeAt, width: Math.max(...levels.map((level) => level[level.length - 1].x)) };
}

/** Positions `node` at `preferredX`, or further right if its subtree requires. `nextFreeX` is indexed by depth. */
function layOutSubtree(node: TreeNode, preferredX: number, nextFreeX: number[]): void {
  const { children, depth } = node;
  node.x = Math.max(preferredX, nextFreeX[depth]);
  if (children.length > 0) {
    for (const child of children) layOutSubtree(child, node.x - (children.length - 1) / 2, nextFreeX);
    nextFreeX[depth + 1] += SUBTREE_GAP;
    // Move the leading leaves next to the first non-leaf child, whose position is only now known.
    const branch = children.findIndex((child) => child.children.length > 0);
    for (let index = branch - 1; index >= 0; index--) children[index].x = children[index + 1].x - 1;
    const [first, last] = [children[0].x, children[children.length - 1].x];
    node.x = Math.max(
      node.x,
      last - first > MAX_CENTERED_SPAN && branch >= 0 ? children[branch].x : (first + last) / 2,
    );
  }
  nextFreeX[depth] = node.x + 1;
}

/** Returns the nodes from the root to `node`, inclusive. */
export function getPathFromRoot(node: TreeNode): TreeNode[] {
  return node.parent ? [...getPathFromRoot(node.parent), node] : [node];
}

export type NodeState = 'pending' | 'active' | 'undone' | 'pruned' | 'solved';

export function getNodeState(node: TreeNode, step: number): NodeState {
  if (step < node.createdStep) return 'pending';
  if (node.isRejected) return 'pruned';
  if (step >= node.solvedStep) return 'solved';
  return step < node.undoneStep ? 'active' : 'undone';
}
