import type { Recording } from '../../../search/trace-recorder.ts';
import { formatInteger } from '../../../util/format.ts';
import { clampNumber, findPartitionPoint, getElementById } from './elements.ts';
import type { ProblemView } from './problem-view.ts';
import { buildTree, type SearchStep, type Tree } from './tree.ts';
import { TreeView } from './tree-view.ts';

/** Appended to the caption of the last step. */
const END_CAPTIONS: Record<Recording<unknown>['end'], string> = {
  solved: 'Search finished.',
  exhausted: 'Search finished.',
  cut: 'Trace truncated.',
  timeout: 'Search timed out.',
  error: 'Search failed.',
};

/** A hidden tab receives no animation frames; this cap makes playback resume without skipping steps. */
const MAX_FRAME_MS = 250;

/** Stores the current step and synchronizes all views with it. */
export class Player {
  readonly treeView: TreeView;
  readonly #trace: Recording<SearchStep>;
  readonly #tree: Tree;
  readonly #problemView: ProblemView;
  /** The step numbers of each event type, in ascending order. */
  readonly #stepsByEvent = {
    place: [] as number[],
    reject: [] as number[],
    undo: [] as number[],
    solution: [] as number[],
  };
  #step = 0;
  #frameId?: number;

  constructor(trace: Recording<SearchStep>, problemView: ProblemView) {
    this.#trace = trace;
    this.#tree = buildTree(trace.events);
    this.#problemView = problemView;
    this.treeView = new TreeView(this.#tree, problemView, (step) => this.goToStep(step));
    for (const [index, { event }] of trace.events.entries()) this.#stepsByEvent[event].push(index + 1);
    this.#renderStep(0);
  }

  goToStep(step: number): void {
    this.#setFrame(undefined);
    this.#renderStep(step);
  }

  moveBySteps(steps: number): void {
    this.goToStep(this.#step + steps);
  }

  /** Wraps around from the last solution to the first. */
  goToNextSolution(): void {
    const { solution } = this.#stepsByEvent;
    this.goToStep(solution.find((step) => step > this.#step) ?? solution[0] ?? this.#step);
  }

  togglePlayback(): void {
    if (this.#frameId !== undefined) return void this.#setFrame(undefined);
    const lastStep = this.#trace.events.length;
    if (this.#step === lastStep) this.#renderStep(0);
    let previousTime = performance.now();
    let pendingSteps = 1;
    const advanceFrame = (now: number): void => {
      pendingSteps +=
        (clampNumber(now - previousTime, 0, MAX_FRAME_MS) / 1000) *
        Number(getElementById<HTMLSelectElement>('speed').value);
      previousTime = now;
      if (pendingSteps >= 1) this.#renderStep(this.#step + Math.floor(pendingSteps));
      pendingSteps %= 1;
      if (this.#step < lastStep) this.#frameId = requestAnimationFrame(advanceFrame);
      else this.#setFrame(undefined);
    };
    this.#setFrame(requestAnimationFrame(advanceFrame));
  }

  #setFrame(frameId: number | undefined): void {
    if (this.#frameId !== undefined) cancelAnimationFrame(this.#frameId);
    this.#frameId = frameId;
    getElementById('play').textContent = frameId === undefined ? 'Play' : 'Pause';
    // Disable announcements during playback: steps change too fast for a screen reader.
    getElementById('caption').ariaLive = frameId === undefined ? 'polite' : 'off';
  }

  #renderStep(requestedStep: number): void {
    const { events } = this.#trace;
    const step = clampNumber(requestedStep, 0, events.length);
    this.#step = step;
    const current = events[step - 1];
    const description = current ? this.#problemView.describeStep(step) : 'Initial state';
    getElementById('caption').textContent =
      step === events.length ? `${description}. ${END_CAPTIONS[this.#trace.end]}` : description;
    getElementById('caption').dataset.event = current?.event ?? '';
    getElementById('step').textContent = `${formatInteger(step)} / ${formatInteger(events.length)}`;
    getElementById('step').style.minWidth = `${2 * formatInteger(events.length).length + 3}ch`;
    getElementById<HTMLInputElement>('slider').valueAsNumber = step;
    for (const [event, steps] of Object.entries(this.#stepsByEvent)) {
      getElementById(`count-${event}`).textContent = formatInteger(
        findPartitionPoint(steps, (eventStep) => eventStep <= step),
      );
    }
    this.#problemView.showStep(this.#tree.nodeByStep[step], step);
    this.treeView.showStep(step);
  }
}
