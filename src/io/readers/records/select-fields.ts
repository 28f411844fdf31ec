// Chooses the puzzle and answer fields of every format: by option, else by name, else by content.
import { UsageError } from '../../../util/errors.ts';
import { formatChoices } from '../../../util/format.ts';
import type { InputLayout, ReadOptions, SourceOptions } from '../../types.ts';
import { quoteExcerpt } from '../text/cells.ts';
import { type DetectedGrid, detectGrid, inferFileLayout } from '../text/layout/shape.ts';
import { containsProse, findGrids } from './free-text.ts';
import { isRoundedGrid, rejectRoundedGrids } from './rounding.ts';
import { rejectTokenArrays } from './token-arrays.ts';

/** Name patterns, in descending priority. */
const PUZZLE_NAMES = [
  /^(puzzles?|quiz(z?es)?)$/,
  /^(questions?|problems?|clues|givens|mission|unsolved|initial|start|inputs?|task|prompt|user|human)$/,
  /^(sudokus?|boards?|grids?)$/,
  /^(?!.*(solution|answer|(?<!un)solved)).*(puzzle|quiz|question|problem|unsolved)/,
];
const PREDICTION_NAME =
  /^(model|y)?pred(s|ictions?|icted)?(solution|answer|grid|board)?$|^model(answer|output|solution|response)$/;
const SOLUTION_NAME = /^(solutions?|answers?|solved)$/;
const ANSWER_NAMES = [
  PREDICTION_NAME,
  /predict|^pred|model|llm|gpt|respons|reply|completion|generat|attempt|^(guess|outputs?|assistant)$/,
  /^solution$/,
  SOLUTION_NAME,
  /solution|answer|(?<!un)solved|^(labels?|targets?|ideal|groundtruth)$/,
];

/** A field of the sample: its text and detected grid in each record. */
export interface SampledField {
  /** Empty without a header. A nested field is named by its path, as in `metadata.puzzle`. */
  name: string;
  isNested?: boolean;
  texts: string[];
  grids: (DetectedGrid | undefined)[];
}

export interface FieldSample {
  inputName: string;
  fields: SampledField[];
  /** The line of each record. */
  lines: number[];
}

/** Indices into the sample's fields. */
export interface SelectedFields {
  layout: InputLayout;
  puzzle: number;
  answers?: number;
  kept: number[];
}

export function sampleField(name: string, texts: string[], options: ReadOptions, delimiter?: string): SampledField {
  const findGrid = (text: string): DetectedGrid | undefined =>
    detectGrid(text, options, delimiter) ?? (containsProse(text) ? findGrids(text, options).at(-1) : undefined);
  return { name, texts, grids: texts.map(findGrid) };
}

function normalizeName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
}

/** A nested field is ranked by the last key of its path. */
function getNameRank(name: string, patterns: RegExp[]): number {
  const key = normalizeName(name.slice(name.search(/[^.]*$/)));
  const rank = patterns.findIndex((pattern) => pattern.test(key));
  return rank < 0 ? Infinity : rank;
}

/** Whether `name` denotes answers regardless of the content. */
export function isAnswerName(name: string): boolean {
  return getNameRank(name, [PREDICTION_NAME, SOLUTION_NAME]) < Infinity;
}

/** Lower is better, and Infinity is no answer name. */
export function getAnswerRank(name: string): number {
  return getNameRank(name, ANSWER_NAMES);
}

export function isGridName(name: string): boolean {
  return getNameRank(name, PUZZLE_NAMES) < PUZZLE_NAMES.length - 1 || isAnswerName(name);
}

function filterByBestName(fields: SampledField[], patterns: RegExp[]): SampledField[] {
  const ranks = fields.map(({ name, isNested }) => getNameRank(name, patterns) + (isNested ? 0.5 : 0));
  const bestRank = Math.min(...ranks);
  return fields.filter((_, index) => ranks[index] === bestRank);
}

/** Returns the index of the field that an option names. */
export function resolveFieldIndex(optionName: string, selector: string | number, sample: FieldSample): number {
  const { inputName, fields } = sample;
  const text = String(selector).trim();
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= fields.length) return Number(text) - 1;
  const names = fields.map(({ name }) => name);
  const findMatches = (normalize: (name: string) => string): number[] =>
    [...names.keys()].filter((index) => names[index] !== '' && normalize(names[index]) === normalize(text));
  const matches = names.includes(text) ? findMatches(String) : findMatches(normalizeName);
  if (matches.length === 1) return matches[0];
  const displayNames = names.slice(0, 12).map(quoteExcerpt).join(', ') + (names.length > 12 ? ', ...' : '');
  const hint = names.some(Boolean)
    ? `its columns are ${displayNames}`
    : `it has no header, so use a number from 1 to ${fields.length}`;
  throw new UsageError((nameOption) =>
    matches.length > 1
      ? `${inputName} has several columns named ${quoteExcerpt(text)}; set ${nameOption(optionName)} to a column number`
      : `${nameOption(optionName)}: ${inputName} has no column ${quoteExcerpt(text)}; ${hint}`,
  );
}

function listGrids({ grids }: SampledField): DetectedGrid[] {
  return grids.filter((grid) => grid !== undefined);
}

function getIncompleteShare(field: SampledField): number {
  return listGrids(field).filter(({ hasBlanks }) => hasBlanks).length / (listGrids(field).length || 1);
}

function holdsMalformedGrids({ texts }: SampledField): boolean {
  const isMalformedGrid = (text: string): boolean =>
    isRoundedGrid(text) || (text.replace(/[^\d.]/g, '').length > 30 && !containsProse(text));
  return texts.filter(isMalformedGrid).length * 2 > texts.filter(Boolean).length;
}

/** A name counts only if the content is consistent with it: `clues` may be a count. */
function findPuzzleCandidates(fields: SampledField[]): SampledField[] {
  const isNamed = ({ name }: SampledField): boolean => getNameRank(name, PUZZLE_NAMES) < Infinity;
  const gridFields = fields.filter((field) => listGrids(field).length > 0);
  // An id may resemble a small grid.
  const getMaxSize = (field: SampledField): number => Math.max(...listGrids(field).map(({ size }) => size));
  const hasLargeGrids = gridFields.some((field) => getMaxSize(field) > 4);
  const incompleteFields = gridFields.filter(
    (field) => getIncompleteShare(field) > 0 && (isNamed(field) || !hasLargeGrids || getMaxSize(field) > 4),
  );
  const malformedFields = fields.filter((field) => !gridFields.includes(field) && holdsMalformedGrids(field));
  const emptyFields = fields.filter(({ texts }) => !texts.some(Boolean));
  const tiers = [
    incompleteFields.filter(isNamed),
    [...(incompleteFields.length === 0 ? [...gridFields, ...emptyFields] : []), ...malformedFields].filter(isNamed),
    incompleteFields.filter((field) => getIncompleteShare(field) > 0.5 && getAnswerRank(field.name) === Infinity),
    gridFields.some(isNamed) ? gridFields : incompleteFields,
    malformedFields,
    gridFields,
  ];
  const tierIndex = tiers.findIndex((tier) => tier.length > 0);
  return tierIndex === 0 || tierIndex === 1
    ? filterByBestName(tiers[tierIndex], PUZZLE_NAMES)
    : (tiers[tierIndex] ?? []);
}

function selectPuzzleField({ inputName, fields, lines }: FieldSample, answerField?: SampledField): SampledField {
  const candidates = findPuzzleCandidates(fields.filter((field) => field !== answerField));
  if (candidates.length === 0) {
    const suffix = answerField ? ' other than the answer column' : '';
    throw new UsageError(`${inputName} contains no puzzles${suffix}`, { code: 'invalid-input' });
  }
  // Without a header, multi-word names move the puzzle to different columns in different rows.
  const isMisaligned =
    fields.every(({ name }) => !name) && lines.every((_, row) => fields.filter(({ grids }) => grids[row]).length < 2);
  if (candidates.length === 1 || isMisaligned)
    return candidates.sort((a, b) => listGrids(b).length - listGrids(a).length)[0];
  for (const { texts } of candidates) rejectRoundedGrids(inputName, lines, texts, candidates.at(-1)?.texts);
  const displayNames = candidates
    .slice(0, 6)
    .map((field) => (field.name ? quoteExcerpt(field.name) : String(fields.indexOf(field) + 1)));
  throw new UsageError(
    (nameOption) =>
      `in ${inputName}, the puzzles could be in column ${formatChoices(displayNames)}; choose one with ${nameOption('column')}`,
    { code: 'invalid-input' },
  );
}

export function selectAnswerField(fields: SampledField[], puzzleField: SampledField): SampledField | undefined {
  const sizes = new Set(listGrids(puzzleField).map(({ size }) => size));
  const candidates = fields.filter((field) => {
    const { name, texts } = field;
    if (field === puzzleField) return false;
    if (listGrids(field).some(({ size }) => sizes.has(size) || sizes.size === 0))
      return getAnswerRank(name) < Infinity || getIncompleteShare(field) < 0.5;
    if (name === '') return holdsMalformedGrids(field);
    // `solutions` may be a count, `solved` a flag, and `answer` the parent of the grid's field.
    const isOtherData =
      texts.some(Boolean) && texts.every((text) => /^(\d{0,9}(\.0)?|true|false|yes|no|\{".*)$/i.test(text));
    return isAnswerName(name) && !isOtherData;
  });
  return filterByBestName(candidates, ANSWER_NAMES)[0];
}

function findGroupField(sample: FieldSample, selector?: string): number | undefined {
  const isComputed = selector === 'difficulty' && !sample.fields.some(({ name }) => normalizeName(name) === selector);
  return selector === undefined || isComputed ? undefined : resolveFieldIndex('by', selector, sample);
}

/** `gridFieldCount` is the number of fields per grid. */
export function selectFields(sample: FieldSample, options: SourceOptions, gridFieldCount = 1): SelectedFields {
  const { inputName, fields, lines } = sample;
  const getOptionField = (optionName: 'column' | 'answers'): SampledField | undefined =>
    options[optionName] === undefined ? undefined : fields[resolveFieldIndex(optionName, options[optionName], sample)];
  const explicitAnswerField = getOptionField('answers');
  if (options.offset === undefined && !fields.some((field) => getIncompleteShare(field) > 0))
    for (const { texts } of fields) rejectTokenArrays(inputName, texts);
  const puzzleField = getOptionField('column') ?? selectPuzzleField(sample, explicitAnswerField);
  const answerField = explicitAnswerField ?? selectAnswerField(fields, puzzleField);
  rejectRoundedGrids(inputName, lines, puzzleField.texts, answerField?.texts);
  if (options.column !== undefined && listGrids(puzzleField).length === 0) {
    throw new UsageError(
      (nameOption) =>
        `${nameOption('column')}: column ${quoteExcerpt(String(options.column))} of ${inputName} contains no puzzles`,
    );
  }
  const puzzle = fields.indexOf(puzzleField);
  const answers = answerField && fields.indexOf(answerField);
  const isCell = (index: number): boolean =>
    gridFieldCount > 1 &&
    [puzzle, answers].some((first) => first !== undefined && index >= first && index < first + gridFieldCount);
  const isUsed = ({ name, texts, isNested }: SampledField): boolean =>
    !isNested && (name !== '' || texts.some(Boolean));
  const kept =
    options.keep === 'all'
      ? [...fields.keys()].filter((index) => isUsed(fields[index]) && !isCell(index))
      : [...new Set(options.keep?.map((selector) => resolveFieldIndex('keep', selector, sample)))];
  const groupField = findGroupField(sample, options.groupColumn);
  const isHidden = groupField !== undefined && !kept.includes(groupField);
  if (isHidden) kept.push(groupField);
  const getName = (index: number): string => fields[index].name || `column_${index + 1}`;
  const layout = {
    ...inferFileLayout(inputName, listGrids(puzzleField), answerField ? listGrids(answerField) : [], options),
    hasAnswers: answers !== undefined,
    answerName: answers === undefined ? undefined : getName(answers),
    kept: kept.map(getName),
    groupColumn: groupField === undefined ? undefined : { keptIndex: kept.indexOf(groupField), isHidden },
    keptGridIndices: { puzzle: kept.indexOf(puzzle), answers: kept.indexOf(answers ?? -1) },
  };
  return { layout, puzzle, answers, kept };
}
