// The commands. Those given in one run of the page's code go as one batch, and apply together.

import { EarshotError } from './errors.js';
import {
  OFFSETS,
  SAVE_PARTS,
  choice,
  objectBits,
  optionFields,
  targetFields,
  typed,
  vector,
  whole,
} from './fields.js';
import { Play } from './handles.js';
import { OK, STALE } from './structs.js';

/** @import { GameObject } from './handles.js' */
/** @import { Session } from './session.js' */
/** @import { Members } from './structs.js' */
/** @import { Fade, Motion, Name, Offset, OnObject, PlayOptions, Report, Target, Tuning, Vector, When } from './types.js' */

const FADE = ['fadeSeconds', 'shape'];
const TUNING = ['volumeDb', 'pitchSemitones'];
const PLAY = ['on', 'as', 'fromSeconds', 'sync', 'loop', 'distance', ...TUNING, ...FADE, 'frame'];
const MESSAGE_BYTES = 512;

/** Each throws an EarshotError for a name that the bank lacks, or a number out of range. */
export class Commands {
  #session;
  /** @type {Set<Name>} */
  #unknownEvents = new Set();

  /** @internal @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.api = this;
  }

  /**
   * An event that the bank lacks does not throw: it is refused, with a warning on the console.
   * @param {Name} event
   * @param {PlayOptions} options
   */
  play(event, options = {}) {
    const session = this.#session;
    const { structs } = session;
    const fields = { name: structs.id(event), ...optionFields(session, 'play', options, PLAY) };
    const result = session.send('play', fields);
    const bits = session.core.view.getBigUint64(structs.answer, true);
    if (result !== OK) this.#failPlay(event, structs.error(result, `play ${event}`), result);
    const play = new Play(session, bits, String(event), options.on);
    session.notices.follow(play);
    return play;
  }

  /**
   * Resumes this music, brings it back, leaves it playing or starts it. Its Play is in its notices.
   * @param {Name} event
   * @param {Fade & {layer?: boolean}} [options]
   */
  music(event, options) {
    this.#send('music', event, { name: this.#id(event) }, options, [...FADE, 'layer']);
  }

  /**
   * Passes on one of the game's own messages. One that matches nothing is ignored.
   * @param {string} name
   * @param {OnObject} [options]
   */
  signal(name, options) {
    this.#session.structs.lend(typed(name, 'string', 'A signal'), (data) =>
      this.#send('signal', name, { data }, options, ['on']),
    );
  }

  /** @param {Target} target @param {Fade} [options] */
  stop(target, options) {
    this.#sendTo('stop', target, {}, options, FADE);
  }

  /** @param {Target} target @param {When} [options] */
  pause(target, options) {
    this.#sendTo('pause', target, {}, options);
  }

  /** @param {Target} target @param {When} [options] */
  resume(target, options) {
    this.#sendTo('resume', target, {}, options);
  }

  /** @param {Target} target @param {When & {sync?: 'now' | 'end'}} [options] */
  release(target, options) {
    this.#sendTo('release', target, {}, options, ['sync']);
  }

  /** @param {Target} target @param {number} seconds @param {When} [options] */
  seek(target, seconds, options) {
    this.#sendTo('seek', target, { time_s: typed(seconds, 'number', 'seconds') }, options);
  }

  /** @param {Target} target @param {Tuning} options */
  tune(target, options) {
    this.#sendTo('tune', target, {}, options, TUNING);
  }

  /** @param {Target} target @param {number} cueIndex @param {When} [options] */
  finish(target, cueIndex, options) {
    this.#sendTo('finish', target, { index: whole(cueIndex, 'cueIndex') }, options);
  }

  /**
   * @param {string} name A switch, `language`, or a parameter.
   * @param {string | number} value A string for a switch, and a number for a parameter.
   * @param {OnObject} [options]
   */
  set(name, value, options) {
    const fields =
      typeof value === 'number' ? { number: value, has_number: true } : { value: this.#id(value) };
    this.#send('set', `${name}=${value}`, { name: this.#id(name), ...fields }, options, ['on']);
  }

  /** @param {string} name @param {OnObject} [options] */
  unset(name, options) {
    this.#send('unset', name, { name: this.#id(name) }, options, ['on']);
  }

  /** @param {GameObject} object @param {Vector} position @param {Motion} [options] */
  move(object, position, options) {
    const fields = { ...this.#object(object), ...vector(position, 'position') };
    this.#send('move', '', fields, options, ['forward', 'velocity']);
  }

  /** @param {Vector} position @param {Motion & {up?: Vector}} [options] */
  setListener(position, options) {
    this.#send('listener', '', vector(position, 'position'), options, [
      'forward',
      'up',
      'velocity',
    ]);
  }

  /** @param {GameObject} object @param {number} amount @param {When} [options] */
  occlude(object, amount, options) {
    const number = typed(amount, 'number', 'amount');
    this.#send('occlude', amount, { ...this.#object(object), number }, options);
  }

  /** @param {GameObject} object */
  remove(object) {
    this.#send('remove', '', this.#object(object));
    this.#session.objects.delete(object.bits);
  }

  /**
   * Counts a reference, and ends once its media is in memory. If it rejects as `budget`,
   * `unreadable` or `damaged`, it counts all the same.
   * @param {Name} what An event, a group or SWITCH=VALUE.
   */
  async load(what) {
    const { c, role, structs, notices } = this.#session;
    const fields = this.#reference(what);
    this.#send('load', what, fields);
    const name = structs.text(c.ear_page_load_name(role, this.#session.prepare('load', fields)));
    await notices.awaitAnswer(`load ${name}`);
  }

  /** @param {Name} what @param {When} [options] */
  unload(what, options) {
    this.#send('unload', what, this.#reference(what), options);
  }

  /**
   * @param {string} bus
   * @param {number} slider The player's, normally 0 to 1, whose square is the gain.
   * @param {When} [options]
   */
  setVolume(bus, slider, options) {
    const fields = { bus: this.#id(bus), number: typed(slider, 'number', 'slider') };
    this.#send('volume', `${bus} ${slider}`, fields, options);
  }

  /** @param {string} name @param {boolean} isOn @param {Fade} [options] */
  setSnapshot(name, isOn, options) {
    const fields = { name: this.#id(name), on: typed(isOn, 'boolean', 'isOn') };
    this.#send('snapshot', name, fields, options, FADE);
  }

  /** @param {boolean} isOn @param {When} [options] */
  setMono(isOn, options) {
    this.#send('mono', '', { on: typed(isOn, 'boolean', 'isOn') }, options);
  }

  /** @param {Offset} offset @param {number} seconds At most 2 either way. */
  calibrate(offset, seconds) {
    const index = choice(offset, OFFSETS, 'offset');
    this.#send('calibrate', seconds, { index, time_s: typed(seconds, 'number', 'seconds') });
  }

  /**
   * @param {'options' | 'game' | 'all'} parts
   * @returns {Promise<Uint8Array<ArrayBuffer>>} The same bytes as on any other platform.
   */
  async save(parts = 'all') {
    this.#send('save', '', { index: choice(parts, SAVE_PARTS, 'parts') });
    return (await this.#session.notices.awaitAnswer('save')).save;
  }

  /** @param {Uint8Array | ArrayBuffer} save @param {When} [options] */
  restore(save, options) {
    const bytes = save instanceof ArrayBuffer ? new Uint8Array(save) : save;
    if (!(bytes instanceof Uint8Array)) throw new TypeError('A save must be a Uint8Array');
    this.#session.structs.lend(bytes, (data) =>
      this.#send('restore', '', { data, data_bytes: bytes.length }, options),
    );
  }

  /** What is in memory, and what is playing. @returns {Promise<Report>} */
  async report() {
    this.#send('report', '', {});
    return /** @type {any} */ (await this.#session.notices.awaitAnswer('report'));
  }

  /** @param {string} text As in a scene: "play click on=hero". */
  command(text) {
    const { c, engine, structs } = this.#session;
    this.#session.openBatch();
    const result = structs.lend(typed(text, 'string', 'A command'), (at) =>
      c.ear_command(engine, at),
    );
    if (result === OK || result === STALE) return;
    const message = structs.lend(new Uint8Array(MESSAGE_BYTES), (room) => {
      c.ear_command_error(engine, room, MESSAGE_BYTES);
      return structs.text(room) ?? '';
    });
    throw new EarshotError(structs.error(result, '').code, message);
  }

  /** @param {Name} name */
  #id(name) {
    return this.#session.structs.id(name);
  }

  /** @param {GameObject} object */
  #object(object) {
    return { 'object.bits': objectBits(object, this.#session) };
  }

  /** @param {Name} what */
  #reference(what) {
    const [name, ...value] = typeof what === 'string' ? what.split('=') : [what];
    return {
      name: this.#id(name),
      value: value.length > 0 ? this.#id(value.join('=')) : undefined,
    };
  }

  /** @param {Name} event @param {EarshotError} error @param {number} result */
  #failPlay(event, error, result) {
    if (error.code === 'argument' && result !== STALE) throw error;
    if (error.code === 'unknown' && !this.#unknownEvents.has(event)) {
      this.#unknownEvents.add(event);
      console.warn(`Earshot: ${error.message}`);
    }
  }

  /**
   * @param {string} command
   * @param {Name} subject For a message.
   * @param {Members} fields
   * @param {object} options
   * @param {string[]} known Its options, beside `frame`.
   */
  #send(command, subject, fields, options = {}, known = []) {
    const session = this.#session;
    const chosen = optionFields(session, command, options, [...known, 'frame']);
    const result = session.send(command, Object.assign(chosen, fields));
    if (result !== OK && result !== STALE) {
      throw session.structs.error(result, `${command} ${subject}`.trim());
    }
  }

  /**
   * @param {string} command
   * @param {Target} target
   * @param {Members} fields
   * @param {object} [options]
   * @param {string[]} [known]
   */
  #sendTo(command, target, fields, options, known) {
    const { event, bus } = /** @type {{event?: Name, bus?: string}} */ (Object(target));
    const members = { ...targetFields(this.#session, target), ...fields };
    this.#send(command, event ?? bus ?? '', members, options, known);
  }
}
