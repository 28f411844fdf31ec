import type { ProblemTrace } from '../../search/trace.ts';
import { escapeControlCharacters } from '../../util/escape.ts';
import { describeChoiceEvent, formatOutcome, formatTitle } from './labels.ts';

/** Deeper steps keep this indentation, so that the output stays linear in the number of steps. */
const MAX_INDENT_DEPTH = 40;

/** Yields a line for each step, indented by its depth. */
export function* renderPathText(trace: ProblemTrace): Generator<string> {
  yield `${escapeControlCharacters(`${formatTitle(trace)}, by ${trace.strategy}`)}\n\n`;
  const numberWidth = String(trace.events.length).length;
  let depth = 0;
  for (const [index, step] of trace.events.entries()) {
    if (step.event === 'undo') depth--;
    const indent = '  '.repeat(Math.min(depth, MAX_INDENT_DEPTH));
    yield `${String(index + 1).padStart(numberWidth)}  ${indent}${escapeControlCharacters(describeChoiceEvent(step))}\n`;
    if (step.event === 'place') depth++;
  }
  yield `\n${escapeControlCharacters(formatOutcome(trace))}\n`;
}
