/** The optional columns of `analyze`, in their default order. Separate from their definitions, for `--help`. */
export const ANALYSIS_COLUMN_NAMES = [
  'clues',
  'minimal',
  'symmetry',
  'difficulty',
  'rating',
  'technique',
  'canonical',
] as const;

/** An optional column of `analyzeFiles`. */
export type AnalysisColumn = (typeof ANALYSIS_COLUMN_NAMES)[number];
