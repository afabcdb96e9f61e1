// All that the parts of the view share, and the song that is open.

import { ApiError, call } from '../api.js';
import { Chart, endOf } from './chart.js';
import { Peaks } from './peaks.js';
import { Recorder } from './recorder.js';
import { Song } from './song.js';
import { snap } from './tempo.js';
import { Transport } from './transport.js';
import { Viewport } from './viewport.js';

export class Workspace {
  /** @type {import('./chart.js').Content | null} */
  #seenContent = null;
  /** @type {import('./song.js').Address | null} */
  #wanted = null;
  #frame = 0;
  #hasChanged = false;

  view = new Viewport();
  chart = new Chart(() => this.#noteChart());
  transport = new Transport(
    () => this.#noteTransport(),
    (at, key) => this.#flash(at, key),
  );
  recorder = new Recorder(this);
  /** @type {Song | null} */
  song = null;
  /** @type {Peaks | null} */
  peaks = null;
  waveNote = '';
  /** Why the song cannot be opened or followed. */
  trouble = '';

  snaps = true;
  /** Lines of the grid in a beat. */
  division = 4;
  follows = true;
  isDragging = false;
  /** @type {{times: number[], ys: number[]} | null} */
  box = null;
  /** @type {{at: number, key: string, since: number}[]} */
  flashes = [];

  /** Called before each frame in which anything but the picture has changed. */
  onUpdate = () => {};
  onPaint = (/** @type {number} */ now) => void now;

  redraw() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame((now) => {
      this.#frame = 0;
      if (this.#hasChanged) this.onUpdate();
      this.#hasChanged = false;
      this.onPaint(now);
      if (this.transport.isPlaying || this.flashes.length > 0) this.redraw();
    });
  }

  update() {
    this.#hasChanged = true;
    this.redraw();
  }

  #noteChart() {
    const { content, lanes } = this.chart;
    if (content !== this.#seenContent && this.song) {
      this.#seenContent = content;
      this.song.keep();
      this.transport.redraft();
      this.view.laneCount = lanes.length;
      this.#measure(this.song);
    }
    this.update();
  }

  /** @param {Song} song */
  #measure(song) {
    const { cues } = this.chart.content;
    this.view.length = cues.reduce((end, cue) => Math.max(end, endOf(cue)), song.file.length);
  }

  #noteTransport() {
    if (!this.transport.isPlaying) this.recorder.releaseAll();
    this.update();
  }

  /**
   * @param {number} at
   * @param {string} key
   */
  #flash(at, key) {
    if (document.hidden || !this.chart.lanes.includes(key)) return;
    this.flashes.push({ at, key, since: performance.now() });
    this.redraw();
  }

  /**
   * Looking elsewhere while it plays ends the following.
   * @param {number} from
   */
  pan(from) {
    this.follows &&= !this.transport.isPlaying;
    this.view.show(from);
    this.update();
  }

  /**
   * @param {number} time
   * @param {boolean} [isFree]
   */
  snapped(time, isFree = false) {
    const { tempos } = this.chart.content;
    const snaps = this.snaps && !isFree && tempos.length > 0;
    return snaps ? snap(tempos, time, this.division) : Math.max(time, 0);
  }

  /** @param {() => Promise<void>} work */
  async #noteTrouble(work) {
    try {
      await work();
      this.trouble = '';
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.trouble = error.message;
    }
    this.update();
  }

  /**
   * @param {string} folder
   * @param {import('./song.js').Address} address
   */
  open(folder, address) {
    const last = this.song;
    this.transport.stop();
    this.#wanted = address;
    return this.#noteTrouble(async () => {
      await last?.close().catch(() => {});
      if (this.#wanted !== address) return;
      this.song = this.transport.song = this.peaks = null;
      const file = await call('timeline/open', address);
      if (this.#wanted !== address) return;
      this.song = this.transport.song = new Song(folder, address, file, this.chart);
      Object.assign(this.transport, { cursor: 0, region: null });
      this.song.load();
      this.view.laneScroll = 0;
      this.view.show(0, Infinity);
      this.#outline(this.song);
    });
  }

  /** After a build. */
  refresh() {
    const { song } = this;
    if (!song) return;
    this.#noteTrouble(async () => {
      await song.refresh();
      if (song !== this.song) return;
      this.#measure(song);
      this.transport.redraft(true);
      if (song.file.sound !== this.peaks?.outline.sound) this.#outline(song);
    });
  }

  /** @param {Song} song */
  async #outline(song) {
    this.waveNote = 'Reading the audio…';
    try {
      const outline = await call('timeline/outline', song.address);
      if (song === this.song) this.peaks = new Peaks(song.address, outline, () => this.redraw());
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.waveNote = error.message;
    }
    this.update();
  }
}
