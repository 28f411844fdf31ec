// A band's table holds the number of its fillings for each combination of its three crossing partitions.
import {
  Band,
  FILLING_RANGES,
  FILLINGS,
  getCrossingSlot,
  getId,
  getIdCount,
  MAX_FILLING_COUNT,
  NO_ID,
  PARTITION_COUNT,
} from './layout';
import { getPartitionByCode, Partition } from './partitions';
import { Permutations } from './triples';

function getRange(box: i32, id: i32): usize {
  return FILLING_RANGES + 8 * (box * PARTITION_COUNT + id);
}

/** Lists the fillings of `slot` by id, each as `base` plus `stride` times the id of its crossing partition. */
function listFillings(slot: i32, base: usize, stride: i32): void {
  const crossingSlot = getCrossingSlot(slot);
  let address = FILLINGS + 4 * MAX_FILLING_COUNT * (slot % 3);
  for (let index = 0; index < PARTITION_COUNT; index++) {
    if (getId(slot, index) === NO_ID) continue;
    const range = getRange(slot % 3, getId(slot, index));
    const partition = Partition.getRecord(index);
    const firstLine = Permutations.getRecord(slot, 0, partition.firstSet);
    const secondLine = Permutations.getRecord(slot, 1, partition.secondSet);
    const thirdLine = Permutations.getRecord(slot, 2, partition.thirdSet);
    store<usize>(range, address);
    for (let first = 0; first < firstLine.count; first++) {
      for (let second = 0; second < secondLine.count; second++) {
        const partialCode = firstLine.getCode(first) + secondLine.getCode(second);
        for (let third = 0; third < thirdLine.count; third++) {
          const id = getId(crossingSlot, getPartitionByCode(partialCode + thirdLine.getCode(third)));
          if (id === NO_ID) continue;
          store<usize>(address, base + id * stride);
          address += 4;
        }
      }
    }
    store<usize>(range, address, 4);
  }
}

/** The table's dimensions are the boxes from `outerBox` on, cyclically. An entry is at most 1,728. */
export function buildTable(bandIndex: i32, outerBox: i32): void {
  const band = Band.getRecord(bandIndex);
  memory.fill(band.table, 0, 2 * usize(band.tableSize));
  for (let dimension = 2, stride = 2; dimension >= 0; dimension--) {
    const slot = 3 * bandIndex + ((outerBox + dimension) % 3);
    listFillings(slot, dimension === 0 ? band.table : 0, stride);
    stride *= getIdCount(getCrossingSlot(slot));
  }
  const triplesEnd = band.triples + 8 * band.tripleCount;
  for (let triple = band.triples; triple < triplesEnd; triple += 8) {
    addFillings(getRange(0, load<u16>(triple)), getRange(1, load<u16>(triple, 2)), getRange(2, load<u16>(triple, 4)));
  }
}

function addFillings(firstRange: usize, secondRange: usize, thirdRange: usize): void {
  const firstEnd = load<usize>(firstRange, 4);
  const secondStart = load<usize>(secondRange);
  const secondEnd = load<usize>(secondRange, 4);
  const thirdStart = load<usize>(thirdRange);
  const thirdEnd = load<usize>(thirdRange, 4);
  for (let first = load<usize>(firstRange); first < firstEnd; first += 4) {
    for (let second = secondStart; second < secondEnd; second += 4) {
      const partialAddress = load<usize>(first) + load<usize>(second);
      for (let third = thirdStart; third < thirdEnd; third += 4) {
        const entry = partialAddress + load<usize>(third);
        store<u16>(entry, load<u16>(entry) + 1);
      }
    }
  }
}
