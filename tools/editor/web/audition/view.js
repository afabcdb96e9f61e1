import { emptyState } from '../ui/widgets.js';

/**
 * @param {HTMLElement} root
 * @returns {import('../main.js').View}
 */
export function createView(root) {
  root.append(emptyState('Audition'));
  return {};
}
