// The Profiler view. It asks for one report at a time, so a slow page is never sent too much.

import { ApiError, call } from '../api.js';
import { h, isTyping } from '../ui/dom.js';
import { createBuses } from './buses.js';
import { createGraphs } from './graphs.js';
import { createLog } from './log.js';
import { createMemory } from './memory.js';
import { createPicker } from './picker.js';
import { parseReport } from './report.js';
import { clockTime, whole } from './units.js';
import { createVoices } from './voices.js';

/**
 * @typedef {object} Part
 * @property {HTMLElement} element
 * @property {(report: import('./report.js').Report) => void} take
 * @property {() => void} reset
 * @property {(words: string[]) => void} [search]
 */

const LOOK_MS = { shown: 80, hidden: 500 };
const GONE = 404;
const STALLED_MS = 1500;

/**
 * Gives a function that says yes at most once in that time.
 * @param {number} intervalMs
 */
function every(intervalMs) {
  let lastMs = -Infinity;
  return () => {
    const isDue = performance.now() - lastMs >= intervalMs;
    if (isDue) lastMs = performance.now();
    return isDue;
  };
}

function createState() {
  const label = h('span', { class: 'link-state clip', role: 'status' });
  const clock = h('span', { class: 'dim', title: 'The engine’s clock' });
  let moved = { seconds: -1, atMs: 0 };

  /**
   * @param {'good' | 'warning' | 'lost'} state
   * @param {string} text
   */
  function say(state, text) {
    label.dataset.state = state;
    if (label.textContent !== text) label.textContent = label.title = text;
  }

  /** @param {import('./report.js').Totals} totals */
  function show({ seconds, lacksDevice, dropped }) {
    if (seconds !== moved.seconds) moved = { seconds, atMs: performance.now() };
    clock.textContent = clockTime(seconds);
    if (performance.now() - moved.atMs > STALLED_MS) {
      say('warning', 'Attached, but nothing is pulling sound from the engine');
    } else if (lacksDevice) {
      say('warning', 'Attached, but there is no sound device');
    } else if (dropped > 0) {
      say('warning', `Attached. ${whole(dropped)} notices came too fast for the log`);
    } else {
      say('good', 'Attached');
    }
  }
  return { label, clock, say, show };
}

/**
 * @param {HTMLElement} root
 * @returns {import('../main.js').View}
 */
export function createView(root) {
  const graphs = createGraphs();
  const panels = [createVoices(), createBuses(), createLog(), createMemory()];
  const parts = [...graphs, ...panels];
  const picker = createPicker(() => restart(''));
  const state = createState();
  const [gamesDue, voicesDue, filesDue] = [every(1000), every(250), every(700)];
  let place = { run: '', nextEntry: 0, nextFile: 0 };

  const search = h('input', {
    class: 'field',
    type: 'search',
    'aria-label': 'Search voices, log and files',
    placeholder: 'Which sound? Event, object, file or bus  ( / )',
    oninput() {
      const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
      parts.forEach((part) => part.search?.(words));
    },
  });
  addEventListener('keydown', (event) => {
    if (event.key === '/' && !root.hidden && !isTyping(event)) {
      event.preventDefault();
      search.focus();
      search.select();
    }
  });

  /** @param {string} run */
  function restart(run) {
    place = { run, nextEntry: 0, nextFile: 0 };
    parts.forEach((part) => part.reset());
  }

  /** @param {boolean} isSeen */
  async function look(isSeen) {
    if (gamesDue()) await picker.refresh();
    const [game, from] = [picker.chosen(), place];
    const bytes = await call(game ? 'profiler/game' : 'profiler/editor', {
      ...game,
      ...from,
      voices: isSeen && voicesDue(),
      files: isSeen && filesDue(),
    });
    if (place !== from) return;
    const report = parseReport(bytes);
    // Another run's log has to be read from its beginning.
    if (from.run && from.run !== report.run) return restart(report.run);
    const { run, nextEntry, nextFile, files } = report;
    place = { run, nextEntry, nextFile: files ? nextFile : from.nextFile };
    root.classList.remove('is-lost');
    state.show(report.totals);
    parts.forEach((part) => part.take(report));
  }

  /** @param {unknown} error */
  function showLoss(error) {
    if (!(error instanceof ApiError)) return reportError(error);
    const wait = error.status === GONE ? ' Waiting for it to start again.' : '';
    root.classList.add('is-lost');
    state.say('lost', error.message + wait);
  }

  async function keepLooking() {
    const isSeen = !root.hidden && !document.hidden;
    await look(isSeen).catch(showLoss);
    const isLive = isSeen && !root.classList.contains('is-lost');
    setTimeout(keepLooking, isLive ? LOOK_MS.shown : LOOK_MS.hidden);
  }

  root.classList.add('profiler');
  root.append(
    h('div', { class: 'toolbar' }, picker.element, state.label, state.clock, search),
    h('div', { class: 'graphs' }, ...graphs.map((graph) => graph.element)),
    ...panels.map((part) => part.element),
  );
  restart('');
  keepLooking();
  return {};
}
