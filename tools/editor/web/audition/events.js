// The searchable list of events.

import { h } from '../ui/dom.js';
import { createList } from '../ui/list.js';
import { emptyState, panel } from '../ui/widgets.js';

/** @typedef {{name: string, bus: string}} EventName */

/**
 * @param {(name: string) => void} onSelect
 * @param {() => void} onPlay
 */
export function createEvents(onSelect, onPlay) {
  /** @type {(EventName & {words: string})[]} */
  let events = [];
  /** @type {Set<string>} */
  let playing = new Set();

  const list = createList({
    label: 'Events',
    keyOf: (/** @type {EventName} */ event) => event.name,
    render: ({ name, bus }) => [
      h('span', { class: playing.has(name) ? 'lamp on' : 'lamp' }),
      h('span', { class: 'clip spacer', title: name }, name),
      h('span', { class: 'clip bus-name', 'aria-hidden': true }, bus),
    ],
    onSelect: (event) => onSelect(event.name),
    onActivate: onPlay,
  });
  const tally = h('span', { class: 'tally', role: 'status' });
  const nothing = emptyState('No event matches');
  const search = h('input', {
    class: 'field',
    type: 'search',
    placeholder: 'Search by name or bus',
    'aria-label': 'Search events',
    'aria-keyshortcuts': '/',
    spellcheck: 'false',
    oninput: () => {
      list.element.scrollTop = 0;
      filter();
    },
    onkeydown: list.handleKey,
  });

  function filter() {
    const wanted = search.value.toLowerCase().split(/\s+/);
    const found = events.filter(({ words }) => wanted.every((word) => words.includes(word)));
    tally.textContent = `${found.length < events.length ? `${found.length} of ` : ''}${events.length}`;
    nothing.hidden = found.length > 0 || events.length === 0;
    list.element.hidden = !nothing.hidden;
    list.setItems(found);
  }
  filter();

  const searchRow = h('div', { class: 'search' }, search);
  return {
    element: panel('Events', { tools: [tally] }, searchRow, list.element, nothing),
    select: list.select,
    focusSearch() {
      search.focus();
      search.select();
    },
    /** @param {EventName[]} names */
    setEvents(names) {
      const order = new Intl.Collator('en', { numeric: true });
      events = names
        .map((event) => ({ ...event, words: `${event.name} ${event.bus}`.toLowerCase() }))
        .sort((a, b) => order.compare(a.name, b.name));
      filter();
      return events.map((event) => event.name);
    },
    /** @param {string[]} names */
    setPlaying(names) {
      const next = new Set(names);
      if (next.size === playing.size && names.every((name) => playing.has(name))) return;
      playing = next;
      list.draw();
    },
  };
}
