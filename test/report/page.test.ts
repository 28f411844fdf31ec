import { join } from 'node:path';
import { expect, test } from 'vitest';
import { renderFiles } from '../../src/report/formats/svg.ts';
import { renderRuns } from '../../src/report/render.ts';
import { summarizeRun } from '../../src/results/runs.ts';
import { useBrowser } from '../support/browser.ts';
import { createTemporaryDirectory } from '../support/command.ts';
import {
  createBenchLines,
  createHeaderLine,
  createOutcomeLine,
  createSampleLines,
  createWorkloadLine,
  END_LINE,
  MACHINE,
} from './synthetic.ts';

const openPage = useBrowser();
const NAME = '<img src=x>|a.csv';
const createDailyRun = (day, fields = {}) => ({
  name: `day ${day}`,
  lines: createBenchLines({ name: NAME, timeFactor: day, started: `2026-07-0${day}T09:00:00Z`, ...fields }),
});

async function openReport(context, runs, format, options) {
  const name = `report.${format}`;
  return openPage(context, join(createTemporaryDirectory({ [name]: await renderRuns(runs, format) }), name), options);
}

test('the page has every plot, works offline and escapes names', async (context) => {
  const { page, errors, requests } = await openReport(context, [createDailyRun(1), createDailyRun(2)], 'html');
  expect(await page.locator('figure > svg > title').allTextContents()).toEqual([
    `Time for one puzzle: ${NAME}: solve and prove unique, 1 worker`,
    `Cactus: time limit against puzzles solved: ${NAME}: solve and prove unique, timed individually`,
    `Scatter: time of each puzzle: ${NAME}: solve and prove unique, timed individually`,
    'Time for one board: queens 10: count the solutions, 1 worker',
    'Queens: time against N: count the solutions, 1 worker',
    `Speed-up over 1 worker: ${NAME}: solve and prove unique`,
    `History: time relative to the first run: ${NAME}: solve and prove unique, 1 worker`,
    `History: time relative to the first run: ${NAME}: solve and prove unique, 2 workers`,
    'History: time relative to the first run: queens 10: count the solutions, 1 worker',
  ]);
  expect(await page.locator('h3').first().textContent()).toContain(NAME);
  expect(await page.locator('summary').allTextContents()).toEqual(['day 1']);
  expect(await page.locator('img, script').count()).toBe(0);
  expect({ errors, requests }).toEqual({ errors: [], requests: [] });
});

test('strategies are plotted on a logarithmic scale, with distinct markers', async (context) => {
  const { page } = await openReport(context, [createDailyRun(1)], 'html');
  const markers = await page
    .locator('figure:first-child [aria-label=dot] > *')
    .evaluateAll((dots) => dots.map((dot) => [dot.getBoundingClientRect().toJSON(), dot.getAttribute('d')]));
  const [simd, , mrv, outside] = markers.map(([box]) => box.x + box.width / 2);
  expect((outside - simd) / (mrv - simd)).toBeCloseTo(Math.log(150) / Math.log(20), 2);
  expect(new Set(markers.map(([, shape]) => shape)).size).toBe(5);
});

test('the page fits a narrow viewport, and uses the dark color scheme', async (context) => {
  const options = { viewport: { width: 360, height: 700 }, colorScheme: 'dark' };
  const { page } = await openReport(context, [createDailyRun(1, { name: 'long-name-'.repeat(20) })], 'html', options);
  const actual = await page.evaluate(() => ({
    width: document.documentElement.scrollWidth,
    foreground: getComputedStyle(document.querySelector('svg text')).color,
    background: getComputedStyle(document.documentElement).backgroundColor,
  }));
  expect(actual).toEqual({ width: 360, foreground: 'rgb(228, 231, 235)', background: 'rgb(20, 23, 26)' });
});

test('an SVG file is well formed, for names with special characters', async (context) => {
  const name = `${NAME} & "b" \u00a0`;
  const { page, errors, requests } = await openReport(context, [createDailyRun(1, { name })], 'svg');
  expect(await page.locator('parsererror, img').count()).toBe(0);
  expect(await page.locator('svg svg').count()).toBe(6);
  expect(await page.locator('svg svg > title').first().textContent()).toContain(name);
  expect({ errors, requests }).toEqual({ errors: [], requests: [] });
});

test('history excludes times from another machine, and plots nodes only if they change', () => {
  const otherMachineRun = createDailyRun(2, { machine: { ...MACHINE, cores: 64 } });
  otherMachineRun.lines = otherMachineRun.lines.map((line) =>
    line.nodes && line.solved === 1 ? { ...line, nodes: 9 } : line,
  );
  const files = renderFiles([createDailyRun(1), otherMachineRun, createDailyRun(3)].map(summarizeRun));
  const history = Object.fromEntries(files.map(({ name, svg }) => [name, /(\d) runs, in order/.exec(svg)?.[1]]));
  expect(history).toMatchObject({ 'history-time-queens-10-j1.svg': '2', 'history-nodes-queens-10-j1.svg': '3' });
  expect(files.filter(({ name }) => name.startsWith('history-nodes'))).toHaveLength(1);
});

/** A sweep whose time is lowest at cutoff 10, and whose nodes are lowest at cutoff 1. */
function createSweepRun(variantCount, baseName = 'mine') {
  const variants = Array.from({ length: variantCount }, (_, index) => {
    const cutoff = index + 1;
    const strategy = `${baseName}[cutoff=${cutoff}]`;
    const ns = 1000 * (1 + Math.abs(cutoff - 10.25));
    const instanceMs = [ns / 1e6, cutoff === 11 ? 9 : 1, cutoff === 11 ? null : 1];
    return [
      createOutcomeLine('a', strategy, { baseName, parameters: { cutoff }, nodes: 1000 * cutoff, instanceMs }),
      ...createSampleLines('a', strategy, ns, { anchor: `${baseName}[cutoff=1]` }),
    ];
  });
  const workload = createWorkloadLine('a', { lines: [7, 8, 9] });
  return {
    name: 'results/20260701T093000Z-bench-0123abcd.jsonl',
    lines: [createHeaderLine(), workload, ...variants.flat(), END_LINE],
  };
}

test('a sweep of fifty variants has parameter plots, a short legend, and no overlapping labels', async (context) => {
  const { page } = await openReport(context, [createSweepRun(50)], 'html');
  const getFigureText = (title) => page.locator('figure', { hasText: title }).textContent();
  expect(await getFigureText('Time of mine against cutoff')).toContain('cutoff (lowest at 10)');
  expect(await getFigureText('Nodes of mine against cutoff')).toContain('cutoff (lowest at 1)');
  expect(await getFigureText('Cactus')).toContain('45 others');
  expect(await getFigureText('Scatter')).toContain('mine[cutoff=10] is faster than mine[cutoff=11]');
  const differenceRows = await page.locator('table').last().locator('tbody tr').allInnerTexts();
  expect(differenceRows.map((text) => text.split('\t').slice(0, 2))).toEqual([
    ['9', ''],
    ['8', '9x'],
    ['7', '1.4x'],
  ]);
  const overlappingLabels = await page.locator('figure > svg').evaluateAll((plots) =>
    plots.flatMap((plot) => {
      const labels = [...plot.querySelectorAll('text')].map((text) => [text.textContent, text.getBoundingClientRect()]);
      const overlaps = (a, b) => a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
      return labels.filter(([, a]) => labels.some(([, b]) => a !== b && overlaps(a, b))).map(([text]) => text);
    }),
  );
  expect(overlappingLabels).toEqual([]);
});

test('the strategies plot shows a long variant name in full', () => {
  const files = renderFiles([summarizeRun(createSweepRun(12, 'a-solver-with-a-long-name'))]);
  expect(files.find(({ name }) => name === 'strategies-a.svg').svg).toContain('>a-solver-with-a-long-name[cutoff=12]<');
});

test.for([
  'mine',
  'a_solver_with_a_long_name_without_hyphens',
])('at 390x664 the winner and the first ratios are visible without scrolling: %s', async (baseName, context) => {
  const options = { viewport: { width: 390, height: 664 } };
  const { page } = await openReport(context, [createSweepRun(12, baseName)], 'html', options);
  const winner = page.getByText(`Fastest: ${baseName}[cutoff=10], 1.4x as fast as`);
  for (const locator of [winner, page.getByRole('cell', { name: '1.4x (' })]) {
    const { x, y, width, height } = await locator.boundingBox();
    expect(x + width).toBeLessThanOrEqual(390 - 16);
    expect(y + height).toBeLessThanOrEqual(664);
  }
});
