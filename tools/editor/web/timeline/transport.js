// Asks the engine to play the song with its unsaved cues, and follows where it has got to.

import { ApiError, call, listen } from '../api.js';
import { clamp } from '../ui/format.js';
import { Clock } from './clock.js';
import { gridTimes } from './tempo.js';

export const MIN_LOOP_S = 0.1;
const DRAFT_DELAY_MS = 120;
const CLOCK_EVERY_MS = 250;
const MAX_GUESS_S = 1;
const COOKIE_LIFE_S = 400 * 86400;

/** @typedef {{take: number, isOver: boolean, now: number, at: number, speed: number, fired: [number, string][]}} Report */

// A cookie, because each project has a port of its own, and only cookies are shared between ports.
const recallOffset = () => Number(/\bearshot-offset=([-\d.]+)/.exec(document.cookie)?.[1]) || 0;

/** @param {number} seconds */
function rememberOffset(seconds) {
  document.cookie = `earshot-offset=${seconds.toFixed(4)}; max-age=${COOKIE_LIFE_S}; samesite=strict`;
}

export class Transport {
  #clock = new Clock();
  #page = crypto.randomUUID();
  #take = Math.floor(Math.random() * 1e9);
  /** @type {Report | null} */
  #report = null;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();
  /** What the engine has. @type {unknown} */
  #drafted = null;
  #draftTimer = 0;
  /** What plays in place of the song. @type {object | null} */
  #exercise = null;

  /** @type {import('./song.js').Song | null} */
  song = null;
  isPlaying = false;
  /** Where playing starts. */
  cursor = 0;
  speed = 1;
  loops = false;
  /** @type {{from: number, to: number} | null} */
  region = null;
  /** @type {'none' | 'cues' | 'beats'} */
  clicks = 'none';
  /** How late the player hears and taps, in seconds. @type {number} */
  offset = recallOffset();

  /**
   * @param {() => void} onChange
   * @param {(at: number, key: string) => void} onCue
   */
  constructor(onChange, onCue) {
    this.onChange = onChange;
    listen('timeline', (/** @type {Report} */ report) => {
      if (report.take === this.#take) for (const [at, key] of report.fired) onCue(at, key);
      if (this.isPlaying && report.take === this.#take) this.#hear(report);
    });
    listen('disconnected', () => this.#halt(this.position()));
    setInterval(() => this.isPlaying && this.#clock.refresh().catch(() => {}), CLOCK_EVERY_MS);
    addEventListener('pagehide', () => this.stop());
  }

  /** @param {Report} report */
  #hear(report) {
    if (report.isOver) this.#halt(this.cursor);
    else if (report.speed > 0) this.#report = report;
  }

  /** @param {number} cursor */
  #halt(cursor) {
    this.cursor = cursor;
    this.isPlaying = false;
    this.#report = this.#exercise = null;
    this.onChange();
  }

  /** What is played: the loop, or else all of the audio and the cues. */
  get span() {
    const last = this.song?.chart.content.cues.at(-1);
    const whole = Math.max(this.song?.file.length ?? 0, (last?.at ?? 0) + MIN_LOOP_S);
    return (this.loops && this.region) || { from: 0, to: whole };
  }

  /** The song time that is heard at one of the page's timestamps. */
  position(timeStamp = performance.now()) {
    const report = this.#report;
    if (!report || this.#exercise) return this.cursor;
    const since = Math.min(this.#clock.engineTime(timeStamp) - report.now, MAX_GUESS_S);
    const time = report.at + since * report.speed;
    const { from, to } = this.span;
    return this.loops && time > to ? from + ((time - to) % (to - from)) : clamp(time, 0, to);
  }

  /**
   * The same from the engine, for an input. Null if nothing was playing.
   * @param {number} timeStamp
   * @returns {Promise<number | null>}
   */
  async timeOfInput(timeStamp) {
    return (await call('timeline/input', { timestamp: this.#clock.engineTime(timeStamp) })).at;
  }

  /** @param {() => Promise<unknown>} work */
  #inTurn(work) {
    return (this.#turn = this.#turn.then(work, work));
  }

  async #sendDraft() {
    const song = this.song;
    const content = song?.chart.content;
    if (!song || !content || this.#drafted === content) return;
    const cues = content.cues.map(({ at, length, key }) => [-1, at, length, key, '']);
    await call('timeline/draft', { ...song.address, name: this.#page, cues });
    this.#drafted = content;
    if (!this.isPlaying || !this.#report) await this.#clock.refresh();
  }

  /** Call it when the chart has changed, or with `isNewBank` when the project has. */
  redraft(isNewBank = false) {
    if (isNewBank) this.#drafted = null;
    if (this.#draftTimer) return;
    this.#draftTimer = setTimeout(() => {
      this.#inTurn(() => {
        this.#draftTimer = 0;
        return this.isPlaying ? this.#send({}) : this.#sendDraft();
      });
    }, DRAFT_DELAY_MS);
  }

  #settings() {
    const { from, to } = this.span;
    const tempos = this.song?.chart.content.tempos ?? [];
    const beats = this.clicks === 'beats' && tempos.length ? gridTimes(tempos, from, to, 1) : [];
    const { speed, loops, offset } = this;
    const clicks = this.clicks === 'cues' ? 'cues' : beats;
    return { speed, loops, offset, clicks, loopStart: from, end: to, ...this.#exercise };
  }

  /** @param {object} order */
  async #send(order) {
    const send = async () => {
      await this.#sendDraft();
      await call('timeline/transport', { draft: this.#page, ...this.#settings(), ...order });
    };
    await send().catch((error) => {
      if (!(error instanceof ApiError && error.status === 409)) throw error;
      this.#drafted = null;
      return send();
    });
  }

  /**
   * @param {number} [from]
   * @param {object | null} [exercise] settings that replace the song's
   */
  play(from = this.cursor, exercise = null) {
    if (!this.song) return;
    const span = this.span;
    const start = exercise ? 0 : from < span.to - 0.01 ? from : span.from;
    const take = ++this.#take;
    if (!exercise) this.cursor = start;
    this.isPlaying = true;
    this.#report = null;
    this.#exercise = exercise;
    this.onChange();
    this.#inTurn(() =>
      this.#send({ from: start, take }).catch((error) => {
        this.#halt(this.cursor);
        throw error;
      }),
    );
  }

  stop() {
    if (!this.isPlaying) return;
    this.#halt(this.position());
    this.#inTurn(() => call('timeline/transport', { stop: true }));
  }

  /** @param {number} time */
  seek(time) {
    this.cursor = Math.max(time, 0);
    if (this.isPlaying) this.play();
    else this.onChange();
  }

  /** @param {Partial<Pick<Transport, 'speed' | 'loops' | 'region' | 'clicks' | 'offset'>>} change */
  set(change) {
    const position = this.position();
    Object.assign(this, change);
    if ('offset' in change) rememberOffset(this.offset);
    const hasLeftLoop = position < this.span.from || position > this.span.to;
    const movesLoop = 'loops' in change || 'region' in change;
    if (movesLoop && hasLeftLoop && this.loops) this.seek(this.span.from);
    else if (this.isPlaying) this.#inTurn(() => this.#send({}));
    this.onChange();
  }
}
