// The chosen event: its transport, its tree, and why it was not heard.

import { call } from '../api.js';
import { h } from '../ui/dom.js';
import { button, emptyState } from '../ui/widgets.js';
import { createTree } from './tree.js';

/**
 * @typedef {object} EventTree
 * @property {string} name
 * @property {number} near
 * @property {number} far 0 unless it is 3D
 * @property {import('./rows.js').Row[]} rows
 * @property {boolean} isCut
 *
 * @typedef {object} News
 * @property {{event: string, isPaused: boolean}[]} plays
 * @property {{type: string, event: string, file: string | null, reason: string, bankNode: number}[]} notices
 */

const KEPT_STARTS = 32;

/** @type {Record<string, string>} */
const OUTCOMES = {
  refused: 'Refused',
  skipped: 'Partly left out',
  virtual: 'Not heard',
  end: 'Cut short',
};

/** @type {Record<string, string>} */
const REASONS = {
  no_case: 'a switch has no case for its value',
  limit: 'its limit has no place for it',
  stolen: 'a limit gave its place to another play',
  cooldown: 'it came too soon after the last',
  inaudible: 'it is too far away, or turned right down',
  voices: 'other sounds have all the voices',
  late: 'its audio came too late',
  budget: 'its audio does not fit the memory',
  unregistered: 'only the game has that source',
};

/** @param {(event: string, row: import('./rows.js').Row, isChoice: boolean) => void} onSelectNode */
export function createPlayer(onSelectNode) {
  let name = '';
  /** @type {News['plays']} */
  let plays = [];
  /**
   * The latest `start` notices of each event, to light its tree when it is chosen.
   * @type {Map<string, News['notices']>}
   */
  const startsOf = new Map();

  const tree = createTree((row, isChoice) => onSelectNode(name, row, isChoice));
  const title = h('h2', { class: 'clip' });
  const state = h('span', { class: 'play-state' });
  const outcome = h('span', { class: 'clip outcome', role: 'status' });
  const cut = h('p', { class: 'note', hidden: true }, 'The rest of this tree is not shown.');
  const nothing = emptyState('Nothing to play yet', 'Events appear here once the project builds.');
  const pause = button('Pause', togglePause, { icon: 'pause', keys: 'P' });
  const transport = [
    button('Play', play, { icon: 'play', kind: 'primary', keys: 'Space' }),
    pause,
    button('Release', () => act('release'), { icon: 'release', keys: 'R' }),
    button('Stop', () => act('stop'), { icon: 'stop', keys: 'S' }),
  ];
  const element = h(
    'section',
    { class: 'panel player', 'aria-label': 'Event' },
    h('header', {}, title, state, h('span', { class: 'spacer' }), ...transport),
    tree.element,
    nothing,
    cut,
    h(
      'footer',
      { class: 'toolbar' },
      outcome,
      button('Stop all', stopAll, { kind: 'quiet', keys: 'Esc' }),
    ),
  );

  function play() {
    if (!name) return;
    tree.darken();
    startsOf.delete(name);
    outcome.textContent = '';
    call('audition/play', { event: name });
  }

  /** @param {'stop' | 'pause' | 'resume' | 'release'} action */
  function act(action) {
    if (name) call('audition/act', { event: name, action });
  }

  function togglePause() {
    act(pause.ariaPressed === 'true' ? 'resume' : 'pause');
  }

  function stopAll() {
    if (name) call('audition/stop-all');
  }

  function paint() {
    const own = plays.filter((one) => one.event === name);
    const isPaused = own.length > 0 && own.every((one) => one.isPaused);
    const times = own.length > 1 ? ` ×${own.length}` : '';
    state.textContent = own.length === 0 ? '' : `${isPaused ? 'paused' : 'playing'}${times}`;
    pause.ariaPressed = String(isPaused);
    element.classList.toggle('sounding', own.length > 0 && !isPaused);
    title.textContent = name;
    tree.element.hidden = !name;
    nothing.hidden = Boolean(name);
    for (const control of transport) control.disabled = !name;
  }
  paint();

  return {
    element,
    play,
    act,
    togglePause,
    stopAll,
    /** @param {EventTree | null} event */
    show(event) {
      const isSame = name === event?.name;
      name = event?.name ?? '';
      cut.hidden = !event?.isCut;
      if (!isSame) outcome.textContent = '';
      if (event) tree.setRows(event.rows, isSame);
      if (!isSame) tree.showStarts(startsOf.get(name) ?? []);
      paint();
    },
    /** @param {News} news */
    hear(news) {
      plays = news.plays;
      for (const start of news.notices.filter((notice) => notice.type === 'start')) {
        startsOf.set(start.event, [
          ...(startsOf.get(start.event) ?? []).slice(-KEPT_STARTS),
          start,
        ]);
      }
      const own = news.notices.filter((notice) => notice.event === name);
      const starts = own.filter((notice) => notice.type === 'start');
      if (starts.length > 0) tree.showStarts(starts);
      for (const { type, reason } of own.filter((notice) => notice.type !== 'start')) {
        outcome.textContent = reason && `${OUTCOMES[type]}: ${REASONS[reason] ?? reason}.`;
      }
      paint();
    },
  };
}
