// The files in memory, against the budget, and what holds each.

import { h } from '../ui/dom.js';
import { clamp } from '../ui/format.js';
import { emptyState, panel } from '../ui/widgets.js';
import { createFilter, createTable, matches } from './table.js';
import { size } from './units.js';

/** @typedef {import('./report.js').ResidentFile} ResidentFile */

/** @param {ResidentFile['holders'][number]} holder */
function describeHolder({ type, what, count }) {
  if (type === 'playing') return count > 1 ? `playing ×${count}` : 'playing';
  const verb = ['set', 'preload'].includes(type) ? type : `loaded ${type}`;
  return `${verb} ${what}${count > 1 ? ` ×${count}` : ''}`;
}

/** @param {ResidentFile} file */
function describeHolders({ holders, holderCount }) {
  if (holderCount <= 0) return holderCount === 0 ? 'cached' : 'held';
  const more = holderCount > holders.length ? [`${holderCount - holders.length} more`] : [];
  return [...holders.map(describeHolder), ...more].join(', ');
}

/** @type {import('./table.js').Column<ResidentFile>[]} */
const COLUMNS = [
  {
    title: 'File, and what holds it',
    width: 'minmax(0, 1fr)',
    class: 'path',
    text: (file) => file.path,
    note: describeHolders,
  },
  {
    title: 'Size',
    width: '64px',
    text: (file) => size(file.bytes),
    note: (file) => (file.streams ? 'stream' : ''),
    number: (file) => file.bytes,
  },
];

/** @returns {import('./view.js').Part} */
export function createMemory() {
  /** @type {ResidentFile[]} */
  let files = [];
  /** @type {string[]} */
  let words = [];
  const tally = h('span', { class: 'dim spacer clip' });
  const [heldBar, cachedBar] = [h('div', { class: 'held' }), h('div', { class: 'cached' })];
  const filter = createFilter('Which files', ['All', 'Held', 'Cached'], draw);
  const table = createTable({ label: 'Files', columns: COLUMNS, sortBy: 1, isTall: true });
  const idle = emptyState('Nothing is in memory', 'Files come in when loaded or played.');
  const unmatched = emptyState('No file matches');

  function draw() {
    const shown = files.filter(
      (file) =>
        (filter.value === 'All' || (file.holderCount === 0) === (filter.value === 'Cached')) &&
        matches(words, () => [file.path, describeHolders(file)]),
    );
    table.set(shown, files.length > 0 ? unmatched : idle);
  }

  /**
   * @param {number} bytes
   * @param {number} budgetBytes
   */
  function showBudget(bytes, budgetBytes) {
    const cached = files.reduce((sum, file) => sum + (file.holderCount ? 0 : file.bytes), 0);
    const held = Math.max(bytes - cached, 0);
    tally.textContent = bytes > 0 ? `${size(held)} held, ${size(cached)} cached` : '';
    heldBar.style.width = `${clamp(held / budgetBytes, 0, 1) * 100}%`;
    cachedBar.style.width = `${clamp(cached / budgetBytes, 0, 1) * 100}%`;
  }

  return {
    element: panel(
      'Memory',
      { class: 'memory', tools: [tally, filter] },
      h('div', { class: 'budget', 'aria-hidden': true }, heldBar, cachedBar),
      table.element,
    ),
    take(report) {
      if (!report.files) return;
      // Of a large bank, each report gives the holders of only some files.
      const known = new Map(files.filter((file) => file.holderCount).map((f) => [f.path, f]));
      files = report.files.map((file) =>
        file.holderCount < 0 ? { ...(known.get(file.path) ?? file), bytes: file.bytes } : file,
      );
      files.sort((a, b) => (a.path < b.path ? -1 : 1));
      showBudget(report.totals.bytes, report.totals.budgetBytes);
      draw();
    },
    search(next) {
      words = next;
      draw();
    },
    reset() {
      files = [];
      showBudget(0, 1);
      draw();
    },
  };
}
