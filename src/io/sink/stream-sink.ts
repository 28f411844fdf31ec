import { waitWithSignal } from '../../util/abort.ts';
import { getErrorMessage, hasErrorCode } from '../../util/errors.ts';
import type { Sink, SinkOptions } from './sink.ts';

type StreamSinkOptions = SinkOptions & { ownsStream?: boolean };

/** Writes to a pipe, a terminal or a caller's stream. */
export class StreamSink implements Sink {
  readonly #stream: NodeJS.WritableStream;
  readonly #options: StreamSinkOptions;
  /** Each write's callback reports its error; without a listener the same error would also end the process. */
  readonly #ignoreError = (): void => {};
  #isPipeClosed = false;

  constructor(stream: NodeJS.WritableStream, options: StreamSinkOptions) {
    this.#stream = stream.on('error', this.#ignoreError);
    this.#options = options;
  }

  async write(data: Uint8Array | string): Promise<void> {
    if (this.#isPipeClosed) return;
    const written = new Promise<Error | null | undefined>((resolve) => this.#stream.write(data, resolve));
    const error = await waitWithSignal(written, this.#options.signal);
    if (!error) return;
    this.#isPipeClosed = Boolean(this.#options.ignoreClosedPipe) && hasErrorCode(error, 'EPIPE');
    if (!this.#isPipeClosed) throw new Error(`cannot write the output: ${getErrorMessage(error)}`, { cause: error });
  }

  async sync(): Promise<void> {}

  async commit(): Promise<void> {
    if (this.#options.ownsStream) this.#stream.end();
    else if (!this.#isPipeClosed) this.#stream.off('error', this.#ignoreError);
  }

  async abortWrite(): Promise<undefined> {
    if (this.#options.ownsStream) this.#stream.end();
  }
}
