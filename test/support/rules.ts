/** Whether singles and locked candidates alone solve a puzzle. A reference implementation for the propagator. */
export function isSolvedByPropagation(puzzle, [boxRows, boxColumns]) {
  const size = boxRows * boxColumns;
  const cells = [...puzzle.keys()];
  const getRow = (cell) => Math.floor(cell / size);
  const getBox = (cell) => `${Math.floor(getRow(cell) / boxRows)},${Math.floor((cell % size) / boxColumns)}`;
  const units = [getRow, (cell) => cell % size, getBox].flatMap((key) => Object.values(Object.groupBy(cells, key)));
  const cellUnits = cells.map((cell) => units.filter((unit) => unit.includes(cell)));
  const digits = Array.from({ length: size }, (_, index) => index + 1);
  const domains = puzzle.map((given) => new Set(given ? [given] : digits));
  const countCandidates = () => domains.reduce((sum, candidates) => sum + candidates.size, 0);
  // `digit` is in one of `positions`, so it is eliminated from the rest of any unit that contains them all.
  const eliminateLockedCandidates = (digit, positions) => {
    for (const unit of cellUnits[positions[0]].filter((unit) => positions.every((cell) => unit.includes(cell)))) {
      for (const cell of unit) if (!positions.includes(cell)) domains[cell].delete(digit);
    }
  };
  for (let previousCount = Infinity; countCandidates() < previousCount; ) {
    previousCount = countCandidates();
    for (const cell of cells) if (domains[cell].size === 1) eliminateLockedCandidates([...domains[cell]][0], [cell]);
    for (const unit of units) {
      for (const digit of digits) {
        const positions = unit.filter((cell) => domains[cell].has(digit));
        if (positions.length === 1) domains[positions[0]] = new Set([digit]);
        eliminateLockedCandidates(digit, positions);
      }
    }
  }
  return countCandidates() === cells.length;
}
