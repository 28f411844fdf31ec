import type { ChoiceLabels, ProblemTrace } from '../../../search/trace.ts';
import { describeChoiceEvent } from '../labels.ts';
import type { ProblemView } from './problem-view.ts';
import { getPathFromRoot, type TreeNode } from './tree.ts';

/** Shows the current path of any problem as a list of choices. */
export class PathView implements ProblemView {
  readonly #events: ProblemTrace['events'];
  readonly #list = document.createElement('ol');

  constructor({ events }: ProblemTrace, container: HTMLElement) {
    this.#events = events;
    Object.assign(this.#list, { id: 'path', ariaLabel: 'Current path', tabIndex: 0 });
    container.append(this.#list);
  }

  describeStep(step: number): string {
    return describeChoiceEvent(this.#events[step - 1]);
  }

  formatVariable(node: TreeNode): string {
    return this.#getLabels(node).variable;
  }

  formatValue(node: TreeNode): string {
    return this.#getLabels(node).value;
  }

  showStep(node: TreeNode, step: number): void {
    const event = this.#events[step - 1]?.event;
    const items = getPathFromRoot(node)
      .slice(1)
      .map((pathNode) => {
        const item = document.createElement('li');
        item.textContent = `${this.formatVariable(pathNode)} = ${this.formatValue(pathNode)}`;
        if (pathNode === node || event === 'solution') item.dataset.state = event;
        return item;
      });
    this.#list.replaceChildren(...items);
    this.#list.scrollTop = this.#list.scrollHeight;
  }

  #getLabels(node: TreeNode): ChoiceLabels {
    return this.#events[node.createdStep - 1] as ChoiceLabels;
  }
}
