// Plays and objects. A command for one that has gone does nothing.

/** @import { Session } from './session.js' */
/** @import { CueMatch, Fade, Motion, Name, Outcome, PlayOptions, Position, TimeKind, Tuning, Vector, When } from './types.js' */

/** One play of an event. It needs no releasing. */
export class Play {
  /** @internal @type {Session} */
  session;
  /** @internal @type {bigint} */
  bits;
  /** @internal @type {(outcome: Outcome) => void} */
  settle = () => {};

  /**
   * @internal
   * @param {Session} session
   * @param {bigint} bits
   * @param {string} event
   * @param {GameObject | undefined} object
   */
  constructor(session, bits, event, object) {
    this.session = session;
    this.bits = bits;
    /** @readonly */
    this.event = event;
    /** @readonly */
    this.object = object;
    /**
     * Its `end` or its `refused`. It never rejects, so it may be ignored.
     * @readonly
     * @type {Promise<Outcome>}
     */
    this.ended = new Promise((resolve) => (this.settle = resolve));
  }

  /** @param {Fade} [options] */
  stop(options) {
    this.session.api.stop(this, options);
  }

  /** Pauses nest. @param {When} [options] */
  pause(options) {
    this.session.api.pause(this, options);
  }

  /** @param {When} [options] */
  resume(options) {
    this.session.api.resume(this, options);
  }

  /** Lets it out of its loops. @param {When & {sync?: 'now' | 'end'}} [options] */
  release(options) {
    this.session.api.release(this, options);
  }

  /**
   * @param {number} seconds From the start of the play.
   * @param {When} [options]
   */
  seek(seconds, options) {
    this.session.api.seek(this, seconds, options);
  }

  /** Replaces the volume and the pitch that it was started with. @param {Tuning} options */
  tune(options) {
    this.session.api.tune(this, options);
  }

  /**
   * Ends an open cue.
   * @param {number} cueIndex
   * @param {When} [options]
   */
  finish(cueIndex, options) {
    this.session.api.finish(this, cueIndex, options);
  }

  /**
   * @param {TimeKind} kind
   * @returns {Position}
   */
  getPosition(kind = 'heard') {
    return this.session.clock.position(this.bits, kind);
  }

  /**
   * The song time that the player heard as they made an input, or undefined if the play had ended.
   * @param {number} timeStampMs As an Event's `timeStamp`, or from `performance.now()`.
   * @returns {number | undefined}
   */
  songTimeOfInput(timeStampMs) {
    return this.session.clock.songTimeOfInput(this.bits, timeStampMs);
  }

  /**
   * The cue of the timeline being heard that begins nearest to a song time, if there is one.
   * @param {number} songSeconds
   * @param {string} [key]
   * @returns {CueMatch | undefined}
   */
  nearestCue(songSeconds, key) {
    return this.session.clock.nearestCue(this.bits, songSeconds, key);
  }
}

/** Something in the game that makes sound. It counts against `objects` until it is removed. */
export class GameObject {
  /** @internal @type {Session} */
  session;
  /** @internal @type {bigint} */
  bits;

  /**
   * @internal
   * @param {Session} session
   * @param {bigint} bits
   */
  constructor(session, bits) {
    this.session = session;
    this.bits = bits;
  }

  /**
   * @param {Name} event
   * @param {Omit<PlayOptions, 'on'>} [options]
   * @returns {Play}
   */
  play(event, options) {
    return this.session.api.play(event, { ...options, on: this });
  }

  /**
   * @param {string} name
   * @param {string | number} value A switch's, or a parameter's.
   * @param {When} [options]
   */
  set(name, value, options) {
    this.session.api.set(name, value, { ...options, on: this });
  }

  /**
   * @param {string} name
   * @param {When} [options]
   */
  unset(name, options) {
    this.session.api.unset(name, { ...options, on: this });
  }

  /**
   * @param {Vector} position
   * @param {Motion} [options]
   */
  move(position, options) {
    this.session.api.move(this, position, options);
  }

  /**
   * @param {number} amount From 0 for nothing in the way, to 1 for a wall.
   * @param {When} [options]
   */
  occlude(amount, options) {
    this.session.api.occlude(this, amount, options);
  }

  /** Unsets its values and stops its loops. Its one-shots finish. */
  remove() {
    this.session.api.remove(this);
  }
}
