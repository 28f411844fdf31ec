// The entry point of the trace page. The build bundles it, and html.ts inlines the bundle.

import type { AnyTrace } from '../../../search/trace.ts';
import { BoardView } from './board-view.ts';
import { getElementById } from './elements.ts';
import { bindShortcuts } from './keyboard.ts';
import { PathView } from './path-view.ts';
import { Player } from './player.ts';

const ZOOM_STEP = 1.25;

function readEmbeddedTrace(): Promise<AnyTrace> {
  const bytes = Uint8Array.from(atob(getElementById('trace').textContent), (byte) => byte.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}

function bindControls(player: Player): void {
  const actions: [button: string, keys: string[], action: () => void][] = [
    ['first', ['home'], () => player.goToStep(0)],
    ['back', ['arrowleft'], () => player.moveBySteps(-1)],
    ['play', [' '], () => player.togglePlayback()],
    ['forward', ['arrowright'], () => player.moveBySteps(1)],
    ['last', ['end'], () => player.goToStep(Infinity)],
    ['solution', ['s'], () => player.goToNextSolution()],
    ['zoom-out', ['-', '_'], () => player.treeView.scaleZoom(1 / ZOOM_STEP)],
    ['zoom-in', ['+', '='], () => player.treeView.scaleZoom(ZOOM_STEP)],
  ];
  for (const [button, , action] of actions) getElementById(button).addEventListener('click', action);
  bindShortcuts(new Map(actions.flatMap(([, keys, action]) => keys.map((key) => [key, action]))));
  const slider = getElementById<HTMLInputElement>('slider');
  slider.addEventListener('input', () => player.goToStep(slider.valueAsNumber));
}

const trace = await readEmbeddedTrace();
getElementById<HTMLButtonElement>('solution').disabled = trace.solutions === 0;
const container = getElementById('state');
bindControls(new Player(trace, 'problem' in trace ? new PathView(trace, container) : new BoardView(trace, container)));
