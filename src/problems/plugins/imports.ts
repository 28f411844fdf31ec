import { registerHooks } from 'node:module';
import { fileURLToPath } from 'node:url';

/** Collects the files that this thread imports, directly or not, until it is disposed. */
export function trackImports(): { files: Set<string> } & Disposable {
  // A plugin may import this package, whose upgrade is not a change of the plugin.
  const ownBuildUrl = new URL('.', import.meta.resolve('#dist/index.js')).href;
  const files = new Set<string>();
  const hooks = registerHooks({
    resolve(specifier, context, nextResolve) {
      const resolved = nextResolve(specifier, context);
      const isOwn = [resolved.url, context.parentURL].some((url) => url?.startsWith(ownBuildUrl));
      if (resolved.url.startsWith('file:') && !isOwn) files.add(fileURLToPath(resolved.url));
      return resolved;
    },
  });
  return { files, [Symbol.dispose]: () => hooks.deregister() };
}
