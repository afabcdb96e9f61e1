// A sortable table of any length. Only the rows in sight exist, and only changed text is written.

import { h, setChildren } from '../ui/dom.js';

const SPARE_ROWS = 6;

/**
 * @template T
 * @typedef {object} Column
 * @property {string} title
 * @property {string} width a track of a CSS grid
 * @property {(item: T) => string} text
 * @property {(item: T) => string | undefined} [note] a second line, or where rows have one, a tip
 * @property {(item: T) => number} [number] what it sorts by, the highest first
 * @property {string} [class]
 */

/**
 * @param {Element} element
 * @param {string} text
 */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @template T
 * @param {object} options
 * @param {string} options.label
 * @param {Column<T>[]} options.columns
 * @param {number} options.sortBy
 * @param {(item: T) => string} [options.toneOf]
 * @param {boolean} [options.isTall] rows have two lines
 */
export function createTable({ label, columns, sortBy, toneOf, isTall = false }) {
  const rowPx = isTall ? 40 : 24;
  /** @type {T[]} */
  let items = [];
  let isReversed = false;

  const headers = columns.map((column, index) =>
    h(
      'div',
      { role: 'columnheader', class: column.number && 'figure' },
      h('button', { onclick: () => sortOn(index) }, column.title),
    ),
  );
  const rows = h('div', { role: 'rowgroup' });
  const table = h(
    'div',
    { class: 'figures', role: 'table', tabindex: 0, 'aria-label': label, onscroll: draw },
    h('div', { class: 'heads', role: 'row', 'aria-rowindex': 1 }, ...headers),
    rows,
  );
  const blank = h('div', { class: 'blank' });
  table.style.setProperty('--columns', columns.map((column) => column.width).join(' '));
  table.style.setProperty('--row', `${rowPx}px`);
  new ResizeObserver(draw).observe(table);

  function makeRow() {
    const cells = columns.map((column) =>
      h(
        'div',
        { role: 'cell', class: `${column.class ?? ''} ${column.number ? 'figure' : ''}` },
        h('span'),
        isTall && column.note && h('small'),
      ),
    );
    return h('div', { role: 'row' }, ...cells);
  }

  /**
   * @param {Element} row
   * @param {number} index
   */
  function fill(row, index) {
    const item = items[index];
    row.ariaRowIndex = String(index + 2);
    row.setAttribute('data-tone', toneOf?.(item) ?? '');
    columns.forEach((column, i) => {
      const cell = row.children[i];
      const [text, note] = [column.text(item), column.note?.(item) ?? ''];
      write(cell.children[0], text);
      if (cell.children[1]) write(cell.children[1], note);
      cell.setAttribute('title', `${text}\n${note}`.trim());
    });
  }

  function draw() {
    const inSight = Math.ceil(table.clientHeight / rowPx);
    const top = Math.min(Math.floor(table.scrollTop / rowPx), items.length - inSight);
    const first = Math.max(top - SPARE_ROWS, 0);
    const count = Math.min(inSight + 2 * SPARE_ROWS, items.length - first);
    rows.style.height = `${items.length * rowPx}px`;
    rows.style.paddingTop = `${first * rowPx}px`;
    while (rows.children.length > count) rows.lastChild?.remove();
    while (rows.children.length < count) rows.append(makeRow());
    [...rows.children].forEach((row, i) => fill(row, first + i));
  }

  function sort() {
    const { number, text } = columns[sortBy];
    const sign = isReversed === Boolean(number) ? 1 : -1;
    items = items
      .map((item) => ({ item, key: (number ?? text)(item) }))
      .sort((a, b) => sign * (Number(a.key > b.key) - Number(a.key < b.key)))
      .map(({ item }) => item);
    headers.forEach((header, index) => {
      header.ariaSort = index !== sortBy ? null : sign > 0 ? 'ascending' : 'descending';
    });
    draw();
  }

  /** @param {number} index */
  function sortOn(index) {
    isReversed = index === sortBy && !isReversed;
    sortBy = index;
    table.scrollTop = 0;
    sort();
  }

  return {
    element: h('div', { class: 'figures-frame' }, table, blank),
    /**
     * @param {T[]} next
     * @param {HTMLElement} ifEmpty
     */
    set(next, ifEmpty) {
      items = next;
      table.ariaRowCount = String(items.length + 1);
      setChildren(blank, items.length === 0 && ifEmpty);
      sort();
    },
  };
}

/**
 * Whether each of a search's words, which are in lower case, is in one of the texts.
 * @param {string[]} words
 * @param {() => string[]} texts
 */
export function matches(words, texts) {
  const whole = words.length > 0 ? texts().join('\n').toLowerCase() : '';
  return words.every((word) => whole.includes(word));
}

/**
 * @param {string} label
 * @param {string[]} choices
 * @param {() => void} onchange
 */
export function createFilter(label, choices, onchange) {
  const options = choices.map((choice) => h('option', {}, choice));
  return h('select', { class: 'field', 'aria-label': label, onchange }, ...options);
}
