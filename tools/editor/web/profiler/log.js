// What has happened, the newest first, with repeats folded.

import { h } from '../ui/dom.js';
import { button, emptyState, panel } from '../ui/widgets.js';
import { explainEntry } from './explain.js';
import { createFilter, createTable, matches } from './table.js';
import { clockTime, whole } from './units.js';

const MAX_LINES = 2000;
const MAX_OBJECTS = 64;
const FOLD_S = 10;
const FILTERS = ['Problems', 'Refused', 'Stolen', 'Late', 'Virtual', 'Everything'];

/**
 * @typedef {import('./report.js').Entry} Entry
 * @typedef {Entry & {key: string, objects: string[], kind: string, why: string, advice?: string}} Line
 */

/** @type {import('./table.js').Column<Line>[]} */
const COLUMNS = [
  {
    title: 'Time',
    width: '56px',
    class: 'dim',
    text: (line) => clockTime(line.seconds),
    number: (line) => line.seconds,
  },
  { title: 'What', width: '74px', class: 'toned', text: (line) => line.kind },
  {
    title: 'Event',
    width: 'minmax(80px, 1.2fr)',
    text: (line) => line.subject,
    note: (line) => (line.objects.length > 0 ? `on ${line.objects.join(', ')}` : ''),
  },
  { title: 'Why', width: 'minmax(0, 4fr)', text: (line) => line.why, note: (line) => line.advice },
  {
    title: 'Times',
    width: '56px',
    text: (line) => (line.count > 1 ? `×${whole(line.count)}` : ''),
    number: (line) => line.count,
  },
];

/** @param {Line} line */
function toneOf({ kind, advice }) {
  if (!advice) return 'plain';
  return kind === 'virtual' || kind === 'stolen' ? kind : 'bad';
}

/** Lines are replaced and never changed, so a copy of the list stays as it was. */
function createShelf() {
  /** @type {Set<Line>} */
  const lines = new Set();
  /** @type {Map<string, Line>} */
  const latest = new Map();
  return {
    lines,
    /** @param {Line} line */
    add(line) {
      const like = latest.get(line.key);
      if (like && line.seconds - like.seconds < FOLD_S) {
        lines.delete(like);
        line.count += like.count;
        line.objects = [...new Set([...line.objects, ...like.objects])].slice(0, MAX_OBJECTS);
      }
      lines.add(line);
      latest.set(line.key, line);
      if (lines.size > MAX_LINES) {
        const [oldest] = lines;
        lines.delete(oldest);
        if (latest.get(oldest.key) === oldest) latest.delete(oldest.key);
      }
    },
  };
}

/** @param {Entry} entry */
function lineOf(entry) {
  const [kind, why, advice] = explainEntry(entry);
  const { subject, file, cause } = entry;
  const key = [kind, subject, file, cause.reason, cause.name, cause.amount > 0].join('\t');
  return { ...entry, key, objects: entry.object ? [entry.object] : [], kind, why, advice };
}

/** @returns {import('./view.js').Part} */
export function createLog() {
  // Apart, so that the routine never pushes a problem out.
  let [problems, routine] = [createShelf(), createShelf()];
  /** @type {Line[] | null} */
  let frozen = null;
  /** @type {string[]} */
  let words = [];
  let lost = 0;
  const tally = h('span', { class: 'dim spacer clip' });
  const filter = createFilter('Which entries', FILTERS, draw);
  const pause = button('Pause', togglePause, { icon: 'pause' });
  const table = createTable({ label: 'Log', columns: COLUMNS, sortBy: 0, toneOf, isTall: true });
  const calm = emptyState('Nothing has gone wrong', 'Each sound that is not heard says why here.');
  const unmatched = emptyState('No entry matches', 'Choose Everything to see what did play.');
  const everything = () => [...problems.lines, ...routine.lines].reverse();
  pause.ariaPressed = 'false';

  function togglePause() {
    frozen = frozen ? null : everything();
    pause.ariaPressed = String(Boolean(frozen));
    draw();
  }

  function clear() {
    [problems, routine, frozen, lost] = [createShelf(), createShelf(), frozen && [], 0];
    draw();
  }

  /** @param {Line} line */
  function isShown({ kind, type, subject, objects, file, why, advice }) {
    const wanted = filter.value.toLowerCase();
    return (
      (wanted === 'problems' ? advice : ['everything', kind, type].includes(wanted)) &&
      matches(words, () => [kind, subject, ...objects, file, why])
    );
  }

  function draw() {
    const isNarrowed = words.length > 0 || filter.value !== FILTERS[0];
    table.set((frozen ?? everything()).filter(isShown), isNarrowed ? unmatched : calm);
    tally.textContent = lost > 0 ? `${whole(lost)} older entries were not kept` : '';
  }

  const tools = [tally, filter, pause, button('Clear', clear)];
  return {
    element: panel('Log', { class: 'log', tools }, table.element),
    take(report) {
      lost += report.lostEntries;
      for (const line of report.entries.map(lineOf)) (line.advice ? problems : routine).add(line);
      if (report.entries.length > 0 && !frozen) draw();
    },
    search(next) {
      words = next;
      draw();
    },
    reset: clear,
  };
}
