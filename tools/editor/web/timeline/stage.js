// The picture of the song, and the strip above it that shows the whole.

import { h } from '../ui/dom.js';
import { beginPainting, WavePainter, readPalette } from './paint.js';
import { FLASH_MS, paintCues, paintGutter, paintLanes } from './paint_cues.js';
import { paintGrid, paintTempos, paintTimeAxis } from './paint_rulers.js';
import { followPointer, followOverview } from './pointer.js';
import { BARS, GUTTER, RULER } from './viewport.js';

/** @typedef {import('./workspace.js').Workspace} Workspace */

const OVERVIEW_CUE_PX = 4;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import('./paint.js').Palette} palette
 * @param {WavePainter} wave
 * @param {Workspace} work
 * @param {number} now
 */
function paintStage(canvas, palette, wave, work, now) {
  const { view, peaks, box } = work;
  const pen = beginPainting(canvas, view, palette);
  const top = RULER + BARS;
  const height = view.lanesTop - top - 1;
  paintLanes(pen, palette, work);
  if (peaks) {
    const { from, pxPerSecond } = view;
    const place = { left: GUTTER, top, width: view.width - GUTTER, height, from, pxPerSecond };
    wave.paint(pen, peaks, place);
  } else {
    pen.fillStyle = palette.faint;
    pen.fillText(work.waveNote, GUTTER + 16, top + height / 2);
  }
  paintTimeAxis(pen, palette, work);
  paintGrid(pen, palette, work);
  paintTempos(pen, palette, work);
  paintCues(pen, palette, work, now);
  if (box) {
    const [left, right] = box.times.map((time) => view.xOf(time));
    pen.fillStyle = palette.accentSoft;
    pen.strokeStyle = palette.accent;
    pen.fillRect(left, box.ys[0], right - left, box.ys[1] - box.ys[0]);
    pen.strokeRect(left, box.ys[0], right - left, box.ys[1] - box.ys[0]);
  }
  paintGutter(pen, palette, work, now);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import('./paint.js').Palette} palette
 * @param {WavePainter} wave
 * @param {Workspace} work
 */
function paintOverview(canvas, palette, wave, { view, peaks, chart }) {
  const size = { width: view.width - GUTTER, height: canvas.clientHeight };
  const pen = beginPainting(canvas, size, palette);
  const pxPerSecond = size.width / view.whole;
  const height = size.height - OVERVIEW_CUE_PX;
  const place = { left: 0, top: 0, width: size.width, height, from: 0, pxPerSecond };
  if (peaks) wave.paint(pen, peaks, place);
  pen.fillStyle = palette.dim;
  const xs = new Set(chart.content.cues.map((cue) => Math.round(cue.at * pxPerSecond)));
  for (const x of xs) pen.fillRect(x, height, 1, OVERVIEW_CUE_PX - 1);
}

/** @param {Workspace} work */
export function createStage(work) {
  const { view, transport } = work;
  const palette = readPalette();
  const [wave, smallWave] = [new WavePainter(palette), new WavePainter(palette)];
  const canvas = h('canvas');
  const playhead = h('div', { class: 'playhead' });
  const element = h(
    'div',
    { class: 'stage', role: 'application', tabindex: 0, 'aria-label': 'Cues' },
    canvas,
    playhead,
  );
  const strip = h('canvas');
  const inSight = h('div', { class: 'in-sight' });
  const smallPlayhead = h('div', { class: 'playhead' });
  const overview = h(
    'div',
    { class: 'overview', 'aria-hidden': true },
    strip,
    inSight,
    smallPlayhead,
  );
  followPointer(element, work);
  followOverview(overview, work);
  new ResizeObserver(() => {
    if (element.clientWidth === 0) return;
    Object.assign(view, { width: element.clientWidth, height: element.clientHeight });
    view.scrollLanes(0);
    work.redraw();
  }).observe(element);

  /** What the strip was last painted from. @type {unknown[]} */
  let stripShows = [];
  let stripLacksTiles = false;

  /** @param {number} now */
  function paint(now) {
    const position = transport.position(now);
    if (transport.isPlaying && work.follows && !work.isDragging) view.follow(position);
    work.flashes = work.flashes.filter(({ since }) => now - since < FLASH_MS);
    const shows = [work.chart.content, work.peaks, view.width, view.length, devicePixelRatio];
    if (stripLacksTiles || shows.some((part, index) => part !== stripShows[index])) {
      paintOverview(strip, palette, smallWave, work);
      stripShows = shows;
      stripLacksTiles = work.peaks?.isLoading ?? false;
    }
    paintStage(canvas, palette, wave, work, now);

    const scale = (view.width - GUTTER) / view.whole;
    playhead.hidden = position < view.from || position > view.to;
    playhead.style.translate = `${view.xOf(position)}px`;
    smallPlayhead.style.translate = `${position * scale}px`;
    inSight.style.translate = `${view.from * scale}px`;
    inSight.style.width = `${view.span * scale}px`;
  }

  return { element, overview, paint };
}
