import { expandInput, openSource } from '../../io/source.ts';
import type { Rows } from '../../io/types.ts';
import type { Box } from '../../sudoku/geometry.ts';
import { shuffleBatch } from '../../sudoku/symmetry.ts';
import { createOptionError, UsageError } from '../../util/errors.ts';
import { formatCount } from '../../util/format.ts';
import { Random } from '../../util/random.ts';
import type { LoadedWorkload, WorkloadOptions } from '../definition.ts';
import { compareGroupKeys, createGroupKeyGetter, getGroupColumns } from './group-keys.ts';
import type { SudokuInstances } from './instances.ts';
import { getGrid, packBatch } from './instances.ts';

const MAX_GROUPS = 100;
const RANDOM_STREAM = { sample: 0, permutation: 1 };

/** Keeps a uniform sample of a stream of rows of unknown length. */
class Reservoir {
  seenCount = 0;
  readonly #samples: { grid: Uint8Array; line: number }[] = [];
  readonly #size: number;
  readonly #random: Random;

  constructor(size: number, seed: number) {
    this.#size = size;
    this.#random = new Random(seed, RANDOM_STREAM.sample);
  }

  addRow({ batch, lines }: Rows, row: number): void {
    const index = ++this.seenCount <= this.#size ? this.seenCount - 1 : this.#random.nextInteger(this.seenCount);
    if (index < this.#size) this.#samples[index] = { grid: Uint8Array.from(getGrid(batch, row)), line: lines[row] };
  }

  /** In random order, so that the part which a slow strategy reaches is a fair sample too. */
  getShuffledSamples(): { grid: Uint8Array; line: number }[] {
    return this.#random.shuffleItems(this.#samples);
  }
}

/** Each member of an archive is a dataset of its own. */
export async function sampleFile(file: string, options: WorkloadOptions): Promise<LoadedWorkload<SudokuInstances>[]> {
  const members = await expandInput(file);
  const workloads: LoadedWorkload<SudokuInstances>[] = [];
  for (const member of members) {
    const name = members.length > 1 ? options.name + member.slice(file.length) : options.name;
    workloads.push(...(await sampleDataset(member, { ...options, name })));
  }
  return workloads;
}

/** Reads a dataset once, and returns a seeded sample of it, or one for each of its groups. */
async function sampleDataset(file: string, options: WorkloadOptions): Promise<LoadedWorkload<SudokuInstances>[]> {
  const { name, by, seed, column, size, box, symbols, offset } = options;
  const keep = getGroupColumns(by);
  const source = await openSource(file, { column, size, box, symbols, offset, keep }).catch((error) => {
    if (!(error instanceof UsageError)) throw error;
    // The reader selects the column of `by` through its option `keep`.
    throw new UsageError((nameOption) => error.formatMessage((name) => nameOption(name === 'keep' ? 'by' : name)), {
      code: error.code,
    });
  });
  // A workload has one size, so a file of several sizes has a set of groups for each.
  const sizes = new Map<number, { box: Box; groups: Map<string, Reservoir> }>();
  const unreadable = { count: 0, first: '' };
  try {
    for await (const chunk of source.readChunks()) {
      options.signal?.throwIfAborted();
      for (const rows of source.decodeChunk(chunk)) {
        const getGroupKey = createGroupKeyGetter(rows, source.layout, by);
        for (let row = 0; row < rows.batch.count; row++) {
          if (rows.unreadable.has(row)) {
            if (unreadable.count++ === 0) unreadable.first = `line ${rows.lines[row]}: ${rows.unreadable.get(row)}`;
            continue;
          }
          const entry = sizes.get(rows.symbols.length) ?? { box: rows.batch.box, groups: new Map() };
          const { groups } = entry;
          if (groups.size === 0) sizes.set(rows.symbols.length, entry);
          const group = getGroupKey(row);
          if (!groups.has(group)) groups.set(group, new Reservoir(options.sample, seed));
          groups.get(group)?.addRow(rows, row);
          if (groups.size > MAX_GROUPS)
            throw createOptionError('by', `${by} splits ${file} into over ${MAX_GROUPS} groups`);
        }
      }
    }
  } finally {
    await source.close();
  }
  if (sizes.size === 0)
    throw new UsageError([`${file} holds no puzzles`, unreadable.first || []].flat().join('; '), {
      code: 'invalid-input',
    });
  if (unreadable.count > 0) {
    options.onNotice?.(`${file}: skipped ${formatCount(unreadable.count, 'unreadable row')}, from ${unreadable.first}`);
  }
  const workloads = [...sizes]
    .sort(([a], [b]) => a - b)
    .flatMap(([side, { box, groups }]) =>
      [...groups]
        .sort(([a], [b]) => compareGroupKeys(a, b))
        .map(([group, reservoir]) => ({ side, box, group, reservoir })),
    );
  return workloads.map(({ side, box, group, reservoir }) => {
    const sizedName = sizes.size > 1 ? `${name} ${side}x${side}` : name;
    const rows = reservoir.getShuffledSamples();
    const sampledBatch = packBatch(
      box,
      rows.map(({ grid }) => grid),
    );
    const batch = options.shuffle
      ? shuffleBatch(sampledBatch, new Random(seed, RANDOM_STREAM.permutation))
      : sampledBatch;
    return {
      name: by === undefined ? sizedName : `${sizedName} ${by}=${group}`,
      work: { problem: 'sudoku', question: 'unique', batch },
      lines: rows.map(({ line }) => line),
      population: reservoir.seenCount,
    };
  });
}
