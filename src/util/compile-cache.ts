import { enableCompileCache } from 'node:module';
import { fileURLToPath } from 'node:url';

/**
 * Caches this thread's compiled modules inside the package, which is as trusted as its code, unlike a shared temporary
 * directory. Node skips the cache if the package is read-only.
 */
export function enablePackageCompileCache(): void {
  enableCompileCache(fileURLToPath(import.meta.resolve('#dist/.compile-cache')));
}
