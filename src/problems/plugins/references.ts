// Separate from the registry, so that a pool can start before the strategies load.
import type { PluginOverrides } from './loader.ts';

/** A plugin's file, alone or with the name and parameters of one variant. */
export type PluginReference = string | ({ file: string } & PluginOverrides);

/** The problem file, if any, then the plugins. */
export function createPluginReferences(options: {
  problem?: string;
  plugins?: readonly string[];
}): ({ file: string } & PluginOverrides)[] {
  const { problem: problemFile, plugins = [] } = options;
  return [problemFile ?? [], plugins].flat().map((file) => ({ file, problemFile }));
}
