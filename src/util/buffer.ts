/**
 * Frees a buffer now, and empties every view of it. Left to the collector, a stream of large buffers costs a full
 * collection for every few dozen, and holds them all until then.
 */
export function releaseBuffer({ buffer }: ArrayBufferView): void {
  (buffer as ArrayBuffer).transfer(0);
}
