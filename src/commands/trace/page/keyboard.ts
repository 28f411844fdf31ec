/** Returns whether `control` needs `key` to be operable without a pointer. The speed menu has the up and down arrows. */
function isControlKey(control: HTMLElement, key: string): boolean {
  return key === ' ' ? control.matches('button') : key.startsWith('Arrow') && control.matches('#tree');
}

/**
 * Runs the action of each lowercase key, wherever the focus is. Only a control with keyboard focus keeps its own keys.
 * `:focus-visible` cannot identify that focus, since it also matches a clicked control once a key is pressed.
 */
export function bindShortcuts(actionsByKey: ReadonlyMap<string, () => void>): void {
  let hasPointerFocus = false;
  document.addEventListener('pointerdown', () => {
    hasPointerFocus = true;
  });
  document.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'Tab') hasPointerFocus = false;
    const control = event.target as HTMLElement;
    const action = actionsByKey.get(event.key.toLowerCase());
    if (!action || (!hasPointerFocus && isControlKey(control, event.key))) return;
    event.preventDefault();
    // A clicked control would otherwise gain a focus ring, which suggests that Space activates it.
    if (hasPointerFocus) control.blur();
    action();
  });
}
