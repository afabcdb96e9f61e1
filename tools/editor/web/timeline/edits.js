// What can be done to the selected cues.

import { clamp } from '../ui/format.js';
import { OPEN, endOf, newCue } from './chart.js';
import { beatSeconds, snap, tempoAt } from './tempo.js';

/**
 * @typedef {import('./chart.js').Cue} Cue
 * @typedef {import('./chart.js').Chart} Chart
 * @typedef {(cue: Cue) => Partial<Cue>} Change
 */

/**
 * They move as one, and stop together at the start and at the outer lanes.
 * @param {Chart} chart
 * @param {number} seconds
 * @param {number} lanes
 * @returns {Change}
 */
export function moveBy(chart, seconds, lanes) {
  const { selected } = chart;
  const keys = new Set(selected.map((cue) => cue.key));
  const top = chart.lanes.findIndex((key) => keys.has(key));
  const bottom = chart.lanes.findLastIndex((key) => keys.has(key));
  const down = clamp(lanes, -top, chart.lanes.length - 1 - bottom);
  const later = Math.max(seconds, -(selected[0]?.at ?? 0));
  const keyAfter = new Map(chart.lanes.map((key, lane) => [key, chart.lanes[lane + down]]));
  return (cue) => ({ at: cue.at + later, key: keyAfter.get(cue.key) });
}

/**
 * @param {number} seconds
 * @returns {Change}
 */
export function resizeBy(seconds) {
  return ({ length }) => {
    if (length === OPEN) return {};
    return { length: length + seconds < 1e-5 ? 0 : length + seconds };
  };
}

/**
 * Both ends go to the grid, and a hold stays at least one step long.
 * @param {import('./tempo.js').Tempo[]} tempos
 * @param {number} division
 * @returns {Change}
 */
export function quantise(tempos, division) {
  return (cue) => {
    const at = snap(tempos, cue.at, division);
    if (cue.length <= 0) return { at };
    const step = beatSeconds(tempoAt(tempos, at)) / division;
    const length = snap(tempos, endOf(cue), division) - at;
    return { at, length: length > step / 2 ? length : step };
  };
}

/** @param {Chart} chart */
export function removeSelected(chart) {
  if (chart.selection.size === 0) return;
  chart.commit({ cues: chart.content.cues.filter((cue) => !chart.selection.has(cue.id)) });
}

/**
 * @param {Chart} chart
 * @param {Cue[]} copied in order of time
 * @param {number} at where the first goes
 */
export function paste(chart, copied, at) {
  if (copied.length === 0) return;
  const added = copied.map((cue) => newCue({ ...cue, at: at + (cue.at - copied[0].at) }));
  chart.commit({ cues: [...chart.content.cues, ...added] });
  chart.select(added);
}

/**
 * The cue after the selection or the playhead, or with a `step` of -1 the one before.
 * @param {Chart} chart
 * @param {number} position
 * @param {1 | -1} step
 * @returns {Cue | undefined}
 */
export function neighbour({ content: { cues }, selection }, position, step) {
  const find = step > 0 ? cues.findLastIndex : cues.findIndex;
  const edge = find.call(cues, (cue) => selection.has(cue.id));
  if (edge >= 0) return cues[edge + step];
  return step > 0
    ? cues.find(({ at }) => at >= position)
    : cues.findLast(({ at }) => at <= position);
}
