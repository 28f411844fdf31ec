import { createContext, Script } from 'node:vm';

/** The longest timeout that `node:vm` takes. */
const MAX_VM_TIMEOUT_MS = 2 ** 32 - 1;
let sandbox: { script: Script; context: { work?: () => void } } | undefined;

/** Terminates `work` after `timeoutMs` and returns false, without terminating the thread. For plugins that ignore the meter. */
export function runWithTimeout(work: () => void, timeoutMs: number): boolean {
  sandbox ??= { script: new Script('work()'), context: createContext({}) };
  sandbox.context.work = work;
  try {
    sandbox.script.runInContext(sandbox.context, { timeout: Math.min(Math.ceil(timeoutMs), MAX_VM_TIMEOUT_MS) });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    throw error;
  }
}
