import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buildTree } from '../../../src/commands/trace/page/tree.ts';
import { traceSearch } from '../../../src/commands/trace/trace.ts';
import { useBrowser } from '../../support/browser.ts';
import { createTemporaryDirectory, ROOT } from '../../support/command.ts';
import { createUniquePuzzle, formatGrid } from '../../support/puzzles.ts';

const openPage = useBrowser();
const POLL_OPTIONS = { timeout: 30_000 };

async function openTrace(context, subject, traceOptions = {}, pageOptions = {}) {
  const output = join(createTemporaryDirectory(), 'trace.html');
  const { events } = await traceSearch(subject, { ...traceOptions, output, format: 'html' });
  const opened = await openPage(context, output, pageOptions);
  await opened.page.waitForSelector('#view[style] .node');
  return { ...opened, events };
}

/** Returns the squares that display a queen, excluding a queen that the current step removes. */
function getQueenSquares(page) {
  return page.$$eval('td:not([data-state=undo])', (cells) =>
    cells
      .filter((cell) => cell.textContent.includes('♛'))
      .map((cell) => `${cell.parentElement.rowIndex}${cell.cellIndex}`)
      .join(' '),
  );
}

async function isCurrentNodeInView(page) {
  const [view, highlight] = await Promise.all(
    ['#tree', '.highlight'].map((selector) =>
      page.$eval(selector, (element) => element.getBoundingClientRect().toJSON()),
    ),
  );
  return (
    highlight.left >= view.left &&
    highlight.right <= view.right &&
    highlight.top >= view.top &&
    highlight.bottom <= view.bottom
  );
}

test('the arrow keys step through 4 queens and update the board', async (context) => {
  const { page, errors, requests } = await openTrace(context, { queens: 4 });
  const boards = [];
  for (let step = 1; step <= 31; step++) {
    await page.keyboard.press('ArrowRight');
    const board = await getQueenSquares(page);
    if (board !== boards.at(-1)) boards.push(board);
  }
  expect(boards.join(', ')).toBe('11, 11 23, 11, 11 24, 11 24 32, 11 24, 11, , 12, 12 24, 12 24 31, 12 24 31 43');
  expect(await page.textContent('#caption')).toBe('Solution: 2 4 1 3. Search finished.');
  const countNodes = (state) => page.locator(`#view .node.${state}`).count();
  expect(await Promise.all(['pruned', 'undone', 'solved'].map(countNodes))).toEqual([18, 4, 1]);

  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  expect(await getQueenSquares(page)).toBe('12 24 31');
  expect(await page.textContent('#caption')).toBe('Reject (4,2): same column as the queen on (1,2)');
  await page.keyboard.press('Home');
  expect([await getQueenSquares(page), await countNodes('pruned')]).toEqual(['', 0]);
  expect({ errors, requests }).toEqual({ errors: [], requests: [] });
});

test('the player plays, pauses, seeks, and jumps to a node or a solution', async (context) => {
  const { page, errors } = await openTrace(context, { queens: 4 }, { all: true });
  await page.keyboard.press('Space');
  await expect.poll(async () => Number(await page.inputValue('#slider')), POLL_OPTIONS).toBeGreaterThan(1);
  await page.getByRole('button', { name: 'Pause' }).click();
  const pausedAt = await page.inputValue('#slider');
  await page.waitForTimeout(700);
  expect(await page.inputValue('#slider')).toBe(pausedAt);

  await page.fill('#slider', '12');
  expect(await getQueenSquares(page)).toBe('11 24 32');
  await page.click('#view [data-step="4"]');
  expect(await getQueenSquares(page)).toBe('11 23');
  await page.keyboard.press('ArrowRight');
  expect(await page.inputValue('#slider')).toBe('5');
  await page.click('#solution');
  await page.keyboard.press('s');
  expect(await getQueenSquares(page)).toBe('13 21 34 42');

  await page.selectOption('#speed', '3000');
  await page.click('#play');
  await expect.poll(() => page.textContent('#step'), POLL_OPTIONS).toBe('78 / 78');
  expect([await page.textContent('#play'), errors]).toEqual(['Play', []]);
});

test('a sudoku page fits a mobile viewport in dark mode, and tapping the last step shows the solution', async (context) => {
  const { puzzle, solution } = createUniquePuzzle(3);
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: 'dark' };
  const { page, errors, events } = await openTrace(context, { sudoku: formatGrid(puzzle) }, { strategy: 'mrv' }, phone);
  const readGrid = () => page.$$eval('td', (cells) => cells.map((cell) => cell.textContent || '.').join(''));
  expect(await readGrid()).toBe(formatGrid(puzzle));

  const rejection = events.findIndex(({ reason }) => reason === 'box');
  await page.fill('#slider', String(rejection + 1));
  const marked = await page.locator('td.unit:is([data-state=reject], [data-state=blocker])').allTextContents();
  expect(marked.map(Number)).toEqual([events[rejection].digit, events[rejection].digit]);
  expect(await page.locator('td.unit').count()).toBe(9);

  await page.tap('#last');
  expect(await readGrid()).toBe(formatGrid(solution));
  expect(await isCurrentNodeInView(page)).toBe(true);
  expect([await page.evaluate(() => document.documentElement.scrollWidth), errors]).toEqual([360, []]);
});

test('the counter row height is constant in a mobile viewport', async (context) => {
  const { page } = await openTrace(context, { queens: 12 }, { all: true }, { viewport: { width: 360, height: 740 } });
  const before = await page.locator('dl').boundingBox();
  await page.click('#last');
  expect((await page.locator('dl').boundingBox()).height).toBe(before.height);
});

test('a trace of 100,000 steps renders only the visible nodes', async (context) => {
  const { page, errors, events } = await openTrace(context, { queens: 12 }, { all: true });
  expect(await page.textContent('#outcome')).toMatch(/^Truncated at 100,000 steps/);
  for (const step of [events.findLastIndex(({ event }) => event === 'solution') + 1, 500, 100_000]) {
    await page.fill('#slider', String(step));
    const placed = [];
    for (const { event, row, column } of events.slice(0, step)) {
      if (event === 'place') placed.push(`${row}${column}`);
      if (event === 'undo') placed.pop();
    }
    expect(await getQueenSquares(page)).toBe(placed.join(' '));
    expect(await isCurrentNodeInView(page)).toBe(true);
    expect(await page.locator('*').count()).toBeLessThan(2000);
  }
  expect(errors).toEqual([]);
});

const setViewport = async (page, width, height) => {
  await page.setViewportSize({ width, height });
  await page.waitForFunction(
    () =>
      document.querySelector('#view').style.height === `${document.querySelector('#tree').clientHeight}px` &&
      document.querySelector('#view').style.width === `${document.querySelector('#tree').clientWidth}px`,
  );
};
const LAPTOP = { viewport: { width: 1366, height: 768 } };

test('the shortcuts work after a speed is selected', async (context) => {
  const { page, events } = await openTrace(context, { queens: 8 }, { all: true, maxSteps: 3000 }, LAPTOP);
  const solutionStep = events.findIndex(({ event }) => event === 'solution') + 1;
  for (const [key, step] of [
    ['s', solutionStep],
    ['ArrowRight', solutionStep + 1],
    ['End', 3000],
    ['Home', 0],
  ]) {
    await page.focus('#speed');
    await page.selectOption('#speed', '10');
    await page.keyboard.press(key);
    expect([await page.inputValue('#slider'), await page.inputValue('#speed')]).toEqual([String(step), '10']);
  }
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Space');
  expect([await page.textContent('#play'), await page.inputValue('#speed')]).toEqual(['Pause', '3']);
});

test('Space activates a button only if it has keyboard focus', async (context) => {
  const { page } = await openTrace(context, { queens: 8 }, {}, LAPTOP);
  await page.click('#first');
  for (const key of ['ArrowRight', 'ArrowRight', 'Space']) await page.keyboard.press(key);
  expect(await page.textContent('#play')).toBe('Pause');
  expect(Number(await page.inputValue('#slider'))).toBeGreaterThanOrEqual(2);

  await page.click('#back');
  for (const key of ['Shift+Tab', 'End', 'Space']) await page.keyboard.press(key);
  expect([await page.textContent('#play'), await page.inputValue('#slider')]).toEqual(['Play', '0']);
});

/** Lists the elements that are outside their card or the viewport, overflow, are covered or are too small. */
function findLayoutErrors(page) {
  return page.evaluate(() => {
    const errors = [];
    const isInside = (inner, outer) =>
      inner.left >= outer.left - 1 &&
      inner.right <= outer.right + 1 &&
      inner.top >= outer.top - 1 &&
      inner.bottom <= outer.bottom + 1;
    const minWidths = { slider: 80, board: 140, tree: 200 };
    for (const element of document.querySelectorAll(
      'h1, #outcome, #board, #caption, dt, dd, #tree, .highlight, button, input, select, #step',
    )) {
      const name = element.id || element.localName;
      const box = element.getBoundingClientRect();
      const card = element.parentElement.closest('#tree, section, header, footer');
      const topElement = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
      if (!isInside(box, card.getBoundingClientRect())) errors.push(`${name} is outside its card`);
      if (!isInside(box, new DOMRect(0, 0, innerWidth, innerHeight))) errors.push(`${name} is outside the viewport`);
      if (!card.contains(topElement)) errors.push(`${name} is covered`);
      if (box.width < minWidths[name]) errors.push(`${name} is ${box.width} px wide`);
      if (
        element.matches('p, dd') &&
        (element.scrollHeight > element.clientHeight + 2 || element.scrollWidth > element.clientWidth)
      )
        errors.push(`${name} overflows`);
    }
    return errors;
  });
}

test.for([
  [{ sudoku: join(ROOT, 'datasets/easy.csv') }, { strategy: 'mrv' }],
  [{ queens: 8 }, { all: true, maxSteps: 2000 }],
])('the board, the current node and the controls are visible in every viewport: %j', async ([
  subject,
  options,
], context) => {
  const { page, errors, events } = await openTrace(context, subject, options);
  const rejectionStep = events.findLastIndex(({ event }) => event === 'reject') + 1;
  for (const [width, height] of [
    [390, 664],
    [375, 553],
    [640, 280],
    [568, 320],
    [1366, 768],
    [768, 1024],
  ]) {
    await setViewport(page, width, height);
    for (const step of [0, rejectionStep, events.length]) {
      await page.fill('#slider', String(step));
      expect(await findLayoutErrors(page), `${width}x${height}, step ${step}`).toEqual([]);
    }
  }
  expect((await page.locator('#board').boundingBox()).width).toBeGreaterThan(360);
  expect(errors).toEqual([]);
});

test('each label in the tree of mrv names the row of the nodes beside it', async (context) => {
  const { page } = await openTrace(context, { queens: 8 }, { strategy: 'mrv' }, LAPTOP);
  await page.keyboard.press('s');
  const { labels, groupLabels, nodes } = await page.evaluate(() => {
    const margin = document.querySelector('.gutter').getBoundingClientRect();
    const view = document.querySelector('#view').getBoundingClientRect();
    const readElements = (selector) =>
      [...document.querySelectorAll(selector)].map((element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return { x: x + width / 2, y: y + height / 2, text: element.textContent };
      });
    const nodes = readElements('#view .node:has(title)').filter(({ x }) => x > margin.right && x < view.right);
    return { labels: readElements('.level'), groupLabels: readElements('.variable'), nodes };
  });
  const findNearest = (items, getDistance) => items.toSorted((a, b) => getDistance(a) - getDistance(b))[0];
  const movesInView = nodes.filter(({ text }) => /\(\d,/.test(text));
  expect(Math.min(movesInView.length, groupLabels.length)).toBeGreaterThan(3);
  for (const { x, y, text } of movesInView) {
    const expected = `row ${/\((\d),/.exec(text)[1]}`;
    const marginText = findNearest(labels, (label) => Math.abs(label.y - y)).text;
    if (!marginText.startsWith('depth')) expect(marginText).toBe(expected);
    else {
      const nearbyLabels = groupLabels.filter(
        (label) => label.y < y && y - label.y < 50 && Math.abs(label.x - x) < 250,
      );
      expect(nearbyLabels.map((label) => label.text)).toContain(expected);
    }
  }
});

test('a click on a solution node goes to the solution, and the last step reports the end', async (context) => {
  const { page } = await openTrace(context, { queens: 4 }, { all: true }, LAPTOP);
  await page.keyboard.press('End');
  expect(await page.textContent('#caption')).toBe('Undo (1,4). Search finished.');
  await page.locator('#view .node.solved').first().click();
  expect(await page.textContent('#caption')).toBe('Solution: 2 4 1 3');
});

test('= and - zoom about the center of a scrolled tree', async (context) => {
  const { page } = await openTrace(context, { queens: 8 }, {}, LAPTOP);
  const readScroll = () =>
    page.$eval('#tree', ({ scrollLeft, scrollWidth, clientWidth }) => ({
      scrollWidth,
      center: (scrollLeft + clientWidth / 2) / scrollWidth,
    }));
  await page.$eval('#tree', (tree) => tree.scrollTo(tree.scrollWidth / 2, 0));
  const before = await readScroll();
  for (const [key, scale] of [
    ['=', 1.25],
    ['-', 1],
    ['-', 0.8],
  ]) {
    await page.keyboard.press(key);
    const { scrollWidth, center } = await readScroll();
    expect(scrollWidth / before.scrollWidth).toBeCloseTo(scale, 2);
    expect(center).toBeCloseTo(before.center, 2);
  }
});

test.each([
  'naive',
  'mrv',
])('no nodes overlap in the tree of %s, and each parent is within the x range of its children', async (strategy) => {
  for (const subject of [{ queens: 7 }, { sudoku: formatGrid(createUniquePuzzle(5).puzzle) }]) {
    const { levels } = buildTree((await traceSearch(subject, { strategy, all: true })).events);
    const overlapping = levels.flatMap((level) => level.filter(({ x }, index) => x - level[index - 1]?.x < 0.999));
    const misaligned = levels
      .flat()
      .filter(({ x, children }) => x < children[0]?.x - 1e-6 || x > children.at(-1)?.x + 1e-6);
    expect([overlapping.length, misaligned.length]).toEqual([0, 0]);
  }
});

test("a problem file's page shows the current path as text", async (context) => {
  const subject = { problem: join(ROOT, 'examples/problems/permutations.ts'), instance: '<b' };
  const { page, errors } = await openTrace(context, subject);
  await page.keyboard.press('End');
  expect(await page.locator('#path li').allTextContents()).toEqual(['choice 1 = <', 'choice 2 = b']);
  expect(errors).toEqual([]);
});
