// The small parts that every view uses.

import { h, svg } from './dom.js';

/** @typedef {import('./dom.js').Child} Child */

const ICONS = {
  play: 'M4.5 2.8v10.4L13 8z',
  stop: 'M4 4h8v8H4z',
  pause: 'M4.5 3.5h1.5v9H4.5zM10 3.5h1.5v9H10z',
  release: 'M2 8h8M7 4.5 10.5 8 7 11.5M13.5 3.5v9',
  loop: 'M3 7.5V7a2.5 2.5 0 0 1 2.5-2.5H13L11 2.5M13 8.5V9a2.5 2.5 0 0 1-2.5 2.5H3l2 2',
  undo: 'M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7',
  redo: 'M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3',
  close: 'M4 4l8 8M12 4l-8 8',
};
const SOLID_ICONS = ['play', 'stop', 'pause'];

/** @param {keyof ICONS} name */
export function icon(name) {
  const kind = SOLID_ICONS.includes(name) ? 'icon solid' : 'icon';
  const path = svg('path', { d: ICONS[name] });
  return svg('svg', { class: kind, viewBox: '0 0 16 16', 'aria-hidden': true }, path);
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {{icon?: keyof ICONS, kind?: 'primary' | 'quiet', keys?: string, iconOnly?: boolean}} [options]
 */
export function button(label, onclick, options = {}) {
  return h(
    'button',
    {
      class: `button ${options.kind ?? ''}`,
      'aria-label': options.iconOnly ? label : null,
      title: options.keys ? `${label} (${options.keys})` : options.iconOnly && label,
      onclick: () => onclick(),
    },
    options.icon && icon(options.icon),
    !options.iconOnly && label,
  );
}

/**
 * A titled region. Content that should scroll goes in an element of the class `panel-body`.
 * @param {string} title
 * @param {{class?: string, tools?: Child[]}} options
 * @param {Child[]} children
 */
export function panel(title, options, ...children) {
  return h(
    'section',
    { class: `panel ${options.class ?? ''}`, 'aria-label': title },
    h('header', {}, h('h2', {}, title), ...(options.tools ?? [])),
    ...children,
  );
}

/**
 * What stands where there is nothing to show.
 * @param {string} title
 * @param {Child[]} advice
 */
export function emptyState(title, ...advice) {
  return h('div', { class: 'empty' }, h('strong', {}, title), h('p', {}, ...advice));
}
