// Benchmarks use this too, so it does not import vitest.
import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export const HAS_REDIS = !spawnSync('redis-server', ['--version']).error;

export function warnIfNoRedis(what) {
  if (!HAS_REDIS) process.stderr.write(`Skipped ${what}: redis-server is not installed\n`);
}

/** Listens on a free loopback port. */
export async function listenOnFreePort(server = createServer()) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, port: server.address().port };
}

async function findFreePort() {
  const { server, port } = await listenOnFreePort();
  await once(server.close(), 'close');
  return port;
}

/** A Redis server of one's own, on a free loopback port. End it with `remove()`. */
export class RedisFixture {
  #child;
  #exited;
  #password;
  #settings = [];

  /** `tls` names a certificate and its key, which are served on a second port. */
  static async start({ password, tls, extraArguments = [] } = {}) {
    const redis = new RedisFixture();
    redis.directory = mkdtempSync(join(tmpdir(), 'backtrack-redis-'));
    redis.port = await findFreePort();
    redis.#password = password;
    const login = password ? `:${encodeURIComponent(password)}@` : '';
    redis.url = `redis://${login}127.0.0.1:${redis.port}`;
    redis.#settings.push(...extraArguments);
    if (password) redis.#settings.push('--requirepass', password);
    if (tls) {
      const port = await findFreePort();
      redis.tlsUrl = `rediss://${login}127.0.0.1:${port}`;
      redis.#settings.push('--tls-port', port, '--tls-cert-file', tls.certificate, '--tls-key-file', tls.key);
      redis.#settings.push('--tls-auth-clients', 'no');
    }
    await redis.startServer();
    return redis;
  }

  async startServer() {
    const args = ['--bind', '127.0.0.1', '--port', this.port, '--dir', this.directory, '--save', '', ...this.#settings];
    const child = spawn('redis-server', args.map(String), { stdio: ['ignore', 'pipe', 'inherit'] });
    this.#child = child;
    this.#exited = once(child, 'exit');
    let log = '';
    await new Promise((resolve, reject) => {
      child.stdout.on('data', (text) => {
        log += text;
        if (/ready to accept connections/i.test(log)) resolve();
      });
      child.on('exit', () => reject(new Error(`redis-server did not start:\n${log}`)));
    });
  }

  async runCommand(...args) {
    const env = { ...process.env, ...(this.#password && { REDISCLI_AUTH: this.#password }) };
    const all = ['-h', '127.0.0.1', '-p', this.port, ...args].map(String);
    return (await promisify(execFile)('redis-cli', all, { env })).stdout.trim();
  }

  /** One number of `INFO`, such as `used_memory_peak`. */
  async getStatistic(name) {
    return Number(new RegExp(`^${name}:(.*)`, 'm').exec(await this.runCommand('info'))[1]);
  }

  /** The keys that belong to a run or to one of its jobs. */
  async listRunKeys() {
    return (await this.runCommand('keys', '*')).split('\n').filter((key) => /[0-9a-f]{8}-[0-9a-f]{4}/.test(key));
  }

  async countActiveJobs() {
    return Number(await this.runCommand('llen', 'backtrack:jobs:active'));
  }

  async kill() {
    this.#child.kill('SIGKILL');
    await this.#exited;
  }

  async restart({ keepData }) {
    if (keepData) await this.runCommand('shutdown', 'save');
    await this.kill();
    if (!keepData) rmSync(join(this.directory, 'dump.rdb'), { force: true });
    await this.startServer();
  }

  async remove() {
    await this.kill();
    rmSync(this.directory, { recursive: true, force: true });
  }
}
