// From the engine's notices to the API's, and to the promises that wait for them.

import { EarshotError } from './errors.js';
import { Play } from './handles.js';

/** @import { AnyNotice } from './listeners.js' */
/** @import { Session } from './session.js' */
/** @import { Members } from './structs.js' */
/** @import { Outcome } from './types.js' */

/** @type {Record<string, string>} */
const EXPLANATIONS = {
  budget: 'its media does not fit the budget for memory',
  unreadable: 'a fetch has failed',
  damaged: 'its media is damaged, or the bank has changed on the server',
  not_loaded: 'it was unloaded more often than it was loaded',
  objects: 'too many values are set: raise the option `objects`',
  unregistered: "a game's own effects and sources do not run on the web",
};

export class Notices {
  #session;
  /** Those that have not ended. @type {Map<bigint, Play>} */
  #plays = new Map();
  /** Taken from the engine, and not yet told. @type {AnyNotice[]} */
  #queue = [];
  /**
   * Calls that wait for a notice, the oldest first, by what they asked for.
   * @type {Map<string, {resolve: (notice: AnyNotice) => void, reject: (error: Error) => void}[]>}
   */
  #askers = new Map();
  /** The lines of a report come before it. @type {Record<string, string[]>} */
  #lines = { resident: [], playing: [] };

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * @param {string} question `save`, `report`, or `load` and the name.
   * @returns {Promise<AnyNotice>}
   */
  awaitAnswer(question) {
    return new Promise((resolve, reject) => {
      const askers = this.#askers.get(question) ?? [];
      askers.push({ resolve, reject });
      this.#askers.set(question, askers);
    });
  }

  /** For a play that has just been sent. @param {Play} play */
  follow(play) {
    if (play.bits !== 0n) {
      this.#plays.set(play.bits, play);
      return;
    }
    // The engine has refused it already, in the latest notice, which has no handle to match by.
    this.#collect();
    Object.assign(this.#queue[this.#queue.length - 1], { play, event: play.event });
  }

  tell() {
    this.#collect();
    for (const notice of this.#queue.splice(0)) {
      this.#settle(notice);
      this.#session.listeners.tell(notice);
    }
    this.#session.listeners.tellHeard();
  }

  /**
   * @param {EarshotError} error
   * @param {number} frame
   */
  close(error, frame) {
    for (const notice of this.#queue.splice(0)) this.#settle(notice);
    for (const play of this.#plays.values()) play.settle({ type: 'end', reason: 'stopped', frame });
    for (const { reject } of [...this.#askers.values()].flat()) reject(error);
    this.#plays.clear();
    this.#askers.clear();
  }

  /**
   * @param {string} reason
   * @param {string | undefined} subject
   */
  explain(reason, subject) {
    const detail = reason === 'unreadable' ? this.#session.loader.readFailure : undefined;
    return [subject, detail ?? EXPLANATIONS[reason] ?? reason].filter(Boolean).join(': ');
  }

  #collect() {
    const { c, engine, structs } = this.#session;
    while (c.ear_poll(engine, structs.room('ear_notice'))) {
      const raw = structs.read('ear_notice');
      const type = structs.text(c.ear_notice_type_name(raw.type)) ?? '';
      if (type in this.#lines) {
        this.#lines[type].push(raw.file ?? raw.event);
      } else {
        this.#queue.push(this.#translate(type, raw));
      }
    }
  }

  /**
   * @param {string} type
   * @param {Members} raw
   */
  #translate(type, raw) {
    const { c, structs } = this.#session;
    /** @type {AnyNotice} */
    const notice = { type, frame: raw.frame };
    if (raw.reason) notice.reason = structs.text(c.ear_reason_name(raw.reason));
    for (const key of ['event', 'what', 'file']) {
      if (raw[key] !== undefined) notice[key] = raw[key];
    }
    if (raw.event !== undefined) notice.play = this.#playOf(type, raw);
    return Object.assign(notice, this.#details(notice, raw));
  }

  /**
   * One that `music`, a signal or a `do` started is first met here.
   * @param {string} type
   * @param {Members} raw
   */
  #playOf(type, raw) {
    const bits = raw['instance.bits'];
    const play =
      this.#plays.get(bits) ??
      new Play(this.#session, bits, raw.event, this.#session.objects.get(raw['object.bits']));
    if (type === 'end' || type === 'refused') this.#plays.delete(bits);
    else if (bits !== 0n) this.#plays.set(bits, play);
    return play;
  }

  /**
   * @param {AnyNotice} notice
   * @param {Members} raw
   */
  #details(notice, raw) {
    const bytes = Number(raw.bytes);
    switch (notice.type) {
      case 'beat':
        return { bar: raw.bar, beat: raw.beat };
      case 'cue_soon':
      case 'cue':
      case 'cue_end':
        return {
          index: raw['cue.index'],
          key: raw['cue.key'],
          data: raw['cue.data'],
          isOpen: raw['cue.is_open'],
          dueFrame: raw['cue.due_frame'],
          lengthFrames: raw['cue.length_frames'],
          lateFrames: raw['cue.late_frames'],
        };
      case 'load':
      case 'unload':
        return { bytes };
      case 'error':
        return { message: this.explain(notice.reason, notice.file ?? notice.what) };
      case 'saved':
        return { save: this.#session.core.bytes.slice(raw.data, raw.data + bytes) };
      case 'report':
        return {
          resident: this.#lines.resident.splice(0),
          playing: this.#lines.playing.splice(0),
          mediaBytes: bytes,
          realVoices: raw.real_voices,
          virtualVoices: raw.virtual_voices,
        };
      default:
        return {};
    }
  }

  /** @param {AnyNotice} notice */
  #settle(notice) {
    const { type, reason, frame, play, what } = notice;
    if (play && (type === 'end' || type === 'refused')) {
      play.settle(/** @type {Outcome} */ ({ type, reason, frame }));
    } else if (type === 'loaded' || type === 'refused') {
      this.#answer(`load ${what}`, notice);
    } else if (type === 'saved' || type === 'report') {
      this.#answer(type === 'saved' ? 'save' : type, notice);
    }
  }

  /**
   * @param {string} question
   * @param {AnyNotice} notice
   */
  #answer(question, notice) {
    const askers = this.#askers.get(question);
    const asker = askers?.shift();
    if (askers?.length === 0) this.#askers.delete(question);
    if (notice.reason) {
      asker?.reject(new EarshotError(notice.reason, this.explain(notice.reason, question)));
    } else {
      asker?.resolve(notice);
    }
  }
}
