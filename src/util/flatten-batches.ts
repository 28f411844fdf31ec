/** The items of each batch in turn. An async generator that did this would take several times as long for each. */
export function flattenBatches<Item>(
  batches: AsyncGenerator<Item[]>,
  signal?: AbortSignal,
): AsyncIterableIterator<Item> {
  let batch: Item[] = [];
  let at = 0;
  let refill: Promise<unknown> | undefined;
  let ended = false;

  async function loadNextBatch(): Promise<void> {
    try {
      const { done, value } = await batches.next();
      [batch, at, ended] = [value ?? [], 0, Boolean(done)];
    } finally {
      refill = undefined;
    }
  }

  return {
    [Symbol.asyncIterator]() {
      return this;
    },
    next(): Promise<IteratorResult<Item>> {
      if (!ended && signal?.aborted) return this.return?.().then(() => Promise.reject(signal.reason)) as Promise<never>;
      if (at < batch.length) return Promise.resolve({ done: false, value: batch[at++] });
      if (ended) return Promise.resolve({ done: true, value: undefined });
      refill ??= loadNextBatch();
      return refill.then(() => this.next());
    },
    async return(): Promise<IteratorResult<Item>> {
      [batch, ended] = [[], true];
      await batches.return(undefined);
      return { done: true, value: undefined };
    },
  };
}
