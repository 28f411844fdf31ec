import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll } from 'vitest';

const CHROMIUM_EXECUTABLES = ['chromium', 'chromium-browser', 'google-chrome'];
const OFFLINE_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The program that the CHROMIUM variable names, else the first Chromium on PATH. */
function findChromium() {
  const directories = (process.env.PATH ?? '').split(delimiter);
  const candidates = CHROMIUM_EXECUTABLES.flatMap((program) =>
    directories.map((directory) => join(directory, program)),
  );
  return process.env.CHROMIUM || candidates.find(isExecutable);
}

/**
 * Call once at the top of a test file; its tests share one browser. The result opens a local file:
 *
 *     const openPage = useBrowser();
 *     test('the page', async (context) => {
 *       const { page, errors, requests } = await openPage(context, file, { colorScheme: 'dark' });
 *     });
 *
 * `errors` collects console errors and uncaught exceptions, and `requests` the address of everything else that the
 * page tries to load, which is refused. The options are Playwright's for `newPage`. Without Chromium the test is skipped.
 */
export function useBrowser() {
  let launching = null;
  afterAll(async () => (await launching)?.close());

  return async (context, file, options = {}) => {
    const executablePath = findChromium();
    if (!executablePath) {
      const reason = 'it needs Chromium; put chromium on PATH, or set CHROMIUM to the program';
      process.stderr.write(`Skipped "${context.task.name}": ${reason}\n`);
      context.skip(reason);
    }
    launching ??= chromium.launch({ executablePath, args: OFFLINE_FLAGS });
    const page = await (await launching).newPage(options);
    context.onTestFinished(() => page.close());

    const address = pathToFileURL(file).href;
    const errors = [];
    const requests = [];
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', (error) => errors.push(error.message));
    await page.route('**', (route) => {
      if (route.request().url() === address) return route.continue();
      requests.push(route.request().url());
      return route.abort();
    });
    await page.goto(address);
    return { page, errors, requests };
  };
}
