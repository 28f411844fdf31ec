import { execFile } from 'node:child_process';
import { availableParallelism, cpus, release, type } from 'node:os';
import type { Machine } from './format.ts';

export function describeMachine(): Machine {
  return {
    cpu: cpus()[0]?.model ?? 'unknown',
    arch: process.arch,
    cores: availableParallelism(),
    system: `${type()} ${release()}`,
    node: process.versions.node,
    v8: process.versions.v8,
  };
}

/** Returns the commit checked out in the working directory; undefined outside a repository or without git. */
export function getCurrentCommit(): Promise<string | undefined> {
  return new Promise((resolve) => {
    execFile('git', ['rev-parse', 'HEAD'], (error, output) => resolve(error ? undefined : output.trim()));
  });
}
