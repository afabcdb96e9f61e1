// Everything that a button or a key can do, and which keys do it.

import { isTyping } from '../ui/dom.js';
import { endOf } from './chart.js';
import { moveBy, neighbour, paste, quantise, removeSelected, resizeBy } from './edits.js';
import { tapKeyOf } from './recorder.js';
import { snap } from './tempo.js';
import { MIN_LOOP_S } from './transport.js';

/** @typedef {import('./workspace.js').Workspace} Workspace */

const ZOOM_STEP = 1.6;
const FREE_STEP_PX = 4;
const FINE_STEP_S = 0.001;

/** @param {Workspace} work */
export function createActions(work) {
  const { chart, transport, view } = work;
  /** @type {import('./chart.js').Cue[]} */
  let copied = [];

  /**
   * How far it is from a time to the next line of the grid, or else a few pixels.
   * @param {number} time
   * @param {number} way
   */
  function stepFrom(time, way) {
    const { tempos } = chart.content;
    if (!work.snaps || tempos.length === 0) return (way * FREE_STEP_PX) / view.pxPerSecond;
    const toNearest = snap(tempos, time, work.division) - time;
    return toNearest * way > 1e-5 ? toNearest : snap(tempos, time, work.division, way) - time;
  }

  /** @param {number} time */
  function goTo(time) {
    transport.seek(time);
    view.reveal(transport.cursor);
  }

  function revealSelection() {
    const [cue] = chart.selected;
    if (cue) view.reveal(cue.at);
    if (cue) view.revealLane(chart.lanes.indexOf(cue.key));
  }

  /** @param {{from?: number, to?: number}} ends */
  function setLoop(ends) {
    const { from, to } = { ...(transport.region ?? { from: 0, to: view.length }), ...ends };
    const whole = ends.to === undefined ? { from, to: view.length } : { from: 0, to };
    const region = to - from >= MIN_LOOP_S ? { from, to } : whole;
    if (region.to - region.from >= MIN_LOOP_S) transport.set({ region, loops: true });
  }

  return {
    togglePlay: () => (transport.isPlaying ? transport.stop() : transport.play()),
    rewind: () => goTo(transport.span.from),
    toggleLoop: () => transport.set({ loops: !transport.loops }),
    clearLoop: () => transport.set({ loops: false, region: null }),
    loopFromHere: () => setLoop({ from: work.snapped(transport.position()) }),
    loopToHere: () => setLoop({ to: work.snapped(transport.position()) }),
    toggleSnap: () => void (work.snaps = !work.snaps),
    toggleFollow: () => void (work.follows = !work.follows),
    zoomIn: () => view.zoom(ZOOM_STEP, transport.position()),
    zoomOut: () => view.zoom(1 / ZOOM_STEP, transport.position()),
    zoomToFit: () => view.show(0, Infinity),
    undo: () => chart.undo(),
    redo: () => chart.redo(),
    save: () => work.song?.save().finally(() => work.update()),
    selectAll: () => chart.select(chart.content.cues),
    selectNone: () => chart.select([]),
    remove: () => removeSelected(chart),
    copy: () => void (copied = chart.selection.size > 0 ? chart.selected : copied),
    cut() {
      this.copy();
      removeSelected(chart);
    },
    paste: () => paste(chart, copied, work.snapped(transport.position())),
    quantise() {
      const { tempos } = chart.content;
      if (tempos.length > 0) chart.changeSelected(quantise(tempos, work.division));
    },
    firstBeatHere: () => work.song?.setTempo({ at: transport.position() }),
    /** @param {number} way */
    page: (way) => goTo(transport.position() + (way * view.span) / 2),
    /**
     * Moves the selection, or else the playhead.
     * @param {number} way
     */
    step(way, isFine = false) {
      const time = chart.selected[0]?.at ?? transport.position();
      const seconds = isFine ? way * FINE_STEP_S : stepFrom(time, way);
      if (chart.selection.size === 0) goTo(time + seconds);
      chart.changeSelected(moveBy(chart, seconds, 0));
      revealSelection();
    },
    /** @param {number} way */
    changeLane(way) {
      chart.changeSelected(moveBy(chart, 0, way));
      revealSelection();
    },
    /** @param {number} way */
    resize(way) {
      const [cue] = chart.selected;
      if (cue) chart.changeSelected(resizeBy(stepFrom(endOf(cue), way)));
    },
    /** @param {1 | -1} way */
    selectNext(way, adds = false) {
      const cue = neighbour(chart, transport.position(), way);
      if (cue) chart.select(adds ? [...chart.selected, cue] : [cue]);
      if (cue) view.reveal(cue.at);
      if (!adds) revealSelection();
    },
  };
}

/** @typedef {ReturnType<typeof createActions>} Actions */

/**
 * @param {Actions} act
 * @returns {Record<string, (event: KeyboardEvent) => unknown>}
 */
const shortcutsOf = (act) => ({
  Space: act.togglePlay,
  Home: act.rewind,
  PageUp: () => act.page(-1),
  PageDown: () => act.page(1),
  KeyL: act.toggleLoop,
  'Shift+KeyL': act.clearLoop,
  KeyI: act.loopFromHere,
  KeyO: act.loopToHere,
  KeyN: act.toggleSnap,
  KeyP: act.toggleFollow,
  KeyU: act.quantise,
  KeyM: act.firstBeatHere,
  Equal: act.zoomIn,
  'Shift+Equal': act.zoomIn,
  NumpadAdd: act.zoomIn,
  Minus: act.zoomOut,
  NumpadSubtract: act.zoomOut,
  Digit0: act.zoomToFit,
  Escape: act.selectNone,
  Delete: act.remove,
  Backspace: act.remove,
  ArrowLeft: () => act.step(-1),
  ArrowRight: () => act.step(1),
  'Ctrl+ArrowLeft': () => act.step(-1, true),
  'Ctrl+ArrowRight': () => act.step(1, true),
  'Shift+ArrowLeft': () => act.resize(-1),
  'Shift+ArrowRight': () => act.resize(1),
  ArrowUp: () => act.changeLane(-1),
  ArrowDown: () => act.changeLane(1),
  Comma: () => act.selectNext(-1),
  Period: () => act.selectNext(1),
  'Shift+Comma': () => act.selectNext(-1, true),
  'Shift+Period': () => act.selectNext(1, true),
  'Ctrl+KeyA': act.selectAll,
  'Ctrl+KeyC': act.copy,
  'Ctrl+KeyX': () => act.cut(),
  'Ctrl+KeyV': act.paste,
  'Ctrl+KeyZ': act.undo,
  'Ctrl+Shift+KeyZ': act.redo,
  'Ctrl+KeyY': act.redo,
  'Ctrl+KeyS': act.save,
});

/**
 * With Ctrl, a letter is the one on the key, as in any program. Otherwise it is the key's place.
 * @param {KeyboardEvent} event
 */
function nameOf({ ctrlKey, metaKey, shiftKey, code, key }) {
  const hasCtrl = ctrlKey || metaKey;
  const name = hasCtrl && /^[a-z]$/i.test(key) ? `Key${key.toUpperCase()}` : code;
  return `${hasCtrl ? 'Ctrl+' : ''}${shiftKey ? 'Shift+' : ''}${name}`;
}

/**
 * Whether the control that has the focus needs this key.
 * @param {KeyboardEvent} event
 */
function isTaken(event) {
  const { target, code } = event;
  if (event.defaultPrevented || event.altKey || !(target instanceof Element)) return true;
  if (target.matches('select')) return /^(Arrow|Page|Home|Enter)/.test(code);
  if (target.matches('button:not([role=tab]), summary')) return /^(Space|Enter)$/.test(code);
  return isTyping(event) || target.closest('dialog') !== null;
}

/**
 * @param {Workspace} work
 * @param {Actions} actions
 * @param {Record<string, (event: KeyboardEvent) => unknown>} more
 */
export function keyHandler(work, actions, more) {
  const shortcuts = { ...shortcutsOf(actions), ...more };
  return (/** @type {KeyboardEvent} */ event) => {
    const name = nameOf(event);
    if (name === 'Ctrl+KeyS' && isTyping(event)) /** @type {HTMLElement} */ (event.target).blur();
    else if (isTaken(event)) return;
    const key = name.startsWith('Ctrl') ? undefined : tapKeyOf(event);
    if (!work.song || !(key || name in shortcuts)) return;
    event.preventDefault();
    if (work.isDragging && !key) return;
    if (key) work.recorder.press(key, event);
    else if (!event.repeat || !/^(Space|Key)/.test(name)) shortcuts[name](event);
    work.update();
  };
}
