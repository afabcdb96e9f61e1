// The engine's time, as the page sees it.

import { TIME_KINDS, choice, typed } from './fields.js';
import { OK } from './structs.js';

/** @import { Session } from './session.js' */
/** @import { CueMatch, Position, TapEstimate, TimeKind } from './types.js' */

/** @type {Position['status'][]} */
const STATUSES = ['gone', 'waiting', 'playing', 'virtual', 'paused', 'stopping'];

export class Clock {
  #session;
  /** Frames that the worklet has pulled, less the context's. @type {number | undefined} */
  #leadFrames;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * For each parcel from the worklet. Before the context starts, it has no `leadFrames`.
   * @param {number} pulledFrames
   * @param {number | undefined} leadFrames
   */
  report(pulledFrames, leadFrames) {
    const { c, engine, output } = this.#session;
    this.#leadFrames = leadFrames;
    const heard = output.heard();
    if (leadFrames === undefined) {
      c.ear_report_output(engine, BigInt(pulledFrames), performance.now() / 1000);
    } else if (heard) {
      c.ear_report_output(engine, BigInt(Math.round(heard.frame + leadFrames)), heard.atSeconds);
    }
  }

  /** A context's time moves on even while the page is too busy to take parcels. */
  catchUp() {
    const { c, role, output } = this.#session;
    if (this.#leadFrames !== undefined) {
      const { currentTime, sampleRate } = output.context;
      c.ear_page_note_mixed(role, currentTime * sampleRate + this.#leadFrames);
    }
  }

  /** @param {TimeKind} kind @returns {number} */
  seconds(kind) {
    this.catchUp();
    return this.#session.c.ear_get_time(this.#session.engine, choice(kind, TIME_KINDS, 'kind'));
  }

  /**
   * @param {bigint} play
   * @param {TimeKind} kind
   * @returns {Position}
   */
  position(play, kind) {
    const { c, engine, structs, isClosed } = this.#session;
    const room = structs.room('ear_position');
    this.catchUp();
    c.ear_get_position(room, engine, isClosed ? 0n : play, choice(kind, TIME_KINDS, 'kind'));
    const { status, play_s, song_s, speed, bpm, beats, bar, beat, beats_per_bar } =
      structs.read('ear_position');
    const times = { playSeconds: play_s, songSeconds: song_s, speed };
    return {
      status: STATUSES[status],
      ...times,
      bpm,
      beats,
      bar,
      beat,
      beatsPerBar: beats_per_bar,
    };
  }

  /**
   * @param {bigint} play
   * @param {number} timeStampMs
   */
  songTimeOfInput(play, timeStampMs) {
    const { c, core, engine, structs } = this.#session;
    const seconds = typed(timeStampMs, 'number', 'timeStampMs') / 1000;
    this.catchUp();
    const result = c.ear_song_time_of_input(engine, play, seconds, structs.answer);
    return result === OK ? core.view.getFloat64(structs.answer, true) : undefined;
  }

  /**
   * @param {bigint} play
   * @param {number} songSeconds
   * @param {string | undefined} key
   * @returns {CueMatch | undefined}
   */
  nearestCue(play, songSeconds, key) {
    const { c, engine, structs } = this.#session;
    typed(songSeconds, 'number', 'songSeconds');
    /** @param {number} text */
    const find = (text) =>
      c.ear_nearest_cue(engine, play, text, songSeconds, structs.room('ear_cue_match'));
    this.catchUp();
    const result = key === undefined ? find(0) : structs.lend(typed(key, 'string', 'key'), find);
    if (result !== OK) return undefined;
    const match = structs.read('ear_cue_match');
    return {
      index: match.index,
      key: match.key,
      data: match.data,
      atSeconds: match.at_s,
      lengthSeconds: match.length_s < 0 ? Infinity : match.length_s,
      errorSeconds: match.error_s,
    };
  }

  /**
   * @param {number[]} tapsSeconds
   * @param {number} periodSeconds
   * @returns {TapEstimate}
   */
  estimateOffset(tapsSeconds, periodSeconds) {
    const { c, structs } = this.#session;
    const taps = Float64Array.from(tapsSeconds);
    const result = structs.lend(new Uint8Array(taps.buffer), (pointer) =>
      c.ear_estimate_offset(pointer, taps.length, periodSeconds, structs.room('ear_tap_estimate')),
    );
    if (result !== OK) throw structs.error(result, 'estimateOffset');
    const estimate = structs.read('ear_tap_estimate');
    return {
      offsetSeconds: estimate.offset_s,
      uncertaintySeconds: estimate.uncertainty_s,
      spreadSeconds: estimate.spread_s,
      tapsUsed: estimate.taps_used,
      isReliable: estimate.is_reliable,
    };
  }
}
