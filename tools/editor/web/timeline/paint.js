// What the pictures share: colours, lettering and the waveform.

import { token } from '../ui/dom.js';
import { FIELDS } from './peaks.js';

/** @typedef {CanvasRenderingContext2D} Pen */

export function readPalette() {
  return {
    sunken: token('--sunken'),
    ground: token('--ground'),
    panel: token('--panel'),
    line: token('--line'),
    strong: token('--line-strong'),
    text: token('--text'),
    dim: token('--text-dim'),
    faint: token('--text-faint'),
    accent: token('--accent'),
    accentSoft: token('--accent-soft'),
    live: token('--live'),
    peak: token('--wave-peak'),
    body: token('--wave-body'),
    lanes: [1, 2, 3, 4, 5].map((number) => token(`--lane-${number}`)),
    font: `${token('--size-small')} ${token('--font')}`,
  };
}

/** @typedef {ReturnType<typeof readPalette>} Palette */

/**
 * Clears a canvas that has this size on the page, for drawing in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number}} size
 * @param {Palette} palette
 */
export function beginPainting(canvas, { width, height }, palette) {
  const [across, down] = [width, height].map((px) => Math.round(px * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  const pen = /** @type {Pen} */ (canvas.getContext('2d', { alpha: false }));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.font = palette.font;
  pen.textBaseline = 'middle';
  pen.fillStyle = palette.sunken;
  pen.fillRect(0, 0, width, height);
  return pen;
}

/**
 * @param {number} time
 * @param {number} decimals
 */
export function clockText(time, decimals = 3) {
  const rounded = Number(Math.max(time, 0).toFixed(decimals));
  const seconds = (rounded % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, '0');
  return `${Math.floor(rounded / 60)}:${seconds}`;
}

/**
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {import('./peaks.js').Peaks} peaks
 * @param {{left: number, top: number, width: number, height: number, from: number, pxPerSecond: number}} place
 */
export function paintWave(pen, palette, peaks, { left, top, width, height, from, pxPerSecond }) {
  const columns = peaks.read(from, pxPerSecond, Math.ceil(width));
  const middle = Math.round(top + height / 2);
  const scale = (height * 0.47) / Math.max(peaks.outline.peak, 0.01);
  [palette.peak, palette.body].forEach((colour, part) => {
    pen.fillStyle = colour;
    for (let x = 0, at = 2 * part; at < columns.length; x++, at += FIELDS) {
      // Where single samples show, the peaks reach back to zero as the body does.
      const high = Math.round(middle - Math.max(columns[at], 0) * scale);
      const low = Math.round(middle - Math.min(columns[at + 1], 0) * scale);
      if (low > high) pen.fillRect(left + x, high, 1, low - high);
    }
  });
}
