// Once each crossing band has a triple, three parallel bands are independent. The solution count is therefore the sum,
// over all choices of those triples, of the product of three table entries.
import { Band, getIdCount, PAIR_LIST_BYTES, PAIR_LISTS, PARTITION_COUNT, TERMS } from './layout';

/** For one id of the driving band, the ids of the two other bands in each triple that contains it. */
@unmanaged
class PairList {
  byteCount: usize;

  @inline static getRecord(dimension: i32, id: i32): PairList {
    return changetype<PairList>(PAIR_LISTS + (dimension * PARTITION_COUNT + id) * PAIR_LIST_BYTES);
  }

  @inline getStart(): usize {
    return changetype<usize>(this) + 4;
  }

  @inline getEnd(): usize {
    return this.getStart() + this.byteCount;
  }
}

/** The iterations of the inner loop in the latest join. */
export let joinStepCount: i64 = 0;

function groupTriples(dimension: i32, crossingBand: i32, drivingBox: i32): void {
  const band = Band.getRecord(crossingBand);
  for (let id = 0; id < getIdCount(3 * crossingBand + drivingBox); id++)
    PairList.getRecord(dimension, id).byteCount = 0;
  for (let triple = band.triples; triple < band.triples + 8 * band.tripleCount; triple += 8) {
    const list = PairList.getRecord(dimension, load<u16>(triple + 2 * drivingBox));
    store<u16>(list.getEnd(), load<u16>(triple + 2 * ((drivingBox + 1) % 3)));
    store<u16>(list.getEnd(), load<u16>(triple + 2 * ((drivingBox + 2) % 3)), 2);
    list.byteCount += 4;
  }
}

/** Flattens the nonzero entries of one row of the driving table, so that the inner loop is long. Returns the end. */
function listTerms(row: usize, rowLength: i32): usize {
  let term = TERMS;
  for (let id = 0; id < rowLength; id++) {
    const weight = load<u16>(row + 2 * id);
    if (weight === 0) continue;
    const list = PairList.getRecord(2, id);
    for (let pair = list.getStart(), end = list.getEnd(); pair < end; pair += 4, term += 8) {
      // Doubles both ids, to byte offsets.
      store<u32>(term, load<u32>(pair) << 1);
      store<u16>(term, weight, 4);
    }
  }
  return term;
}

function sumTerms(termsEnd: usize, secondRow: usize, thirdRow: usize): u64 {
  let sum: u64 = 0;
  for (let term = TERMS; term < termsEnd; term += 8) {
    const product = u32(load<u16>(secondRow + load<u16>(term))) * u32(load<u16>(thirdRow + load<u16>(term, 2)));
    sum += u64(product) * u64(load<u16>(term, 4));
  }
  return sum;
}

/** Skips the zero entries of `drivingBand`. May stop early once the count reaches `maxSolutions`. */
export function joinTables(drivingBand: i32, outerBox: i32, maxSolutions: f64): f64 {
  const firstBand = drivingBand < 3 ? 0 : 3;
  const firstCrossingBand = 3 - firstBand;
  const drivingBox = drivingBand % 3;
  const secondBox = (drivingBox + 1) % 3;
  const thirdBox = (drivingBox + 2) % 3;
  for (let dimension = 0; dimension < 3; dimension++) {
    groupTriples(dimension, firstCrossingBand + ((outerBox + dimension) % 3), drivingBox);
  }
  const outerSlots = 3 * (firstCrossingBand + outerBox);
  const middleSlots = 3 * (firstCrossingBand + ((outerBox + 1) % 3));
  const innerSlots = 3 * (firstCrossingBand + ((outerBox + 2) % 3));
  const rowLength = getIdCount(innerSlots + drivingBox);
  const secondTable = Band.getRecord(firstBand + secondBox).table;
  const secondRowBytes = 2 * getIdCount(innerSlots + secondBox);
  const secondPlaneBytes = secondRowBytes * getIdCount(middleSlots + secondBox);
  const thirdTable = Band.getRecord(firstBand + thirdBox).table;
  const thirdRowBytes = 2 * getIdCount(innerSlots + thirdBox);
  const thirdPlaneBytes = thirdRowBytes * getIdCount(middleSlots + thirdBox);
  let row = Band.getRecord(drivingBand).table;
  let sum: u64 = 0;
  joinStepCount = 0;
  for (let outerId = 0; outerId < getIdCount(outerSlots + drivingBox) && f64(sum) < maxSolutions; outerId++) {
    const outerList = PairList.getRecord(0, outerId);
    for (let middleId = 0; middleId < getIdCount(middleSlots + drivingBox); middleId++, row += 2 * rowLength) {
      const termsEnd = listTerms(row, rowLength);
      if (termsEnd === TERMS) continue;
      const middleList = PairList.getRecord(1, middleId);
      joinStepCount += i64((termsEnd - TERMS) >> 3) * i64((outerList.byteCount * middleList.byteCount) >> 4);
      for (let outer = outerList.getStart(); outer < outerList.getEnd(); outer += 4) {
        const secondPlane = secondTable + secondPlaneBytes * load<u16>(outer);
        const thirdPlane = thirdTable + thirdPlaneBytes * load<u16>(outer, 2);
        for (let middle = middleList.getStart(); middle < middleList.getEnd(); middle += 4) {
          const secondRow = secondPlane + secondRowBytes * load<u16>(middle);
          sum += sumTerms(termsEnd, secondRow, thirdPlane + thirdRowBytes * load<u16>(middle, 2));
        }
      }
    }
  }
  return f64(sum);
}
