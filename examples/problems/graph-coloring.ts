// Graph coloring. An instance is a DIMACS .col file, and a solution is each vertex's color, from 1.
import type { ChoiceSearch, ProblemDefinition } from 'backtrack-bench';

interface Graph {
  neighbors: number[][];
  colorCount: number;
}

function parseGraph(text: string): number[][] {
  let neighbors: Set<number>[] | undefined;
  let [declaredEdgeCount, edgeCount, headerLine] = [0, 0, 1];
  for (const [index, line] of text.split('\n').entries()) {
    const createError = (message: string) => Object.assign(new Error(message), { line: index + 1 });
    const header = /^\s*p\s+\w+\s+(\d{1,7})\s+(\d+)\s*$/.exec(line);
    const edge = /^\s*e\s+(\d+)\s+(\d+)\s*$/.exec(line);
    if (header && !neighbors) {
      neighbors = Array.from({ length: Number(header[1]) }, () => new Set());
      [declaredEdgeCount, headerLine] = [Number(header[2]), index + 1];
    } else if (edge && neighbors) {
      const [from, to] = [Number(edge[1]) - 1, Number(edge[2]) - 1];
      if (!neighbors[from] || !neighbors[to]) throw createError(`vertices must be from 1 to ${neighbors.length}`);
      if (from === to) throw createError(`vertex ${from + 1} has an edge to itself`);
      neighbors[from].add(to);
      neighbors[to].add(from);
      edgeCount++;
    } else if (!/^\s*(c|$)/.test(line)) {
      throw createError(`expected "${neighbors ? 'e VERTEX VERTEX' : 'p edge VERTICES EDGES'}"`);
    }
  }
  if (!neighbors) throw new Error('expected "p edge VERTICES EDGES"');
  // A header may count each edge in both directions. Any other shortfall is a truncated file.
  if (edgeCount < declaredEdgeCount && 2 * edgeCount !== declaredEdgeCount) {
    const message = `the header declares ${declaredEdgeCount} edges, but the file has ${edgeCount}`;
    throw Object.assign(new Error(message), { line: headerLine });
  }
  return neighbors.map((vertices) => [...vertices]);
}

/** A choice is a color for the vertex that `selectVertex` returns. An uncolored vertex has the color 0. */
function createSearch(
  { neighbors, colorCount }: Graph,
  selectVertex: (colors: number[], depth: number) => number,
): ChoiceSearch<number[], number> {
  const colors = neighbors.map(() => 0);
  const palette = Array.from({ length: colorCount }, (_, index) => index + 1);
  const vertexByDepth: number[] = [];
  let depth = 0;
  return {
    choices() {
      vertexByDepth[depth] = selectVertex(colors, depth);
      return palette;
    },
    isValid: (color) => neighbors[vertexByDepth[depth]].every((neighbor) => colors[neighbor] !== color),
    apply(color) {
      colors[vertexByDepth[depth++]] = color;
    },
    undo() {
      colors[vertexByDepth[--depth]] = 0;
    },
    isSolution: () => depth === colors.length,
    getSolution: () => [...colors],
    describeChoice: (color) => ({ variable: `vertex ${vertexByDepth[depth] + 1}`, value: color }),
  };
}

/** The uncolored vertex whose neighbors have the most distinct colors. A tie goes to the most uncolored neighbors. */
function selectSaturatedVertex({ neighbors }: Graph, colors: number[]): number {
  let [bestVertex, bestScore] = [0, -1];
  for (let vertex = 0; vertex < colors.length; vertex++) {
    if (colors[vertex] !== 0) continue;
    const usedColors = neighbors[vertex].map((neighbor) => colors[neighbor]).filter(Boolean);
    const score = new Set(usedColors).size * colors.length + neighbors[vertex].length - usedColors.length;
    if (score > bestScore) [bestVertex, bestScore] = [vertex, score];
  }
  return bestVertex;
}

export default {
  parameters: { colors: 3 },
  instanceUnit: 'file',
  parseInstance(text, { colors }) {
    if (!Number.isInteger(colors) || colors < 1)
      throw new Error(`colors must be a positive integer; received ${colors}`);
    return { neighbors: parseGraph(text), colorCount: colors };
  },
  verifySolution({ neighbors, colorCount }, colors) {
    if (colors.length !== neighbors.length) return `expected ${neighbors.length} colors; received ${colors.length}`;
    for (const [vertex, color] of colors.entries()) {
      if (!Number.isInteger(color) || color < 1 || color > colorCount)
        return `vertex ${vertex + 1} has the color ${color}`;
      const other = neighbors[vertex].find((neighbor) => colors[neighbor] === color);
      if (other !== undefined) return `adjacent vertices ${vertex + 1} and ${other + 1} have the color ${color}`;
    }
    return true;
  },
  formatSolution: (colors) => colors.join(' '),
  strategies: {
    dsatur: {
      summary: 'Colors the vertex with the most distinct neighboring colors next',
      explore: (graph) => createSearch(graph, (colors) => selectSaturatedVertex(graph, colors)),
    },
    static: {
      summary: 'Colors the vertices in the order of their numbers',
      explore: (graph) => createSearch(graph, (_colors, depth) => depth),
    },
  },
} satisfies ProblemDefinition<Graph, number[]>;
