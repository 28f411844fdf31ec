#!/usr/bin/env node
import { enablePackageCompileCache } from '../util/compile-cache.ts';

enablePackageCompileCache();
// The cache applies only to modules that are loaded afterwards.
await import('./program.ts');
