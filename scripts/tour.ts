// `npm start`: solves a dataset, counts queens, compares the strategies and writes a report of it all.
import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { styleText } from 'node:util';

const OUTPUT_DIRECTORY = `results/tour-${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}`;

const STEPS = [
  `solve datasets/hard.csv -o ${OUTPUT_DIRECTORY}/solved.csv --results ${OUTPUT_DIRECTORY}`,
  `queens 4..16 --format table --results ${OUTPUT_DIRECTORY}`,
  `bench datasets/hard.csv --queens 8..10 --budget 45s --format table --results ${OUTPUT_DIRECTORY}`,
  `report ${OUTPUT_DIRECTORY} -o ${OUTPUT_DIRECTORY}/report.html`,
];

mkdirSync(OUTPUT_DIRECTORY, { recursive: true });
for (const step of STEPS) {
  console.log(styleText('bold', `\n$ backtrack ${step}`));
  const { status } = spawnSync(process.execPath, ['dist/cli/main.js', ...step.split(' ')], { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}
console.log(`\nOpen ${OUTPUT_DIRECTORY}/report.html in a browser. For every command, run: npx backtrack --help`);
