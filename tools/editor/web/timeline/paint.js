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

/** Paints the waveform by rows of pixels, which is far quicker than a thin rectangle a column. */
export class WavePainter {
  #pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext('2d', { alpha: false, willReadFrequently: true })
  );
  #image = new ImageData(1, 1);
  /** What the image shows. */
  #columns = new Float32Array();
  #peak = 0;

  /** @param {Palette} palette */
  constructor(palette) {
    this.pixels = [palette.sunken, palette.peak, palette.body].map((colour) => {
      this.#pen.fillStyle = colour;
      this.#pen.fillRect(0, 0, 1, 1);
      return new Uint32Array(this.#pen.getImageData(0, 0, 1, 1).data.buffer)[0];
    });
  }

  #fill() {
    const { width, height, data } = this.#image;
    const [ground, peak, body] = this.pixels;
    const scale = (height * 0.47) / Math.max(this.#peak, 0.01);
    const reach = Int16Array.from(this.#columns, (level) => Math.round(level * scale));
    const pixels = new Uint32Array(data.buffer);
    for (let y = 0, to = 0; y < height; y++) {
      const level = (height >> 1) - y - 0.5;
      const [side, way] = level > 0 ? [0, 1] : [1, -1];
      const distance = Math.ceil(level * way);
      for (let at = side; at < width * FIELDS; at += FIELDS) {
        const isBody = reach[at + 2] * way >= distance;
        pixels[to++] = isBody ? body : reach[at] * way >= distance ? peak : ground;
      }
    }
    this.#pen.putImageData(this.#image, 0, 0);
  }

  /**
   * @param {Pen} pen
   * @param {import('./peaks.js').Peaks} peaks
   * @param {{left: number, top: number, width: number, height: number, from: number, pxPerSecond: number}} place
   */
  paint(pen, peaks, { left, top, width, height, from, pxPerSecond }) {
    if (width < 1 || height < 1) return;
    const columns = peaks.read(from, pxPerSecond, width);
    const isResized = width !== this.#image.width || height !== this.#image.height;
    if (isResized) {
      this.#image = new ImageData(width, height);
      Object.assign(this.#pen.canvas, { width, height });
    }
    if (isResized || columns.some((level, index) => level !== this.#columns[index])) {
      this.#columns = columns;
      this.#peak = peaks.outline.peak;
      this.#fill();
    }
    pen.drawImage(this.#pen.canvas, left, top);
  }
}
