import type { ResultsLine } from '../results/format.ts';
import { formatCount } from '../util/format.ts';
import { type Block, createHeading, createParagraph } from './blocks.ts';
import { formatCsv } from './formats/csv.ts';
import { formatJsonDocument } from './formats/json.ts';
import { renderBlocks as renderMarkdown } from './formats/markdown.ts';
import { renderBlocks as renderPlainText } from './formats/table.ts';
import { createVerdictBlocks, type GateCase } from './verdicts.ts';

export interface GateReport {
  passed: boolean;
  /** In execution order. */
  cases: GateCase[];
}

export type GateFormat = 'table' | 'markdown' | 'json' | 'csv';

const GATE_FORMAT = 1;
const CSV_COLUMNS = [
  'workload',
  'strategy',
  'verdict',
  'layer',
  'ratio',
  'low',
  'high',
  'rounds',
  'detail',
  'advice',
] as const;
const VERDICT_LABELS: Record<GateCase['verdict'], string> = {
  wrong: 'wrong',
  regressed: 'regressed',
  error: 'not compared',
  inconclusive: 'inconclusive',
  improved: 'improved',
  pass: 'passed',
};

/** `passed` is false if there are no cases. */
export function createGateReport(lines: readonly ResultsLine[], strict = false): GateReport {
  const outcomes = lines.filter((line) => line.type === 'outcome');
  const getRunIndex = ({ workload, strategy }: GateCase): number =>
    outcomes.findIndex((outcome) => outcome.workload === workload && outcome.strategy === strategy);
  const cases = lines.filter((line) => line.type === 'verdict').map(({ type: _, ...gateCase }) => gateCase);
  const accepted = ['pass', 'improved', ...(strict ? [] : ['inconclusive'])];
  return {
    passed: cases.length > 0 && cases.every(({ verdict }) => accepted.includes(verdict)),
    cases: cases.sort((a, b) => getRunIndex(a) - getRunIndex(b)),
  };
}

export function renderGate({ passed, cases }: GateReport, format: GateFormat): string {
  if (format === 'json') return formatJsonDocument({ format: GATE_FORMAT, passed, cases });
  if (format === 'csv') return formatCsv([[...CSV_COLUMNS], ...cases.map((row) => CSV_COLUMNS.map((key) => row[key]))]);
  const blocks = describeGate({ passed, cases });
  return format === 'table' ? renderPlainText(blocks) : renderMarkdown([createHeading('backtrack check'), ...blocks]);
}

function describeGate({ passed, cases }: GateReport): Block[] {
  const verdictCounts = Object.entries(VERDICT_LABELS).flatMap(([verdict, label]) => {
    const { length } = cases.filter((row) => row.verdict === verdict);
    return length > 0 ? `${length} ${label}` : [];
  });
  return [
    ...createVerdictBlocks(cases),
    createParagraph(
      `${passed ? 'PASSED' : 'FAILED'}: ${formatCount(cases.length, 'case')}, ${verdictCounts.join(', ')}.`,
    ),
  ];
}
