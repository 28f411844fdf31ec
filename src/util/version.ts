import { readFileSync } from 'node:fs';

export function getVersion(): string {
  return JSON.parse(readFileSync(new URL(import.meta.resolve('#root/package.json')), 'utf8')).version;
}
