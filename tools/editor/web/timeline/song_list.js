// The songs to choose from.

import { call } from '../api.js';
import { h } from '../ui/dom.js';
import { createList } from '../ui/list.js';
import { panel } from '../ui/widgets.js';

/** @typedef {import('./song.js').Listing} Listing */

/** @param {import('./song.js').Address} song */
const keyOf = ({ event, part }) => `${event} ${part}`;

/** @param {Listing} song */
const rankOf = (song) => (song.timeline ? 0 : song.hasTempo ? 1 : 2);

/**
 * @param {(address: import('./song.js').Address) => void} onChoose
 * @param {() => void} onActivate
 */
export function createSongList(onChoose, onActivate) {
  /** @type {Listing[]} */
  let songs = [];
  /** Events that have several. @type {Set<string>} */
  let divided = new Set();

  /** @param {Listing} song */
  function choose(song) {
    sessionStorage.setItem('song', keyOf(song));
    onChoose({ event: song.event, part: song.part });
  }

  const list = createList({
    label: 'Songs',
    keyOf: (/** @type {Listing} */ song) => keyOf(song),
    render: (song) => [
      h(
        'span',
        { class: 'clip spacer', title: song.timeline ?? song.file },
        song.event,
        divided.has(song.event) && h('span', { class: 'dim' }, ` ${shortName(song)}`),
      ),
      rankOf(song) < 2 && h('span', { class: 'badge' }, song.timeline ? 'cues' : 'tempo'),
    ],
    onSelect: choose,
    onActivate,
  });

  /** @param {Listing} song */
  function shortName(song) {
    const paths = songs.filter(({ event }) => event === song.event).slice(0, 50);
    const partsOf = (/** @type {Listing} */ one) => (one.timeline ?? one.file).split('/');
    const differs = (/** @type {string} */ part, /** @type {number} */ index) =>
      paths.some((other) => partsOf(other)[index] !== part);
    return (
      partsOf(song)
        .filter(differs)
        .join('/')
        .replace(/\.\w+$/, '') || String(song.part + 1)
    );
  }

  function filter() {
    const words = search.value.toLowerCase().split(/\s+/);
    const matches = (/** @type {Listing} */ { event, file }) =>
      words.every((word) => `${event} ${file}`.toLowerCase().includes(word));
    list.setItems(songs.filter(matches));
  }

  const search = h('input', {
    class: 'field',
    type: 'search',
    placeholder: 'Search',
    'aria-label': 'Search songs',
    oninput: filter,
    onkeydown: list.handleKey,
  });

  /** @param {boolean} chooses the last one, or else the first that is music */
  async function refresh(chooses) {
    /** @type {Listing[]} */
    const found = (await call('timeline/songs')).songs;
    songs = found.toSorted((a, b) => rankOf(a) - rankOf(b));
    divided = new Set(songs.filter(({ part }) => part > 0).map(({ event }) => event));
    filter();
    const last = songs.find((song) => keyOf(song) === sessionStorage.getItem('song'));
    const song = last ?? songs.find((one) => rankOf(one) < 2);
    if (chooses && song) {
      list.select(keyOf(song));
      choose(song);
    }
  }

  return { element: panel('Songs', { class: 'songs', tools: [search] }, list.element), refresh };
}
