import type { ReadOptions } from '../../../types.ts';
import { detectBlockLayout } from './detect-blocks.ts';
import { detectTableLayout } from './detect-table.ts';
import type { DetectedLayout, InputSample } from './input-sample.ts';

/** Chooses between a table and drawn grids. Returns undefined if `sample` contains no puzzles. */
export function detectLayout(sample: InputSample, options: ReadOptions): DetectedLayout | undefined {
  const table = detectTableLayout(sample, options);
  if (table && table.size > 4 && table.coveredLineCount * 2 >= sample.contentLines.length) return table.resolveLayout();
  const blocks = detectBlockLayout(sample, options);
  if (!table || !blocks) return (table ?? blocks)?.resolveLayout();
  const hasSixteenCellLines = table.size === 4 && blocks.size >= 16;
  return (
    (hasSixteenCellLines ? blocks.resemblesGridRows : blocks.coveredLineCount > table.coveredLineCount) ? blocks : table
  ).resolveLayout();
}
