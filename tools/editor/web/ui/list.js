// A list to choose from. Only the rows in sight exist, so it may be of any length.

import { h } from './dom.js';
import { clamp } from './format.js';

const ROW_PX = 26;
const SPARE_ROWS = 8;

/**
 * @template T
 * @param {object} options
 * @param {string} options.label
 * @param {(item: T) => string} options.keyOf
 * @param {(item: T) => import('./dom.js').Child[]} options.render
 * @param {(item: T) => void} options.onSelect
 * @param {(item: T) => void} [options.onActivate] Enter, or a double click
 */
export function createList({ label, keyOf, render, onSelect, onActivate }) {
  /** @type {T[]} */
  let items = [];
  /** @type {string | null} */
  let selectedKey = null;
  const id = `list-${crypto.randomUUID()}`;
  const rows = h('div', { class: 'list-rows', role: 'presentation' });
  const element = h(
    'div',
    {
      class: 'list',
      role: 'listbox',
      tabindex: 0,
      'aria-label': label,
      onscroll: draw,
      onkeydown: handleKey,
      onmousedown: (event) => press(event),
    },
    rows,
  );
  new ResizeObserver(draw).observe(element);

  const selectedIndex = () => items.findIndex((item) => keyOf(item) === selectedKey);

  /**
   * @param {T} item
   * @param {number} index
   */
  function row(item, index) {
    const attributes = {
      class: 'row',
      role: 'option',
      id: `${id}-${index}`,
      'data-index': index,
      'aria-selected': keyOf(item) === selectedKey,
      'aria-posinset': index + 1,
      'aria-setsize': items.length,
    };
    return h('div', attributes, ...render(item));
  }

  function draw() {
    const top = Math.min(Math.floor(element.scrollTop / ROW_PX), items.length);
    const first = Math.max(top - SPARE_ROWS, 0);
    const end = top + Math.ceil(element.clientHeight / ROW_PX) + SPARE_ROWS;
    rows.style.height = `${items.length * ROW_PX}px`;
    rows.style.paddingTop = `${first * ROW_PX}px`;
    rows.replaceChildren(...items.slice(first, end).map((item, i) => row(item, first + i)));
    const selected = rows.querySelector('[aria-selected=true]');
    if (selected) element.setAttribute('aria-activedescendant', selected.id);
    else element.removeAttribute('aria-activedescendant');
  }

  /** @param {number} index */
  function choose(index) {
    const top = index * ROW_PX;
    element.scrollTop = clamp(element.scrollTop, top + ROW_PX - element.clientHeight, top);
    if (keyOf(items[index]) === selectedKey) return;
    selectedKey = keyOf(items[index]);
    draw();
    onSelect(items[index]);
  }

  /** @param {MouseEvent} event */
  function press(event) {
    const pressed = /** @type {Element} */ (event.target).closest('.row');
    if (!(pressed instanceof HTMLElement)) return;
    const index = Number(pressed.dataset.index);
    event.preventDefault();
    element.focus();
    choose(index);
    if (event.detail > 1) onActivate?.(items[index]);
  }

  /**
   * A search field may pass its keys on to this.
   * @param {KeyboardEvent} event
   */
  function handleKey(event) {
    const at = selectedIndex();
    const page = Math.floor(element.clientHeight / ROW_PX);
    const ends = event.target === element ? { Home: 0, End: Infinity } : {};
    const steps = { ArrowUp: at - 1, ArrowDown: at + 1, PageUp: at - page, PageDown: at + page };
    /** @type {Record<string, number | undefined>} */
    const targets = { ...steps, ...ends, Enter: at };
    const to = targets[event.key];
    if (to === undefined || items.length === 0) return;
    const index = clamp(to, 0, items.length - 1);
    event.preventDefault();
    choose(index);
    if (event.key === 'Enter') onActivate?.(items[index]);
  }

  return {
    element,
    handleKey,
    draw,
    /** @param {T[]} next */
    setItems(next) {
      items = next;
      draw();
    },
    /**
     * Marks a row, without a call of onSelect.
     * @param {string | null} key
     */
    select(key) {
      if (key === selectedKey) return;
      selectedKey = key;
      draw();
      if (selectedIndex() >= 0) choose(selectedIndex());
    },
  };
}
