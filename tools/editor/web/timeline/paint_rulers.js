// The time axis, the bars and beats, the loop and the changes of tempo.

import { clockText } from './paint.js';
import { barLines, beatSeconds, gridTimes, tempoAt } from './tempo.js';
import { BARS, GUTTER, RULER } from './viewport.js';

/**
 * @typedef {import('./paint.js').Pen} Pen
 * @typedef {import('./paint.js').Palette} Palette
 * @typedef {import('./workspace.js').Workspace} Workspace
 */

const TIME_STEPS = [0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15];
const LONG_TIME_STEPS = [30, 60, 120, 300, 600, 3600, 36000, 86400];
const TIME_LABEL_PX = 84;
const BAR_LABEL_PX = 44;
const MIN_LINE_GAP_PX = 9;

/**
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {Workspace} work
 */
export function paintTimeAxis(pen, palette, { view, transport }) {
  pen.fillStyle = palette.panel;
  pen.fillRect(0, 0, view.width, RULER + BARS);
  pen.fillStyle = palette.line;
  pen.fillRect(0, RULER - 1, view.width, 1);
  if (transport.region) {
    const left = Math.max(Math.round(view.xOf(transport.region.from)), -2);
    const right = Math.min(Math.round(view.xOf(transport.region.to)), view.width + 2);
    pen.fillStyle = transport.loops ? palette.accent : palette.faint;
    pen.fillRect(left, 0, Math.max(right - left, 0), 3);
    for (const x of [left, right]) pen.fillRect(x, 0, 1, transport.loops ? view.height : RULER);
    pen.globalAlpha = 0.15;
    pen.fillRect(left, 0, Math.max(right - left, 0), RULER);
    pen.globalAlpha = 1;
  }
  const fits = (/** @type {number} */ step) => step * view.pxPerSecond >= TIME_LABEL_PX;
  const step = [...TIME_STEPS, ...LONG_TIME_STEPS].find(fits) ?? view.span;
  const decimals = Math.max(-Math.floor(Math.log10(step) + 1e-9), 0);
  pen.fillStyle = palette.faint;
  for (let tick = Math.floor(view.from / step); tick * step <= view.to; tick++) {
    const x = Math.round(view.xOf(tick * step));
    pen.fillRect(x, RULER - 7, 1, 6);
    pen.fillText(clockText(tick * step, decimals), x + 5, RULER / 2 + 1);
  }
}

/**
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {Workspace} work
 */
export function paintGrid(pen, palette, { view, chart, division }) {
  const { tempos } = chart.content;
  if (tempos.length === 0) return;
  const tempo = tempoAt(tempos, view.from + view.span / 2);
  const beatPx = beatSeconds(tempo) * view.pxPerSecond;
  const rule = (/** @type {number} */ time, /** @type {number} */ top) =>
    pen.fillRect(Math.round(view.xOf(time)), top, 1, view.height - top);

  pen.fillStyle = palette.dim;
  for (const [lines, alpha] of [
    [division, 0.08],
    [1, 0.13],
  ]) {
    if (beatPx / lines < MIN_LINE_GAP_PX) continue;
    pen.globalAlpha = alpha;
    for (const time of gridTimes(tempos, view.from, view.to, lines)) rule(time, RULER + BARS);
  }
  const every = 2 ** Math.max(Math.ceil(Math.log2(BAR_LABEL_PX / (beatPx * tempo.beats))), 0);
  const bars = barLines(tempos, view.timeAt(GUTTER - BAR_LABEL_PX), view.to, every);
  pen.globalAlpha = beatPx < MIN_LINE_GAP_PX ? 0.18 : 0.3;
  for (const [time] of bars) rule(time, RULER);
  pen.globalAlpha = 1;
  for (const [time, number] of bars) {
    pen.fillText(String(number), Math.round(view.xOf(time)) + 5, RULER + BARS / 2 + 1);
  }
}

/**
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {Workspace} work
 */
export function paintTempos(pen, palette, { view, chart }) {
  const { tempos } = chart.content;
  const current = tempos.length > 0 ? tempoAt(tempos, view.from) : null;
  let free = 0;
  for (const tempo of tempos) {
    const x = Math.round(
      tempo === current ? Math.max(view.xOf(tempo.at), GUTTER) : view.xOf(tempo.at),
    );
    if (x < Math.max(free, GUTTER) || x > view.width) continue;
    const text = `${Number(tempo.bpm.toFixed(2))} bpm  ${tempo.beats}/${tempo.unit}`;
    const width = Math.ceil(pen.measureText(text).width) + 12;
    pen.fillStyle = palette.panel;
    pen.fillRect(x + 1, RULER + BARS + 4, width, 17);
    pen.fillStyle = palette.dim;
    pen.fillText(text, x + 7, RULER + BARS + 13);
    free = x + width + 4;
  }
}
