export const BENCHMARK_FORMATS = [
  'table',
  'markdown',
  'csv',
  'json',
  'html',
  'github-action',
  'bencher',
  'bencher-v1',
] as const;
export const CHECK_FORMATS = ['table', 'markdown', 'json', 'csv'] as const;
