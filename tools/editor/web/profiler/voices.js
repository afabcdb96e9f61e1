// Every sound that is due, and every play that has none.

import { h } from '../ui/dom.js';
import { emptyState, panel } from '../ui/widgets.js';
import { explainVoice } from './explain.js';
import { createFilter, createTable, matches } from './table.js';
import { decibels, whole } from './units.js';

/** @typedef {import('./report.js').Voice} Voice */

/** @param {Voice} voice */
const isHeard = ({ state }) => state === 'real' || state === 'fading';

/** @param {Voice} voice */
function toneOf(voice) {
  if (isHeard(voice)) return 'live';
  if (voice.state === 'virtual') return 'virtual';
  return ['muted', 'starved'].includes(voice.state) || voice.cause.reason === 'no_case'
    ? 'bad'
    : 'waiting';
}

/** @type {import('./table.js').Column<Voice>[]} */
const COLUMNS = [
  { title: 'Event', width: 'minmax(70px, 2fr)', text: (voice) => voice.event },
  { title: 'Object', width: 'minmax(50px, 1.2fr)', class: 'dim', text: (voice) => voice.object },
  { title: 'File', width: 'minmax(50px, 4fr)', class: 'dim path', text: (voice) => voice.file },
  { title: 'Bus', width: 'minmax(50px, 1.3fr)', class: 'dim', text: (voice) => voice.bus },
  {
    title: 'Level',
    width: '64px',
    text: (voice) => (voice.gain > 0 || voice.state === 'virtual' ? decibels(voice.gain) : ''),
    number: (voice) => voice.gain,
  },
  {
    title: 'Distance',
    width: '64px',
    text: (voice) => (voice.farMetres > 0 ? `${voice.metres.toFixed(1)} m` : ''),
    note: (voice) => (voice.farMetres > 0 ? `Heard up to ${voice.farMetres} m` : ''),
    number: (voice) => (voice.farMetres > 0 ? voice.metres : -1),
  },
  {
    title: 'Priority',
    width: '54px',
    text: (voice) => String(voice.priority),
    number: (voice) => voice.priority,
  },
  { title: 'State', width: '70px', class: 'toned', text: (voice) => voice.state },
  {
    title: 'Why',
    width: 'minmax(120px, 5fr)',
    text: (voice) => explainVoice(voice)[0],
    note: (voice) => explainVoice(voice)[1],
  },
];

/** @returns {import('./view.js').Part} */
export function createVoices() {
  /** @type {Voice[]} */
  let voices = [];
  /** @type {string[]} */
  let words = [];
  let total = 0;
  const tally = h('span', { class: 'dim spacer clip' });
  const filter = createFilter('Which voices', ['All', 'Heard', 'Silent'], draw);
  const table = createTable({ label: 'Voices', columns: COLUMNS, sortBy: 0, toneOf });
  const idle = emptyState('Nothing is playing', 'What was refused or has ended is in the log.');
  const unmatched = emptyState('No voice matches');

  /** @param {Voice} voice */
  function isShown(voice) {
    const { event, object, file, bus, state } = voice;
    return (
      (filter.value === 'All' || isHeard(voice) === (filter.value === 'Heard')) &&
      matches(words, () => [event, object, file, bus, state, explainVoice(voice)[0]])
    );
  }

  function draw() {
    const shown = voices.filter(isShown);
    tally.textContent = (shown.length < total ? `${whole(shown.length)} of ` : '') + whole(total);
    table.set(shown, total > 0 ? unmatched : idle);
  }

  return {
    element: panel('Voices', { class: 'voices', tools: [tally, filter] }, table.element),
    take(report) {
      if (!report.voices) return;
      voices = report.voices;
      total = report.voiceCount;
      draw();
    },
    search(next) {
      words = next;
      draw();
    },
    reset() {
      voices = [];
      total = 0;
      draw();
    },
  };
}
