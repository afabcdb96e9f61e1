// What the mouse does on the stage and on the overview.

import { clamp } from '../ui/format.js';
import { endOf, newCue } from './chart.js';
import { moveBy, resizeBy } from './edits.js';
import { MIN_LOOP_S } from './transport.js';
import { BARS, GUTTER, RULER } from './viewport.js';

/**
 * @typedef {import('./chart.js').Cue} Cue
 * @typedef {import('./workspace.js').Workspace} Workspace
 * @typedef {{x: number, y: number, time: number, isFree: boolean, adds: boolean}} Spot
 * @typedef {{move: (to: Spot) => void, drop?: () => void, click?: () => void}} Gesture
 */

const REACH_PX = 5;
const DRAG_PX = 3;
const ZOOM_PER_PX = 0.002;

/**
 * The nearest start or end of a cue, or else a cue that lies across the spot.
 * @param {Workspace} work
 * @param {Spot} spot
 */
function cueAt({ view, chart }, { y, time }) {
  const key = y >= view.lanesTop ? chart.lanes[view.laneAt(y)] : undefined;
  /** @type {{cue: Cue, isEnd: boolean} | null} */
  let found = null;
  let nearest = Infinity;
  for (const cue of chart.content.cues) {
    if (cue.key !== key) continue;
    const toStart = Math.abs(time - cue.at) * view.pxPerSecond;
    const hasHandle = cue.length * view.pxPerSecond > REACH_PX;
    const toEnd = hasHandle ? Math.abs(time - endOf(cue)) * view.pxPerSecond + 1 : Infinity;
    const isWithin = time > cue.at && time < endOf(cue);
    const distance = Math.min(toStart, toEnd, isWithin ? REACH_PX : Infinity);
    if (distance <= Math.min(nearest, REACH_PX)) {
      nearest = distance;
      found = { cue, isEnd: distance === toEnd };
    }
  }
  return found;
}

/**
 * With Shift, dragging a cue changes its length, which is how a tap gets one.
 * @param {Workspace} work
 * @param {Spot} from
 * @param {{cue: Cue, isEnd: boolean}} grabbed
 * @returns {Gesture}
 */
function dragCue(work, from, { cue, isEnd }) {
  const { chart, view } = work;
  const wasSelected = chart.selection.has(cue.id);
  if (!wasSelected) chart.select(from.adds ? [...chart.selected, cue] : [cue]);
  const resizes = isEnd || from.adds;
  const edge = resizes ? endOf(cue) : cue.at;
  let hasLeftItsTime = false;
  return {
    move(to) {
      hasLeftItsTime ||= Math.abs(to.x - from.x) > DRAG_PX;
      const moved = work.snapped(edge + to.time - from.time, to.isFree) - edge;
      const seconds = hasLeftItsTime ? moved : 0;
      const lanes = view.laneAt(to.y) - view.laneAt(from.y);
      const cues = chart.changing(resizes ? resizeBy(seconds) : moveBy(chart, seconds, lanes));
      chart.preview = cues;
    },
    drop: () => chart.preview && chart.commit({ cues: chart.preview }),
    click() {
      if (!from.adds) chart.select([cue]);
      else if (wasSelected) chart.select(chart.selected.filter(({ id }) => id !== cue.id));
    },
  };
}

/**
 * A box that begins in the waveform takes in every lane.
 * @param {Workspace} work
 * @param {Spot} from
 * @returns {Gesture}
 */
function dragBox(work, from) {
  const { chart, view } = work;
  const kept = from.adds ? chart.selection : new Set();
  const takesAll = from.y < view.lanesTop;
  return {
    move(to) {
      const times = [from.time, to.time].sort((a, b) => a - b);
      const ys = takesAll ? [RULER + BARS, view.height] : [from.y, to.y].sort((a, b) => a - b);
      const [top, bottom] = ys.map((y) => Math.max(view.laneAt(y), 0));
      const keys = new Set(takesAll ? chart.lanes : chart.lanes.slice(top, bottom + 1));
      const isInside = (/** @type {Cue} */ cue) =>
        cue.at <= times[1] && endOf(cue) >= times[0] && keys.has(cue.key);
      work.box = { times, ys };
      chart.select(chart.content.cues.filter((cue) => kept.has(cue.id) || isInside(cue)));
    },
    click() {
      if (from.adds) return;
      if (!takesAll) chart.select([]);
      if (takesAll || !work.transport.isPlaying) seekTo(work, from);
    },
  };
}

/**
 * @param {Workspace} work
 * @param {Spot} spot
 */
const seekTo = (work, spot) => work.transport.seek(work.snapped(spot.time, spot.isFree));

/**
 * @param {Workspace} work
 * @param {Spot} from
 * @returns {Gesture}
 */
function dragLoop(work, from) {
  const { transport, view } = work;
  const ends = transport.region ? [transport.region.from, transport.region.to] : [];
  const grabbed = ends.findIndex((time) => Math.abs(view.xOf(time) - from.x) <= REACH_PX);
  const fixed = grabbed >= 0 ? ends[1 - grabbed] : work.snapped(from.time, from.isFree);
  return {
    move(to) {
      const moved = work.snapped(to.time, to.isFree);
      const start = Math.min(fixed, moved);
      transport.region = { from: start, to: Math.max(fixed, moved, start + MIN_LOOP_S) };
    },
    drop: () => transport.set({ region: transport.region, loops: true }),
    click: () => seekTo(work, from),
  };
}

/**
 * @param {Workspace} work
 * @param {Spot} from
 * @param {number} button
 * @returns {Gesture}
 */
function gestureAt(work, from, button) {
  const { view, chart } = work;
  if (button === 1) return { move: (to) => work.pan(view.from + from.time - to.time) };
  if (from.x < GUTTER - REACH_PX) {
    const key = from.y >= view.lanesTop ? chart.lanes[view.laneAt(from.y)] : undefined;
    const takes = (/** @type {Cue} */ cue) =>
      cue.key === key || (from.adds && chart.selection.has(cue.id));
    return { move() {}, click: () => chart.select(chart.content.cues.filter(takes)) };
  }
  if (from.y < RULER + BARS) return dragLoop(work, from);
  const grabbed = cueAt(work, from);
  return grabbed ? dragCue(work, from, grabbed) : dragBox(work, from);
}

/**
 * @param {HTMLElement} stage
 * @param {Workspace} work
 */
export function followPointer(stage, work) {
  const { view, chart } = work;
  /** @type {{gesture: Gesture, from: Spot} | null} */
  let held = null;

  /** @param {MouseEvent} event */
  function spotOf(event) {
    const { left, top } = stage.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top];
    const adds = event.shiftKey || event.ctrlKey || event.metaKey;
    return { x, y, time: view.timeAt(x), isFree: event.altKey, adds };
  }

  function letGo() {
    held = work.box = chart.preview = null;
    work.isDragging = false;
    work.redraw();
  }

  stage.addEventListener('pointerdown', (event) => {
    if (event.button > 1) return;
    // What was typed in a field belongs to the cues that were selected until now.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const from = spotOf(event);
    stage.setPointerCapture(event.pointerId);
    held = { gesture: gestureAt(work, from, event.button), from };
  });
  stage.addEventListener('pointermove', (event) => {
    const to = spotOf(event);
    if (!held) {
      const over = cueAt(work, to);
      stage.style.cursor = over ? (over.isEnd ? 'ew-resize' : 'grab') : '';
    } else if ((work.isDragging ||= Math.hypot(to.x - held.from.x, to.y - held.from.y) > DRAG_PX)) {
      view.show(view.from + (to.x - clamp(to.x, GUTTER, view.width - 8)) / view.pxPerSecond);
      held.gesture.move(to);
      work.redraw();
    }
  });
  stage.addEventListener('pointerup', () => {
    (work.isDragging ? held?.gesture.drop : held?.gesture.click)?.();
    letGo();
  });
  stage.addEventListener('pointercancel', letGo);
  stage.addEventListener('keydown', (event) => event.key === 'Escape' && letGo());
  stage.addEventListener('dblclick', (event) => {
    const spot = spotOf(event);
    const key = chart.lanes[view.laneAt(spot.y)];
    if (spot.y < view.lanesTop || spot.x < GUTTER || key === undefined || cueAt(work, spot)) return;
    const cue = newCue({ at: work.snapped(spot.time, spot.isFree), length: 0, key, data: '' });
    chart.commit({ cues: [...chart.content.cues, cue] });
    chart.select([cue]);
  });
  stage.addEventListener('wheel', (event) => turnWheel(work, spotOf(event), event), {
    passive: false,
  });
}

/**
 * @param {Workspace} work
 * @param {Spot} spot
 * @param {WheelEvent} event
 */
function turnWheel(work, spot, event) {
  const { view } = work;
  const { deltaX, deltaY } = event;
  event.preventDefault();
  if (spot.x < GUTTER) view.scrollLanes(deltaY);
  else if (event.shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) {
    work.pan(view.from + (deltaX || deltaY) / view.pxPerSecond);
  } else view.zoom(Math.exp(-deltaY * ZOOM_PER_PX), spot.time);
  work.redraw();
}

/**
 * @param {HTMLElement} overview
 * @param {Workspace} work
 */
export function followOverview(overview, work) {
  const { view } = work;
  let grip = 0;
  /** @param {PointerEvent} event */
  const timeOf = (event) =>
    ((event.clientX - overview.getBoundingClientRect().left) / overview.clientWidth) * view.whole;
  overview.addEventListener('pointerdown', (event) => {
    const time = timeOf(event);
    overview.setPointerCapture(event.pointerId);
    grip = time >= view.from && time <= view.to ? time - view.from : view.span / 2;
    work.pan(time - grip);
  });
  overview.addEventListener('pointermove', (event) => {
    if (overview.hasPointerCapture(event.pointerId)) work.pan(timeOf(event) - grip);
  });
}
