import type { SummarizedRun } from '../../results/runs.ts';
import { escapeControlCharacters } from '../../util/escape.ts';
import type { Block, TableBlock } from '../blocks.ts';
import { describeRuns } from '../run-blocks.ts';

const MARKUP = /[\\`*_[\]|~#$]|^[-+]|(?<=^\d+)[.)](?= |$)/g;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

const PREFIXES = { title: '## ', heading: '### ', text: '', note: '- ', warning: '> **Warning:** ' };

export function renderReport(runs: readonly SummarizedRun[]): string {
  return renderBlocks(describeRuns(runs));
}

export function renderBlocks(blocks: readonly Block[]): string {
  const texts = blocks.map((block, index) => {
    const text = block.kind === 'table' ? renderTable(block) : PREFIXES[block.kind] + escapeMarkdown(block.text);
    return block.kind === 'note' && blocks[index + 1]?.kind === 'note' ? text : `${text}\n`;
  });
  return `${texts.join('\n').trimEnd()}\n`;
}

function escapeMarkdown(text: string): string {
  return escapeControlCharacters(text)
    .trim()
    .replace(MARKUP, '\\$&')
    .replace(/[&<>]/g, (special) => ENTITIES[special]);
}

function renderTable({ columns, rows }: TableBlock): string {
  const renderRow = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return [
    renderRow(columns.map(({ title }) => title)),
    renderRow(columns.map(({ align }) => (align === 'left' ? ':--' : '--:'))),
    ...rows.map((cells) => renderRow(cells.map(escapeMarkdown))),
  ].join('\n');
}
