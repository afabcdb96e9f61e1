// Which part of the song is in sight, and where things are on the canvas, in CSS pixels.

import { clamp } from '../ui/format.js';

export const GUTTER = 72;
export const RULER = 24;
export const BARS = 20;
const MIN_SPAN_S = 0.004;
const MIN_LANE = 18;
const MAX_LANE = 44;
const MIN_WAVE_SHARE = 0.3;

export class Viewport {
  from = 0;
  span = 1;
  /** Of the song. */
  length = 1;
  width = 1;
  height = 1;
  laneCount = 1;
  laneScroll = 0;

  get to() {
    return this.from + this.span;
  }

  /** With a margin, so that a cue at the very end can be reached. */
  get whole() {
    return Math.max(this.length * 1.01, MIN_SPAN_S);
  }

  get pxPerSecond() {
    return Math.max(this.width - GUTTER, 1) / this.span;
  }

  get laneHeight() {
    const room = (this.height - RULER - BARS) * (1 - MIN_WAVE_SHARE);
    return clamp(Math.floor(room / this.laneCount), MIN_LANE, MAX_LANE);
  }

  get lanesTop() {
    const least = RULER + BARS + (this.height - RULER - BARS) * MIN_WAVE_SHARE;
    return Math.floor(Math.max(this.height - this.laneHeight * this.laneCount, least));
  }

  /** @param {number} time */
  xOf(time) {
    return GUTTER + (time - this.from) * this.pxPerSecond;
  }

  /** @param {number} x */
  timeAt(x) {
    return this.from + (x - GUTTER) / this.pxPerSecond;
  }

  /** @param {number} lane */
  yOf(lane) {
    return this.lanesTop + lane * this.laneHeight - this.laneScroll;
  }

  /** @param {number} y */
  laneAt(y) {
    return Math.floor((y - this.yOf(0)) / this.laneHeight);
  }

  /**
   * @param {number} from
   * @param {number} [span]
   */
  show(from, span = this.span) {
    this.span = clamp(span, MIN_SPAN_S, this.whole);
    this.from = clamp(from, 0, this.whole - this.span);
  }

  /**
   * @param {number} factor above 1 to come closer
   * @param {number} time which stays where it is, or comes into the middle
   */
  zoom(factor, time) {
    const share = time >= this.from && time <= this.to ? (time - this.from) / this.span : 0.5;
    this.show(0, this.span / factor);
    this.show(time - share * this.span);
  }

  /** @param {number} time */
  reveal(time) {
    if (time < this.from || time > this.to) this.show(time - this.span / 2);
  }

  /**
   * Keeps the playhead from the right-hand side, where what is coming is shown.
   * @param {number} time
   */
  follow(time) {
    if (time < this.from) this.show(time - this.span * 0.1);
    else if (time > this.from + this.span / 2) this.show(time - this.span / 2);
  }

  /** @param {number} px */
  scrollLanes(px) {
    const hidden = this.laneCount * this.laneHeight - (this.height - this.lanesTop);
    this.laneScroll = Math.round(clamp(this.laneScroll + px, 0, Math.max(hidden, 0)));
  }

  /** @param {number} lane */
  revealLane(lane) {
    const y = this.yOf(lane);
    this.scrollLanes(y - clamp(y, this.lanesTop, this.height - this.laneHeight));
  }
}
