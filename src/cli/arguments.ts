import type { ResumeOptions } from '../commands/checkpoint-store.ts';
import type { ExecutorOptions } from '../commands/executor.ts';
import type { LimitOptions, RecordOptions, StrategyOptions } from '../commands/options.ts';
import { type RowEncoding, resolveOutputFormat, resolveRowEncoding } from '../io/formats.ts';
import type { ReadOptions } from '../io/types.ts';
import { UsageError } from '../util/errors.ts';

const MS_PER_UNIT: Record<string, number> = { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000 };

/** A command's arguments, converted from the strings that yargs parsed. */
export class Arguments {
  /** The arguments after the command's name that are not options. */
  readonly positionals: string[];
  readonly #values: Record<string, unknown>;

  constructor(positionals: string[], values: Record<string, unknown>) {
    this.positionals = positionals;
    this.#values = values;
  }

  getBoolean(name: string): boolean {
    return [this.#values[name]].flat().at(-1) === true;
  }

  /** Every value of an option that may be repeated. */
  getStrings(name: string): string[] {
    return [this.#values[name] ?? []].flat().map(String);
  }

  /** Values from repeating the option, or delimited by commas. */
  getList(name: string): string[] | undefined {
    const items = this.getStrings(name).flatMap((value) => value.split(',').map((item) => item.trim()));
    return items.length > 0 ? items : undefined;
  }

  getString(name: string): string | undefined {
    const values = this.getStrings(name);
    if (new Set(values).size > 1) throw new UsageError(`--${name} was given more than once`);
    return values[0];
  }

  getInteger(name: string): number | undefined {
    const text = this.getString(name);
    return text === undefined ? undefined : parseInteger(name, text);
  }

  getIntegers(name: string): number[] | undefined {
    return this.getList(name)?.map((text) => parseInteger(name, text));
  }

  getDurationMs(name: string): number | undefined {
    const text = this.getString(name);
    if (text === undefined) return undefined;
    if (text === 'none') return Infinity;
    const [, amount, unit] = /^(\d+(?:\.\d+)?) ?(ms|s|min|m|h)$/i.exec(text) ?? [];
    if (!unit)
      throw new UsageError(`--${name} must be a duration with its unit, such as 500ms, 10s or 2m; received "${text}"`);
    return Number(amount) * MS_PER_UNIT[unit.toLowerCase()];
  }

  /** A column's name, or its number. */
  getColumn(name: string): string | number | undefined {
    const text = this.getString(name);
    return text !== undefined && /^\d+$/.test(text) ? Number(text) : text;
  }

  getBox(): [rows: number, columns: number] | undefined {
    const text = this.getString('box');
    if (text === undefined) return undefined;
    const [, rows, columns] = /^(\d+)x(\d+)$/i.exec(text) ?? [];
    if (!rows) throw new UsageError(`--box must be rows and columns, such as 2x3; received "${text}"`);
    return [Number(rows), Number(columns)];
  }

  /** `--format`, else the extension of `-o`, else `terminalFormat` on a terminal and `defaultFormat` anywhere else. */
  getFormat<Format extends string>(formats: readonly Format[], terminalFormat: Format, defaultFormat: Format): Format {
    const options = { format: this.getString('format'), output: this.getOutput() };
    const isTerminal = options.output === process.stdout && process.stdout.isTTY;
    return resolveOutputFormat(options, formats, isTerminal ? terminalFormat : defaultFormat);
  }

  /** As `getFormat`, for rows, which default to CSV and may be compressed. */
  getRowEncoding<Format extends string>(
    formats: readonly Format[],
    terminalFormat: Format,
  ): RowEncoding<Format | 'csv'> {
    const options = { format: this.getString('format'), output: this.getOutput() };
    const isTerminal = options.output === process.stdout && process.stdout.isTTY;
    return resolveRowEncoding<Format | 'csv'>(options, formats, isTerminal ? terminalFormat : 'csv');
  }

  getOutput(): string | NodeJS.WritableStream {
    const path = this.getString('output');
    return path === undefined || path === '-' ? process.stdout : path;
  }

  /** The options that locate and decode puzzles. */
  getPuzzleOptions(): Omit<ReadOptions, 'answers' | 'keep'> {
    return {
      column: this.getColumn('column'),
      size: this.getInteger('size'),
      box: this.getBox(),
      symbols: this.getString('symbols'),
      offset: this.getInteger('offset'),
    };
  }

  getReadOptions(): ReadOptions {
    const keep = this.getList('keep');
    return {
      ...this.getPuzzleOptions(),
      answers: this.getColumn('answers'),
      keep: keep?.join() === 'all' ? 'all' : keep,
    };
  }

  /** Repeating a name extends its list. */
  getParameters(): Record<string, string> {
    const lists = new Map<string, string>();
    for (const assignment of this.getStrings('param')) {
      const [, name, list] = /^([^=]+)=(.*)$/s.exec(assignment) ?? [];
      if (!name) throw new UsageError(`--param must be NAME=VALUES, such as cutoff=1,2,4; received "${assignment}"`);
      lists.set(name, lists.has(name) ? `${lists.get(name)},${list}` : list);
    }
    return Object.fromEntries(lists);
  }

  getStrategyOptions(): StrategyOptions {
    return { strategy: this.getString('strategy'), plugins: this.getStrings('plugin') };
  }

  getLimitOptions(): LimitOptions {
    return { timeoutMs: this.getDurationMs('timeout'), maxNodes: this.getInteger('max-nodes') };
  }

  getResumeOptions(): ResumeOptions {
    return { resume: this.getBoolean('resume'), restart: this.getBoolean('restart') };
  }

  getExecutorOptions(): ExecutorOptions {
    // An empty --redis overrides the variable for one run.
    const redis = (this.getString('redis') ?? process.env.BACKTRACK_REDIS_URL) || undefined;
    return { workers: this.getInteger('workers'), plugins: this.getStrings('plugin'), redis };
  }

  getRecordOptions(): RecordOptions {
    const results = this.getBoolean('no-record') ? undefined : (this.getString('results') ?? 'results');
    return { results, command: process.argv.slice(2) };
  }
}

export function parseInteger(name: string, text: string): number {
  if (!/^-?\d[\d_]*(e\d+)?$/.test(text)) throw new UsageError(`--${name} must be an integer; received "${text}"`);
  return Number(text.replaceAll('_', ''));
}
