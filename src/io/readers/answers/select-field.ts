// Chooses the field of an answers file, which has no puzzle field and may have no grid at all.
import { UsageError } from '../../../util/errors.ts';
import type { SourceOptions } from '../../types.ts';
import {
  type FieldSample,
  getAnswerRank,
  resolveFieldIndex,
  type SampledField,
  type SelectedFields,
  selectAnswerField,
} from '../records/select-fields.ts';
import { BLANKS } from '../text/alphabet.ts';
import { quoteExcerpt } from '../text/cells.ts';

const NO_PUZZLE_FIELD: SampledField = { name: '', texts: [], grids: [] };
/** A model's output, even if no sampled record has a grid in it. */
const RESPONSE_NAME = /(^|\.)(responses?|reply|completions?|outputs?|assistant)$/i;
export const ID_NAME = /^(|id|idx|index|line|row|(puzzle|row)_?id)$/i;

export function createAmbiguousFieldError(reason: string): UsageError {
  return new UsageError((nameOption) => `${reason}; choose the answer column with ${nameOption('answers')}`, {
    code: 'invalid-input',
  });
}

function listCandidates(fields: SampledField[]): SampledField[] {
  const leafFields = fields.filter(({ name }) => !fields.some((other) => other.name.startsWith(`${name}.`)));
  const best = selectAnswerField(leafFields, NO_PUZZLE_FIELD);
  const bestRank = getAnswerRank(best?.name ?? '');
  const responseFields = leafFields.filter(({ name }) => RESPONSE_NAME.test(name) && getAnswerRank(name) < bestRank);
  if (responseFields.length > 0) return responseFields;
  if (!best) return leafFields.length === 1 ? leafFields : leafFields.filter(({ name }) => !ID_NAME.test(name));
  const otherFields = leafFields.filter((field) => field !== best);
  const second = selectAnswerField(otherFields, NO_PUZZLE_FIELD);
  return second && getAnswerRank(second.name) === bestRank ? [best, second] : [best];
}

/** The answer field takes the position of the puzzle field, so that a reader loads only that column. */
export function selectAnswerFileField(sample: FieldSample, { answers }: SourceOptions): SelectedFields {
  const { inputName, fields } = sample;
  const candidates =
    answers === undefined ? listCandidates(fields) : [fields[resolveFieldIndex('answers', answers, sample)]];
  const getName = (field: SampledField): string => field.name || `column_${fields.indexOf(field) + 1}`;
  if (candidates.length !== 1) {
    const names = (candidates.length > 0 ? candidates : fields)
      .slice(0, 6)
      .map((field) => quoteExcerpt(getName(field)));
    throw createAmbiguousFieldError(`in ${inputName}, the answers could be in any of ${names.join(', ')}`);
  }
  const [field] = candidates;
  return {
    layout: {
      // The answers are parsed later, each in the size and alphabet of its puzzle.
      box: [3, 3],
      symbols: '123456789',
      blanks: BLANKS,
      hasAnswers: false,
      isAnswerFile: true,
      answerName: getName(field),
      kept: [],
    },
    puzzle: fields.indexOf(field),
    kept: [],
  };
}
