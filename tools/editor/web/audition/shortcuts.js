// Keys that work anywhere in the view, unless what has the focus needs them.

import { isTyping } from '../ui/dom.js';

/**
 * @param {Record<string, (() => void) | undefined>} actions by key in lower case, and `undo` and `redo`
 * @returns {import('../main.js').View}
 */
export function createShortcuts(actions) {
  let isUsingMouse = false;

  /** @param {KeyboardEvent} event */
  function actionFor(event) {
    const key = event.key.toLowerCase();
    const target = /** @type {Element} */ (event.target);
    const isSearching = target.matches('[type=search]:not(:placeholder-shown)');
    if (event.ctrlKey || event.metaKey) {
      const isStep = (key === 'z' || key === 'y') && !isSearching && !target.matches('.dirty');
      return isStep && actions[key === 'y' || event.shiftKey ? 'redo' : 'undo'];
    }
    if (key === 'escape') return !isSearching && actions[key];
    // Whoever has just clicked a button or picked a value expects Space to play, not to do it again.
    if (key === ' ' && target.matches('button, select')) return isUsingMouse && actions[key];
    return !isTyping(event) && !event.altKey && actions[key];
  }

  /** @param {KeyboardEvent} event */
  function handleKey(event) {
    if (event.key === 'Tab') isUsingMouse = false;
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  }

  addEventListener('pointerdown', () => (isUsingMouse = true));
  return {
    show: () => addEventListener('keydown', handleKey),
    hide: () => removeEventListener('keydown', handleKey),
  };
}
