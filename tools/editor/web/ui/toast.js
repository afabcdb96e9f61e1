// Short messages in a corner. A call that fails, and that nothing catches, ends up here.

import { ApiError } from '../api.js';
import { h } from './dom.js';
import { button } from './widgets.js';

const LIFE_MS = { info: 3000, error: 10000 };
const MAX_TOASTS = 3;

const shelf = h('div', { class: 'toasts', 'aria-live': 'polite' });
document.body.append(shelf);

/**
 * One with an action stays until it is answered.
 * @param {string} message
 * @param {{kind?: 'info' | 'error', action?: {label: string, run: () => void}}} [options]
 */
export function toast(message, { kind = 'info', action } = {}) {
  const close = () => element.remove();
  const act = () => {
    close();
    action?.run();
  };
  const element = h(
    'div',
    { class: `toast ${kind}`, role: kind === 'error' ? 'alert' : 'status' },
    h('span', {}, message),
    action && button(action.label, act),
    button('Dismiss', close, { icon: 'close', kind: 'quiet', iconOnly: true }),
  );
  const others = [...shelf.children].filter((other) => other.firstChild?.textContent !== message);
  shelf.replaceChildren(...others.slice(1 - MAX_TOASTS), element);
  if (!action) setTimeout(close, LIFE_MS[kind]);
}

addEventListener('unhandledrejection', (event) => {
  if (event.reason instanceof ApiError) {
    event.preventDefault();
    toast(event.reason.message, { kind: 'error' });
  }
});
