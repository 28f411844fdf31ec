import { clampNumber, createSvgElement, findPartitionPoint, getElementById } from './elements.ts';
import type { ProblemView } from './problem-view.ts';
import { getNodeState, getPathFromRoot, type NodeState, type Tree, type TreeNode } from './tree.ts';

// In SVG user units, which equal pixels at zoom 1.
const NODE_PITCH = 30;
const RADIUS = 12;
const GUTTER = 62;
const MARGIN = 36;
const [MIN_LEVEL_PITCH, MAX_LEVEL_PITCH] = [58, 128];
const [MIN_ZOOM, MIN_FITTED_ZOOM, MAX_ZOOM] = [0.35, 0.72, 1.4];

type Point = [x: number, y: number];

const LEGEND: [NodeState, string][] = [
  ['active', 'current path'],
  ['undone', 'undone'],
  ['pruned', 'pruned'],
  ['solved', 'solution'],
  ['pending', 'pending'],
];

/** Each state has a distinct shape, so that states are distinguishable without color. */
function createNodeShape(state: NodeState, label: string, x = 0, y = 0): SVGElement {
  const shape = createSvgElement('g', { class: `node ${state}`, transform: `translate(${x} ${y})` });
  if (state === 'solved') shape.append(createSvgElement('path', { d: 'M0-15 15 0 0 15-15 0z' }));
  else shape.append(createSvgElement('circle', { r: state === 'pending' ? 4 : RADIUS }));
  if (state === 'pruned') shape.append(createSvgElement('path', { d: `M-4 ${label ? 10 : -4}l8 8m0-8l-8 8` }));
  if (state !== 'pending') shape.append(createSvgElement('text', {}, label));
  return shape;
}

function createLevelLabel(name: string, y: number): SVGElement {
  return createSvgElement('text', { class: 'level', x: GUTTER / 2, y }, name);
}

/** A virtualized tree: an empty element sets the scroll extent, and only visible nodes have DOM elements. */
export class TreeView {
  readonly #tree: Tree;
  readonly #problemView: ProblemView;
  readonly #scroller = getElementById('tree');
  readonly #view = getElementById<SVGElement>('view');
  #zoom = 1;
  #hasManualZoom = false;
  #levelPitch = MIN_LEVEL_PITCH;
  #leftEdge = 0;
  #step = 0;
  /** The size of the viewport at the last layout, in pixels. */
  #viewportSize?: Point;

  constructor(tree: Tree, problemView: ProblemView, onStepSelect: (step: number) => void) {
    this.#tree = tree;
    this.#problemView = problemView;
    for (const [state, label] of LEGEND) {
      const item = getElementById('legend').appendChild(document.createElement('li'));
      item.append(
        createSvgElement('svg', { viewBox: '-18 -18 36 36', 'aria-hidden': 'true' }, createNodeShape(state, '')),
        label,
      );
    }
    this.#scroller.addEventListener('scroll', () => this.#renderTree());
    this.#view.addEventListener('click', ({ target }) => {
      const step = (target as Element).closest('[data-step]')?.getAttribute('data-step');
      if (step) onStepSelect(Number(step));
    });
    // Defer the layout: it can add a scroll bar, and a resize inside a ResizeObserver callback is an error.
    new ResizeObserver(() => requestAnimationFrame(() => this.#updateLayout())).observe(this.#scroller);
  }

  showStep(step: number): void {
    this.#step = step;
    this.#scrollToNode(this.#tree.nodeByStep[step]);
    this.#renderTree();
  }

  scaleZoom(factor: number): void {
    this.#hasManualZoom = true;
    this.#updateLayout(clampNumber(this.#zoom * factor, MIN_ZOOM, MAX_ZOOM));
  }

  /** Keeps one point fixed on the screen: the current node if it is visible, otherwise the viewport's center. */
  #updateLayout(manualZoom = this.#zoom): void {
    const current = this.#tree.nodeByStep[this.#step];
    const [width, height] = this.#viewportSize ?? [Infinity, Infinity];
    const [nodeX, nodeY] = this.#getViewPosition(current).map((coordinate) => coordinate * this.#zoom);
    const isNodeVisible = nodeX >= 0 && nodeX <= width && nodeY >= 0 && nodeY <= height;
    const [anchorX, anchorY] = isNodeVisible ? [nodeX, nodeY] : [width / 2, height / 2];
    const anchor = {
      x: ((this.#scroller.scrollLeft + anchorX) / this.#zoom - this.#leftEdge) / NODE_PITCH,
      depth: ((this.#scroller.scrollTop + anchorY) / this.#zoom - MARGIN) / this.#levelPitch,
    };
    this.#resizeExtent(manualZoom);
    const [x, y] = this.#getExtentPosition(anchor);
    this.#scroller.scrollTo(x - anchorX, y - anchorY);
    if (isNodeVisible) this.#scrollToNode(current);
    this.#renderTree();
  }

  #resizeExtent(manualZoom: number): void {
    const { clientWidth, clientHeight } = this.#scroller;
    const depth = this.#tree.levels.length - 1;
    const width = GUTTER + 2 * MARGIN + this.#tree.width * NODE_PITCH;
    const fittedZoom = clientWidth / width;
    const defaultZoom = fittedZoom >= MIN_FITTED_ZOOM && depth < 8 ? Math.min(fittedZoom, MAX_ZOOM) : 1;
    const zoom = this.#hasManualZoom ? manualZoom : defaultZoom;
    this.#zoom = zoom;
    this.#viewportSize = [clientWidth, clientHeight];
    this.#levelPitch = clampNumber((clientHeight / zoom - 2 * MARGIN) / (depth || 1), MIN_LEVEL_PITCH, MAX_LEVEL_PITCH);
    this.#leftEdge = GUTTER + MARGIN + Math.max(0, clientWidth / zoom - width) / 2;
    const extent = { width: width * zoom, height: (2 * MARGIN + depth * this.#levelPitch) * zoom };
    Object.assign(getElementById('extent').style, {
      width: `${Math.max(clientWidth, Math.floor(extent.width))}px`,
      height: `${Math.max(clientHeight, Math.floor(extent.height))}px`,
    });
    Object.assign(this.#view.style, { width: `${clientWidth}px`, height: `${clientHeight}px` });
  }

  /** Returns a position in pixels, relative to the scroll extent. */
  #getExtentPosition({ x, depth }: Pick<TreeNode, 'x' | 'depth'>): Point {
    return [(this.#leftEdge + x * NODE_PITCH) * this.#zoom, (MARGIN + depth * this.#levelPitch) * this.#zoom];
  }

  /** Returns the node's position relative to the viewport, clamped because SVG loses precision on large values. */
  #getViewPosition({ x, depth }: TreeNode): Point {
    const { scrollLeft, scrollTop, clientWidth } = this.#scroller;
    const nodeX = this.#leftEdge + x * NODE_PITCH - scrollLeft / this.#zoom;
    const nodeY = MARGIN + depth * this.#levelPitch - scrollTop / this.#zoom;
    return [clampNumber(nodeX, -1e4, clientWidth + 1e4), nodeY];
  }

  /** Scrolls only if the node is near an edge, so that most steps do not move the view. */
  #scrollToNode(node: TreeNode): void {
    const scroller = this.#scroller;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = scroller;
    const zoom = this.#zoom;
    const [nodeX, nodeY] = this.#getExtentPosition(node);
    const [margin, gutter] = [(MARGIN - 1) * zoom, GUTTER * zoom];
    if (nodeX < scrollLeft + gutter + margin || nodeX > scrollLeft + clientWidth - margin) {
      scroller.scrollLeft = nodeX - (clientWidth + gutter) / 2;
    }
    if (nodeY < scrollTop + margin || nodeY > scrollTop + clientHeight - margin) {
      scroller.scrollTop = nodeY - clientHeight * 0.65;
    }
  }

  #renderTree(): void {
    const { clientWidth, clientHeight } = this.#scroller;
    const [width, height] = [clientWidth / this.#zoom, clientHeight / this.#zoom];
    const current = this.#tree.nodeByStep[this.#step];
    const path = getPathFromRoot(current);
    // Key order is paint order: active edges cover the others where they overlap.
    const edges: Record<NodeState, string> = { pending: '', pruned: '', undone: '', solved: '', active: '' };
    const shapes: SVGElement[] = [];
    const labels: SVGElement[] = [];
    for (const [depth, level] of this.#tree.levels.entries()) {
      const [, y] = this.#getViewPosition(level[0]);
      if (y < -MARGIN || y > height + this.#levelPitch) continue;
      // Include one more node on each side, because its edge may cross the viewport.
      const from = Math.max(0, findPartitionPoint(level, (node) => this.#getViewPosition(node)[0] < 0) - 1);
      const to = findPartitionPoint(level, (node) => this.#getViewPosition(node)[0] <= width) + 1;
      const inView = new Set(level.slice(from, to));
      if (path[depth]) inView.add(path[depth]);
      for (const node of inView) {
        edges[getNodeState(node, this.#step)] += this.#getEdgePath(node);
        shapes.push(this.#createNodeElement(node));
      }
      labels.push(...this.#createLabels([...inView], path[depth], width));
    }
    const [x, y] = this.#getViewPosition(current);
    const extraHeight = current.isRejected ? 9 : 0;
    this.#view.setAttribute('viewBox', `0 0 ${width} ${height}`);
    this.#view.replaceChildren(
      ...Object.entries(edges).map(([state, d]) => createSvgElement('path', { class: `edge ${state}`, d })),
      ...shapes,
      createSvgElement('rect', {
        class: 'highlight',
        x: x - 17,
        y: y - 17,
        width: 34,
        height: 34 + extraHeight,
        rx: 11,
      }),
      createSvgElement('rect', { class: 'gutter', width: GUTTER, height }),
      ...labels,
    );
  }

  /**
   * Labels one level. The margin names the variable if all visible nodes assign it, and shows `pathNode` if that is
   * outside the viewport. Otherwise, as often with `mrv`, it gives the depth, and each group of siblings has a label.
   */
  #createLabels(nodes: TreeNode[], pathNode: TreeNode | undefined, width: number): SVGElement[] {
    const [{ depth }] = nodes;
    const [, y] = this.#getViewPosition(nodes[0]);
    if (depth === 0) return [createLevelLabel('root', y)];
    const visibleNodes = nodes.filter((node) => {
      const [x] = this.#getViewPosition(node);
      return x > GUTTER - RADIUS && x < width + RADIUS;
    });
    const hiddenNodes = pathNode && !visibleNodes.includes(pathNode) ? [pathNode] : [];
    const labeledNodes = visibleNodes.length > 0 || pathNode ? [...visibleNodes, ...hiddenNodes] : nodes;
    const [name, otherName] = new Set(labeledNodes.map((node) => this.#problemView.formatVariable(node)));
    if (otherName) return [createLevelLabel(`depth ${depth}`, y), ...this.#createGroupLabels(visibleNodes)];
    const pathShapes = hiddenNodes.map((node) => this.#createNodeElement(node, [GUTTER / 2, y]));
    return [createLevelLabel(name, y - 21 * pathShapes.length), ...pathShapes];
  }

  #createGroupLabels(nodes: TreeNode[]): SVGElement[] {
    const getGroupKey = (node: TreeNode): string =>
      `${node.parent?.createdStep} ${this.#problemView.formatVariable(node)}`;
    return [...Map.groupBy(nodes, getGroupKey).values()].map((group) => {
      const [[firstX, y], [lastX]] = [group[0], group[group.length - 1]].map((node) => this.#getViewPosition(node));
      const position = { x: Math.max(GUTTER + MARGIN / 2, (firstX + lastX) / 2), y: y - this.#levelPitch / 2 };
      return createSvgElement('text', { class: 'variable', ...position }, this.#problemView.formatVariable(group[0]));
    });
  }

  #getEdgePath(node: TreeNode): string {
    if (!node.parent) return '';
    const [[fromX, fromY], [x, y]] = [this.#getViewPosition(node.parent), this.#getViewPosition(node)];
    const middleY = (fromY + y) / 2;
    const radius = Math.min(8, Math.abs(x - fromX) / 2);
    const turn = Math.sign(x - fromX) * radius;
    const corners = `V${middleY + radius}q0 ${-radius} ${-turn} ${-radius}H${fromX + turn}q${-turn} 0 ${-turn} ${-radius}`;
    return `M${x} ${y}${corners}V${fromY}`;
  }

  #createNodeElement(node: TreeNode, position = this.#getViewPosition(node)): SVGElement {
    const { parent, createdStep, solvedStep } = node;
    const label = parent ? this.#problemView.formatValue(node) : '';
    const shape = createNodeShape(getNodeState(node, this.#step), label, ...position);
    const step = solvedStep === Infinity ? createdStep : solvedStep;
    shape.dataset.step = String(step);
    if (step > 0) shape.append(createSvgElement('title', {}, `${step}. ${this.#problemView.describeStep(step)}`));
    return shape;
  }
}
