import { renderTable } from 'console-table-printer';
import type { SummarizedRun } from '../../results/runs.ts';
import { escapeControlCharacters } from '../../util/escape.ts';
import type { Block, TableBlock } from '../blocks.ts';
import { describeRuns } from '../run-blocks.ts';

const LINE_WIDTH = 80;
const NO_BORDER = { left: '', mid: '', right: '', other: '' };
const STYLE = {
  headerTop: NO_BORDER,
  headerBottom: { ...NO_BORDER, other: '─' },
  tableBottom: NO_BORDER,
  vertical: '',
};

export function renderReport(runs: readonly SummarizedRun[]): string {
  return renderBlocks(describeRuns(runs));
}

export function renderBlocks(blocks: readonly Block[]): string {
  const texts = blocks.map(
    (block, index) => `${needsBlankLine(block, blocks[index - 1]) ? '\n' : ''}${renderBlock(block)}`,
  );
  return `${texts.join('\n')}\n`;
}

function needsBlankLine(block: Block, previous: Block | undefined): boolean {
  if (!previous) return false;
  if (block.kind === 'table') return previous.kind !== 'heading' && previous.kind !== 'text';
  if (block.kind === 'text' && previous.kind === 'note') return true;
  return block.kind === 'title' || block.kind === 'heading' || previous.kind === 'table';
}

function renderBlock(block: Block): string {
  if (block.kind === 'table') return renderTableBlock(block);
  if (block.kind === 'note') return wrapText(block.text, ' ', '   ');
  return block.kind === 'warning' ? wrapText(block.text, ' ! ', '   ') : wrapText(block.text, '', '');
}

/** Breaks only at spaces, so that a grid or path stays on one line. */
function wrapText(text: string, firstIndent: string, indent: string): string {
  const [first, ...words] = escapeControlCharacters(text).split(' ');
  const lines = [firstIndent + first];
  for (const word of words) {
    if (lines[lines.length - 1].length + 1 + word.length > LINE_WIDTH) lines.push(indent + word);
    else lines[lines.length - 1] += ` ${word}`;
  }
  return lines.join('\n');
}

function renderTableBlock({ columns, rows }: TableBlock): string {
  const text = renderTable(
    rows.map((cells) => Object.fromEntries(cells.map((cell, index) => [index, escapeControlCharacters(cell)]))),
    {
      columns: columns.map(({ title, align }, index) => ({ name: `${index}`, title, alignment: align })),
      style: STYLE,
      shouldDisableColors: true,
    },
  );
  return text
    .split('\n')
    .flatMap((line) => line.trimEnd() || [])
    .join('\n');
}
