import { registerHooks } from 'node:module';
import { basename, extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describeImportError } from './errors.ts';

const MODULE_FORMATS: Record<string, string> = { '.ts': 'module-typescript', '.js': 'module' };

/** A plugin is an ES module even under the `"type": "commonjs"` that `npm init` writes. */
async function importAsModule(url: string): Promise<{ default?: unknown }> {
  const format = MODULE_FORMATS[extname(url)];
  const hooks = registerHooks({
    resolve(specifier, context, nextResolve) {
      const resolved = nextResolve(specifier, context);
      return format && specifier === url ? { ...resolved, format } : resolved;
    },
  });
  try {
    return await import(url);
  } finally {
    hooks.deregister();
  }
}

export function getDefaultPluginName(file: string): string {
  return basename(file, extname(file));
}

export async function importDefaultExport(file: string, rejectFile: (reason: string) => never): Promise<unknown> {
  const url = pathToFileURL(file).href;
  const module = await importAsModule(url).catch(async (error) =>
    rejectFile(
      error?.code === 'ERR_MODULE_NOT_FOUND' && error.url === url
        ? 'no such file'
        : await describeImportError(error, file),
    ),
  );
  return module.default;
}
