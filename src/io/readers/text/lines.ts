// Detects lines that contain no puzzle.
import { normalizeToAscii } from './cells.ts';

const SPREADSHEET_ERROR = /^[\s"]*#(NAME\?|N\/A|(VALUE|REF|NUM|NULL|DIV\/0|SPILL|CALC|ERROR)!|#{4,}"?[,;\t])/i;
const LABEL = /^(\p{L}+\.? ?[ #] ?\d{1,7}:?|\p{L}[\p{L}\d ]{0,40}:|\[[\p{L} ]+\]|([-=*]{2,}) ?\p{L}[\p{L}\d ]* ?\2)$/u;
const QQWING_STATISTIC =
  /^(Number of [A-Z][\w /]{1,40}: \d{1,9}|Difficulty: \w{1,20}|Time: [\d.e-]{1,15} milliseconds|The solution to the puzzle is unique\.|There (are|is) (\d+|no) solutions? to the puzzle\.|\d+ puzzles? (generated|solved) in [\d.e-]+ seconds\.)$/;
/** HoDoKu's library format, with a list of eliminated candidates after the grid. */
const CANDIDATE_ELIMINATIONS = /^:\d{4}[^:]{0,9}:[^:]{0,20}:[\d.+]{81,162}:\s*\d{3}/;

export const PENCIL_MARKS_MESSAGE =
  'these are pencil marks, which are not read; write only the givens, with . for every other cell';

export function hasCandidateEliminations(line: string): boolean {
  return CANDIDATE_ELIMINATIONS.test(line);
}

export function isSpreadsheetError(text: string): boolean {
  return SPREADSHEET_ERROR.test(text);
}

export function isComment(line: string): boolean {
  return /^[\s"]*(#|\/\/|%)/.test(line) && !SPREADSHEET_ERROR.test(line);
}

/** Nothing, or only empty fields. */
export function isEmpty(line: string): boolean {
  return /^[\s,;"]*$/.test(line);
}

/** Whether `line` is a horizontal border, only brackets, or a Markdown code fence. */
export function isSeparatorLine(line: string): boolean {
  const asciiText = normalizeToAscii(line);
  if (/^\s*```\w*\s*$/.test(asciiText) || /^[\s,;"'|[\](){}]*$/.test(asciiText)) return true;
  return /^[-=_~+*|:.'\s,;"]*$/.test(asciiText) && /[-=_~*]{2}|[-=] ?[-+]/.test(asciiText);
}

/** A heading between puzzles: `Grid 01`, `Hard:`, `[Easy]`, `== Easy ==`. Other text may be a malformed puzzle. */
export function isLabel(line: string): boolean {
  const text = line.length < 200 ? line.replace(/^[\s"]+|[\s,;"]+$/g, '') : '';
  return LABEL.test(text) || QQWING_STATISTIC.test(text);
}

export function splitLines(text: string): string[] {
  return text.includes('\r') ? text.split(/\r\n|\r|\n/) : text.split('\n');
}

export function wrapInBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
