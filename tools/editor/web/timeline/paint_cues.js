// The lanes, their names and their cues.

import { OPEN } from './chart.js';
import { BARS, GUTTER, RULER } from './viewport.js';

/**
 * @typedef {import('./chart.js').Cue} Cue
 * @typedef {import('./paint.js').Pen} Pen
 * @typedef {import('./paint.js').Palette} Palette
 * @typedef {import('./workspace.js').Workspace} Workspace
 */

export const FLASH_MS = 260;
const OPEN_TAIL_PX = 36;
const MAX_LABEL_LENGTH = 120;
const MIN_LABEL_PX = 60;
const MAX_REPEATS = 8;

/** @param {import('./viewport.js').Viewport} view */
export const headWidth = (view) => (view.pxPerSecond > 60 ? 5 : view.pxPerSecond > 12 ? 3 : 1);

/**
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {Workspace} work
 */
export function paintLanes(pen, palette, { view, chart }) {
  pen.fillStyle = palette.ground;
  for (let lane = 0; lane < chart.lanes.length; lane += 2) {
    const top = Math.max(view.yOf(lane), view.lanesTop);
    pen.fillRect(0, top, view.width, Math.max(view.yOf(lane + 1) - top, 0));
  }
  pen.fillStyle = palette.line;
  pen.fillRect(0, view.lanesTop - 1, view.width, 1);
}

/**
 * The cues in sight, for each lane.
 * @param {Workspace} work
 * @param {Cue[]} cues
 */
function sortIntoLanes({ view, chart }, cues) {
  const lanes = new Map(chart.lanes.map((key) => [key, /** @type {Cue[]} */ ([])]));
  const [from, to] = [view.timeAt(0), view.to];
  for (const cue of cues) {
    if (cue.at <= to && cue.at + Math.max(cue.length, 0) >= from) lanes.get(cue.key)?.push(cue);
  }
  return [...lanes.values()];
}

/**
 * In the pen's colour. What would only cover the same pixels again is left out.
 * @param {Pen} pen
 * @param {import('./viewport.js').Viewport} view
 * @param {number} lane
 * @param {Cue[]} cues
 */
function paintRow(pen, view, lane, cues) {
  const margin = Math.round(view.laneHeight * 0.18);
  const [top, height] = [view.yOf(lane) + margin, view.laneHeight - 2 * margin];
  const [width, origin, scale] = [headWidth(view), view.xOf(0), view.pxPerSecond];
  const alpha = pen.globalAlpha;
  pen.globalAlpha = alpha * 0.38;
  for (const cue of cues) {
    if (cue.length === 0) continue;
    const start = origin + cue.at * scale;
    const end = cue.length === OPEN ? start + OPEN_TAIL_PX : start + cue.length * scale;
    const [left, right] = [Math.max(Math.round(start), 0), Math.min(Math.round(end), view.width)];
    if (cue.length !== OPEN) pen.fillRect(left, top + 2, right - left, height - 4);
    else for (let x = left; x < right; x += 6) pen.fillRect(x, top + 2, 4, height - 4);
  }
  pen.globalAlpha = alpha;
  let last = NaN;
  for (const cue of cues) {
    const x = Math.round(origin + cue.at * scale) - (width >> 1);
    if (x !== last) pen.fillRect((last = x), top, width, height);
  }
}

/** @type {WeakMap<Cue[], Map<string, number>>} */
const dataCounts = new WeakMap();

/**
 * Data that many cues share, as an imported chart's do, would only be clutter.
 * @param {Cue[]} cues
 */
function isWorthShowing(cues) {
  const counts = dataCounts.get(cues) ?? new Map();
  if (counts.size === 0) for (const { data } of cues) counts.set(data, (counts.get(data) ?? 0) + 1);
  dataCounts.set(cues, counts);
  return (/** @type {Cue} */ { data }) => data !== '' && counts.get(data) <= MAX_REPEATS;
}

/**
 * Each one's data, where there is room before the next.
 * @param {Pen} pen
 * @param {import('./viewport.js').Viewport} view
 * @param {number} lane
 * @param {Cue[]} cues
 * @param {(cue: Cue) => boolean} isShown
 */
function paintLabels(pen, view, lane, cues, isShown) {
  cues.forEach((cue, index) => {
    const x = Math.max(Math.round(view.xOf(cue.at)), GUTTER) + 7;
    const room = Math.min(view.xOf(cues[index + 1]?.at ?? Infinity), view.width) - x - 6;
    if (room > MIN_LABEL_PX && isShown(cue))
      pen.fillText(fit(pen, cue.data, room), x, view.yOf(lane + 0.5) + 1);
  });
}

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {number} room
 */
function fit(pen, text, room) {
  const letters = [...text.slice(0, MAX_LABEL_LENGTH)];
  const width = pen.measureText(letters.join('')).width;
  if (width <= room && text.length <= MAX_LABEL_LENGTH) return text;
  const kept = Math.floor((letters.length * Math.min(room - 10, width)) / width);
  return `${letters.slice(0, kept).join('')}…`;
}

/**
 * @param {Pen} pen
 * @param {Workspace} work
 */
function clipToLanes(pen, { view }) {
  pen.save();
  pen.beginPath();
  pen.rect(0, view.lanesTop, view.width, view.height);
  pen.clip();
}

/**
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {Workspace} work
 * @param {number} now
 */
export function paintCues(pen, palette, work, now) {
  const { view, chart } = work;
  clipToLanes(pen, work);
  sortIntoLanes(work, chart.preview ?? chart.content.cues).forEach((cues, lane) => {
    if (view.yOf(lane + 1) < view.lanesTop || view.yOf(lane) > view.height) return;
    const isSelected = (/** @type {Cue} */ cue) => chart.selection.has(cue.id);
    pen.fillStyle = palette.lanes[lane % palette.lanes.length];
    paintRow(pen, view, lane, chart.selection.size ? cues.filter((cue) => !isSelected(cue)) : cues);
    pen.fillStyle = palette.accent;
    paintRow(pen, view, lane, chart.selection.size ? cues.filter(isSelected) : []);
    pen.fillStyle = palette.text;
    paintLabels(pen, view, lane, cues, isWorthShowing(chart.content.cues));
  });
  pen.fillStyle = palette.live;
  for (const cue of work.recorder.holds(now)) {
    paintRow(pen, view, chart.lanes.indexOf(cue.key), [cue]);
  }
  for (const { at, key, since } of work.flashes) {
    const [x, y] = [Math.round(view.xOf(at)), view.yOf(chart.lanes.indexOf(key))];
    pen.globalAlpha = Math.max(1 - (now - since) / FLASH_MS, 0);
    pen.fillRect(x - headWidth(view), y + 1, 2 * headWidth(view) + 1, view.laneHeight - 2);
  }
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {Workspace} work
 * @param {number} now
 */
export function paintGutter(pen, palette, work, now) {
  const { view, chart } = work;
  pen.fillStyle = palette.panel;
  pen.fillRect(0, 0, GUTTER - 3, view.height);
  pen.fillStyle = palette.faint;
  pen.fillText('Time', 12, RULER / 2 + 1);
  pen.fillText(chart.content.tempos.length > 0 ? 'Bar' : '', 12, RULER + BARS / 2 + 1);
  clipToLanes(pen, work);
  const lit = new Map(work.flashes.map(({ key, since }) => [key, 1 - (now - since) / FLASH_MS]));
  chart.lanes.forEach((key, lane) => {
    const top = view.yOf(lane);
    if (top + view.laneHeight < view.lanesTop || top > view.height) return;
    pen.fillStyle = palette.live;
    pen.globalAlpha = Math.max(lit.get(key) ?? 0, 0) * 0.5;
    pen.fillRect(0, top, GUTTER - 3, view.laneHeight);
    pen.globalAlpha = 1;
    pen.fillStyle = palette.lanes[lane % palette.lanes.length];
    pen.fillRect(0, top + 1, 3, view.laneHeight - 2);
    pen.fillStyle = key ? palette.text : palette.faint;
    pen.fillText(fit(pen, key || 'no key', GUTTER - 18), 12, top + view.laneHeight / 2 + 1);
  });
  pen.restore();
}
