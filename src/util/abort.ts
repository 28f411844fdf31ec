import { setImmediate } from 'node:timers/promises';

/** A longer delay overflows Node's timers, which then fire at once. */
export const MAX_TIMEOUT_MS = 2 ** 31 - 1;

/**
 * Lets signal handlers run, and throws if `signal` is aborted. Awaiting a write is not enough: standard output writes
 * to a file or a terminal synchronously, with no turn of the event loop.
 */
export async function yieldAndCheckAbort(signal?: AbortSignal): Promise<void> {
  await setImmediate();
  signal?.throwIfAborted();
}

/** `AbortSignal.timeout` for any duration, including fractions and `Infinity`. It does not keep the process alive. */
export function createTimeoutSignal(timeoutMs: number): AbortSignal {
  if (timeoutMs >= MAX_TIMEOUT_MS) return new AbortController().signal;
  return AbortSignal.timeout(Math.max(0, Math.ceil(timeoutMs)));
}

/** Stops waiting for `work` when `signal` is aborted, and rejects with its reason. */
export function waitWithSignal<Value>(work: Promise<Value>, signal?: AbortSignal): Promise<Value> {
  if (!signal) return work;
  const { promise: aborted, reject } = Promise.withResolvers<never>();
  const handleAbort = (): void => reject(signal.reason);
  signal.addEventListener('abort', handleAbort);
  if (signal.aborted) handleAbort();
  return Promise.race([aborted, work]).finally(() => signal.removeEventListener('abort', handleAbort));
}

/** As `waitWithSignal`, but after `timeoutMs` the result is that of `onTimeout`, which may throw. */
export async function waitWithTimeout<Value>(
  work: Promise<Value>,
  timeoutMs: number,
  onTimeout: () => Value,
  signal?: AbortSignal,
): Promise<Value> {
  const timeoutSignal = createTimeoutSignal(timeoutMs);
  try {
    return await waitWithSignal(work, signal ? AbortSignal.any([signal, timeoutSignal]) : timeoutSignal);
  } catch (error) {
    if (timeoutSignal.aborted && error === timeoutSignal.reason) return onTimeout();
    throw error;
  }
}
