const NON_FINITE_NUMBER = /NaN|-?Infinity/g;

/** Replaces the `NaN` and `Infinity` that Python writes into JSON with `null`, in text that arrives in parts. */
export class NonFiniteFilter {
  #isInString = false;
  /** The end of the previous part, which may be an incomplete keyword or escape. */
  #pendingText = '';

  filterText(part: string): string {
    const wholeText = this.#pendingText + part;
    let length = wholeText.length - (/[-a-z]{0,9}$/i.exec(wholeText.slice(-9))?.[0].length ?? 0);
    if (!/^(-|-?I|N)/.test(wholeText.slice(length))) length = wholeText.length;
    if (countBackslashes(wholeText, length) % 2 === 1) length--;
    this.#pendingText = wholeText.slice(length);
    const text = wholeText.slice(0, length);
    const hasKeyword = text.includes('NaN') || text.includes('Infinity');
    let result = '';
    for (let start = 0, end = -1; end < length; start = end) {
      end = text.indexOf('"', end + 1);
      if (end < 0) end = length;
      if (hasKeyword)
        result += this.#isInString ? text.slice(start, end) : text.slice(start, end).replace(NON_FINITE_NUMBER, 'null');
      if (end < length && countBackslashes(text, end) % 2 === 0) this.#isInString = !this.#isInString;
    }
    return hasKeyword ? result : text;
  }
}

function countBackslashes(text: string, end: number): number {
  let start = end;
  while (text[start - 1] === '\\') start--;
  return end - start;
}
