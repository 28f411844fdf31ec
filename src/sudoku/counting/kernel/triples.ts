// From a grid to the triples that each of its six bands allows.
import {
  Band,
  CANDIDATES,
  COMPLEMENT_COUNT,
  DIGIT_SET_COUNT,
  GRID,
  getCell,
  getId,
  getIdCount,
  ID_COUNTS,
  IDS,
  MAX_TRIPLE_COUNT,
  NO_ID,
  PARTITION_COUNT,
  PERMUTATIONS,
  TRIPLES,
  WEIGHTS,
} from './layout';
import { getComplements, getDigitSetIndex, getPower, Partition } from './partitions';

/** The orders in which a triad can hold one digit set, each as its share of the crossing partition's code. */
@unmanaged
export class Permutations {
  count: i32;

  @inline static getRecord(slot: i32, line: i32, digitSet: i32): Permutations {
    return changetype<Permutations>(PERMUTATIONS + 16 * ((3 * slot + line) * DIGIT_SET_COUNT + digitSet));
  }

  @inline getCode(index: i32): i32 {
    return load<u16>(changetype<usize>(this) + 2 * index, 4);
  }

  @inline addCode(code: i32): void {
    store<u16>(changetype<usize>(this) + 2 * this.count++, code, 4);
  }
}

export function getCandidates(cell: i32): i32 {
  return load<u16>(2 * cell, CANDIDATES);
}

/** Removes the digit of each cell with one candidate from its peers, to a fixed point. */
export function computeCandidates(): void {
  for (let cell = 0; cell < 81; cell++) {
    const digit = i32(load<u8>(cell, GRID));
    store<u16>(2 * cell, select<i32>(1 << (digit - 1), 511, digit), CANDIDATES);
  }
  for (let cell = 0; cell < 81; cell++) if (load<u8>(cell, GRID)) eliminateFromPeers(cell);
}

function eliminateFromPeers(cell: i32): void {
  const digitMask = getCandidates(cell);
  const row = cell / 9;
  const column = cell % 9;
  const boxStart = 27 * (row / 3) + 3 * (column / 3);
  for (let index = 0; index < 9; index++) {
    eliminateCandidate(9 * row + index, cell, digitMask);
    eliminateCandidate(9 * index + column, cell, digitMask);
    eliminateCandidate(boxStart + 9 * (index / 3) + (index % 3), cell, digitMask);
  }
}

function eliminateCandidate(peer: i32, cell: i32, digitMask: i32): void {
  if (peer === cell || !(getCandidates(peer) & digitMask)) return;
  const remaining = getCandidates(peer) ^ digitMask;
  store<u16>(2 * peer, remaining, CANDIDATES);
  if (remaining !== 0 && (remaining & (remaining - 1)) === 0) eliminateFromPeers(peer);
}

function getHighestDigit(digitMask: i32): i32 {
  return 31 - clz(digitMask);
}

function listPermutations(slot: i32, line: i32): void {
  for (let digitSet = 0; digitSet < DIGIT_SET_COUNT; digitSet++) Permutations.getRecord(slot, line, digitSet).count = 0;
  const secondCandidates = getCandidates(getCell(slot, line, 1));
  const thirdCandidates = getCandidates(getCell(slot, line, 2));
  for (let firsts = getCandidates(getCell(slot, line, 0)); firsts; firsts ^= 1 << getHighestDigit(firsts)) {
    const firstMask = 1 << getHighestDigit(firsts);
    for (let seconds = secondCandidates & ~firstMask; seconds; seconds ^= 1 << getHighestDigit(seconds)) {
      const second = getHighestDigit(seconds);
      const pairMask = firstMask | (1 << second);
      for (let thirds = thirdCandidates & ~pairMask; thirds; thirds ^= 1 << getHighestDigit(thirds)) {
        const third = getHighestDigit(thirds);
        const permutations = Permutations.getRecord(slot, line, getDigitSetIndex(pairMask | (1 << third)));
        permutations.addCode(getPower(second) + 2 * getPower(third));
      }
    }
  }
}

function getWeight(slot: i32, partition: i32): i32 {
  return load<u8>(slot * PARTITION_COUNT + partition, WEIGHTS);
}

function computeWeights(slot: i32): void {
  for (let line = 0; line < 3; line++) listPermutations(slot, line);
  for (let index = 0; index < PARTITION_COUNT; index++) {
    const partition = Partition.getRecord(index);
    const weight =
      Permutations.getRecord(slot, 0, partition.firstSet).count *
      Permutations.getRecord(slot, 1, partition.secondSet).count *
      Permutations.getRecord(slot, 2, partition.thirdSet).count;
    store<u8>(slot * PARTITION_COUNT + index, weight, WEIGHTS);
  }
  memory.fill(IDS + 2 * slot * PARTITION_COUNT, 0xff, 2 * PARTITION_COUNT);
  store<i32>(4 * slot, 0, ID_COUNTS);
}

function assignId(slot: i32, partition: i32): i32 {
  if (getId(slot, partition) === NO_ID) {
    store<u16>(2 * (slot * PARTITION_COUNT + partition), getIdCount(slot), IDS);
    store<i32>(4 * slot, getIdCount(slot) + 1, ID_COUNTS);
  }
  return getId(slot, partition);
}

/** Fills the band's record, except its table, and assigns the ids of its slots. */
export function listTriples(bandIndex: i32): void {
  const slot = 3 * bandIndex;
  for (let box = 0; box < 3; box++) computeWeights(slot + box);
  const band = Band.getRecord(bandIndex);
  band.triples = TRIPLES + 8 * MAX_TRIPLE_COUNT * bandIndex;
  let address = band.triples;
  let fillingCount: i64 = 0;
  for (let first = 0; first < PARTITION_COUNT; first++) {
    if (getWeight(slot, first) === 0) continue;
    const complements = getComplements(first);
    for (let pair = complements; pair < complements + 4 * COMPLEMENT_COUNT; pair += 4) {
      const second = load<u16>(pair);
      const third = load<u16>(pair, 2);
      const weight = getWeight(slot + 1, second) * getWeight(slot + 2, third);
      if (weight === 0) continue;
      fillingCount += weight * getWeight(slot, first);
      store<u16>(address, assignId(slot, first));
      store<u16>(address, assignId(slot + 1, second), 2);
      store<u16>(address, assignId(slot + 2, third), 4);
      address += 8;
    }
  }
  band.tripleCount = i32(address - band.triples) >> 3;
  band.fillingCount = f64(fillingCount);
}
