import { inspect } from 'node:util';
import type { ChoiceEvent, ChoiceLabels, ProblemTrace } from '../../search/trace.ts';
import { recordSearch, type SearchFailure, type StepRecorder } from '../../search/trace-recorder.ts';
import type { TraceLimits } from '../../search/trace-target.ts';
import { getErrorMessage, UsageError } from '../../util/errors.ts';
import type { TraceInputOptions, Tracer } from '../definition.ts';
import { describeParseFailure, type InstanceInput, type InstanceText, readInstances } from './instances.ts';
import type { UserStrategy } from './loader.ts';
import { findSolutionError, parseInstance } from './solve.ts';
import type { ChoiceSearch, ProblemMeter } from './types.ts';

type TracedInstance = InstanceText & InstanceInput;

export const userTracer: Tracer<UserStrategy, TracedInstance> = { strategies: [], loadInstance, recordTrace };

async function loadInstance(subject: string | number, options: TraceInputOptions): Promise<TracedInstance> {
  const { line, instanceUnit = 'line', parameterValues: parameters = {} } = options;
  for await (const instances of readInstances(String(subject), instanceUnit)) {
    const instance = instances.find((candidate) => candidate.line === (line ?? candidate.line));
    if (instance) return { ...instance, parameters };
  }
  const location = line === undefined ? '' : ` that starts on line ${line}`;
  throw new UsageError(`${subject} has no instance${location}`, { code: 'invalid-input' });
}

function formatLabel(value: unknown): string {
  return typeof value === 'string' ? value : inspect(value, { breakLength: Infinity, compact: true });
}

function recordTrace(strategy: UserStrategy, input: TracedInstance, limits: TraceLimits): ProblemTrace {
  const { userProblem } = strategy;
  const labelsBySlot = new Map<number, ChoiceLabels>();
  /** Set by an `explore` strategy, whose slots and values are not its choices. */
  let choiceLabels: ChoiceLabels | undefined;
  let solutionText = '';

  function runSearch(recorder: StepRecorder<ChoiceEvent>): void {
    const parseInput = (): unknown => {
      try {
        return parseInstance(userProblem, input);
      } catch (error) {
        throw new Error(describeParseFailure(input, getErrorMessage(error), Object(error).line));
      }
    };
    const [instance, verifierInstance] = [parseInput(), parseInput()];
    const meter: ProblemMeter<unknown> = {
      // The values of a slot are unknown, so rejections cannot be inferred.
      visit() {},
      place: (slot, value, guess) => recorder.place(slot, value, Boolean(guess)),
      undo: (slot) => recorder.undo(slot),
      solution(solution) {
        const error = findSolutionError(userProblem, verifierInstance, solution);
        if (error) throw new Error(error);
        solutionText = String(userProblem.definition.formatSolution(solution, verifierInstance));
        return recorder.solution([]);
      },
    };
    const wrapSearch = (search: ChoiceSearch<unknown>): ChoiceSearch<unknown> => {
      const currentPath: unknown[] = [];
      let [isGuess, canContinue] = [false, true];
      const describeChoice = (choice: unknown): ChoiceLabels => {
        const defaults = { variable: `choice ${currentPath.length + 1}`, value: choice };
        const { variable, value } = search.describeChoice?.(choice, currentPath) ?? defaults;
        return { variable: formatLabel(variable), value: formatLabel(value) };
      };
      // The engine calls `place` before `apply`, which is the first to receive the choice.
      meter.place = (_slot, _value, guess) => {
        isGuess = guess;
        return canContinue;
      };
      return {
        choices: (path) => search.choices(path),
        isSolution: (path) => search.isSolution(path),
        isValid(choice, path) {
          if (search.isValid(choice, path)) return true;
          canContinue = recorder.addStep(() => ({ event: 'reject', ...describeChoice(choice) }));
          return false;
        },
        apply(choice) {
          choiceLabels = describeChoice(choice);
          canContinue = recorder.place(currentPath.length, 0, isGuess);
          search.apply(choice);
          currentPath.push(choice);
        },
        undo(choice) {
          currentPath.pop();
          recorder.undo(currentPath.length);
          search.undo(choice);
        },
      };
    };
    strategy.search({ instance, parameters: input.parameters, wrapSearch }, meter);
  }

  const recording = recordSearch<ChoiceEvent>(
    (recorder): SearchFailure | undefined => {
      try {
        return limits.runWithTimeout?.(() => runSearch(recorder)) ? undefined : { end: 'timeout' };
      } catch (error) {
        return { end: 'error', error: getErrorMessage(error) };
      }
    },
    {
      minValue: 0,
      maxValue: 0,
      createPlaceEvent(slot, value) {
        const labels = choiceLabels ?? { variable: `slot ${formatLabel(slot)}`, value: formatLabel(value) };
        labelsBySlot.set(slot, labels);
        return { event: 'place', ...labels };
      },
      createRejectEvent: () => undefined,
      createUndoEvent: (slot) => ({ event: 'undo', ...(labelsBySlot.get(slot) as ChoiceLabels) }),
      createSolutionEvent: () => ({ event: 'solution', solution: solutionText }),
    },
    limits,
  );
  return { problem: userProblem.name, instance: input.label, strategy: strategy.name, ...recording };
}
