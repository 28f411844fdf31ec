import { execFileSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { createTemporaryDirectory } from '../../support/command.ts';

const GIT_CONFIG = ['-c', 'user.name=Test', '-c', 'user.email=test@example.org', '-c', 'protocol.file.allow=always'];

export function runGit(cwd, ...args) {
  return execFileSync('git', [...GIT_CONFIG, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' });
}

export function commitAllFiles(cwd) {
  runGit(cwd, 'init', '-q', '-b', 'main');
  runGit(cwd, 'add', '.');
  runGit(cwd, 'commit', '-qm', 'Commit all files');
}

export function createRepository(files) {
  const cwd = realpathSync(createTemporaryDirectory(files));
  commitAllFiles(cwd);
  return cwd;
}
