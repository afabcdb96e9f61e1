// Draws what the engine is doing.

/** @import { Earshot, FileInfo, Play } from './earshot/earshot.js' */

const LIT = '#5fd4b4';
const LINE = '#2d3546';
const TEXT = '#e8ecf4';
const PIXELS_PER_METRE = 38;
const FOOTPRINT_MS = 3000;
const PULSE_MS = 600;
const SPECTRUM_BARS = 40;

/** @param {string} selector */
export function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {string} selector */
function penOf(selector) {
  const canvas = /** @type {HTMLCanvasElement} */ (element(selector));
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
}

export class View {
  /** @type {Play | undefined} */
  score;
  #audio;
  #analyser;
  #levels;
  #spectrum = penOf('#spectrum');
  #field = penOf('#field');
  /** @type {Map<string, HTMLElement>} */
  #files = new Map();
  /** @type {{x: number, z: number, atMs: number}[]} */
  #footprints = [];

  /**
   * @param {Earshot} audio
   * @param {FileInfo[]} files
   */
  constructor(audio, files) {
    this.#audio = audio;
    this.#analyser = new AnalyserNode(audio.context, { fftSize: 4096 });
    this.#levels = new Uint8Array(this.#analyser.frequencyBinCount);
    audio.output.connect(this.#analyser);
    for (const { path } of files) {
      const item = element('#files').appendChild(document.createElement('li'));
      item.textContent = path.replace(/^.*\/(battle_)?|\.wav$/g, '').replace('_', ' ');
      item.title = path;
      this.#files.set(path, item);
    }
    this.#draw();
  }

  /**
   * @param {string} path
   * @param {boolean} isResident
   */
  showFile(path, isResident) {
    this.#files.get(path)?.classList.toggle('resident', isResident);
  }

  /**
   * @param {number} beat
   * @param {number} behindSeconds
   */
  pulse(beat, behindSeconds) {
    const timing = { duration: PULSE_MS, delay: -1000 * behindSeconds };
    element('#beats').children[beat - 1].animate({ background: LIT, offset: 0 }, timing);
  }

  /** @param {{x: number, z: number}} at */
  addFootprint({ x, z }) {
    this.#footprints.push({ x, z, atMs: performance.now() });
  }

  #draw() {
    const position = this.score?.getPosition('draw');
    element('#place').textContent = position?.bar ? `Bar ${position.bar}.${position.beat}` : '';
    element('#memory').textContent = `${Math.round(this.#audio.getStats().mediaBytes / 1000)} kB`;
    this.#drawSpectrum();
    this.#drawField();
    requestAnimationFrame(() => this.#draw());
  }

  #drawSpectrum() {
    const pen = this.#spectrum;
    const { width, height } = pen.canvas;
    const pitch = width / SPECTRUM_BARS;
    this.#analyser.getByteFrequencyData(this.#levels);
    pen.reset();
    for (let bar = 0; bar < SPECTRUM_BARS; bar++) {
      const level = this.#levels[Math.round(5 * 200 ** (bar / SPECTRUM_BARS))] / 255;
      const tall = Math.max(level * level * height, 4);
      pen.fillStyle = level > 0 ? LIT : LINE;
      pen.fillRect(bar * pitch, (height - tall) / 2, pitch / 2, tall);
    }
  }

  #drawField() {
    const pen = this.#field;
    /** @type {(x: number, z: number, radius: number) => void} */
    const circle = (x, z, radius) => {
      pen.beginPath();
      pen.arc(x * PIXELS_PER_METRE, z * PIXELS_PER_METRE, radius * PIXELS_PER_METRE, 0, 7);
    };
    pen.reset();
    pen.translate(pen.canvas.width / 2, pen.canvas.height / 2);
    Object.assign(pen, { lineWidth: 2, strokeStyle: LINE, fillStyle: TEXT });
    for (const metres of [2, 4, 6, 8]) {
      circle(0, 0, metres);
      pen.stroke();
    }
    pen.fill(new Path2D('M0 -16 L12 12 L0 6 L-12 12 Z'));
    const nowMs = performance.now();
    this.#footprints = this.#footprints.filter(({ atMs }) => nowMs - atMs < FOOTPRINT_MS);
    pen.fillStyle = LIT;
    for (const { x, z, atMs } of this.#footprints) {
      pen.globalAlpha = 1 - (nowMs - atMs) / FOOTPRINT_MS;
      circle(x, z, 0.1 + 0.2 * pen.globalAlpha);
      pen.fill();
    }
  }
}
