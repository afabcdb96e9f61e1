import { Commands } from './commands.js';
import { EarshotError } from './errors.js';
import { OFFSETS, choice, objectBits, typed } from './fields.js';
import { GameObject } from './handles.js';

/** @import { Session } from './session.js' */
/** @import { FileInfo, Meter, Name, Notice, NoticeFields, Offset, Stats, TapEstimate, TimeKind } from './types.js' */

const SIMD_NONE = 1;

/** An engine, from `open`. Questions count the commands given so far, unless they say otherwise. */
export class Earshot extends Commands {
  #session;

  /** @internal @param {Session} session */
  constructor(session) {
    super(session);
    this.#session = session;
    /** Suspend it to stop the clock. @readonly @type {AudioContext} */
    this.context = session.output.context;
    /** The mix, in stereo. @readonly @type {AudioNode} */
    this.output = session.output.node;
    /**
     * Ends when the browser first lets sound out, which may take a click or a key. Until then
     * the engine keeps time in silence.
     * @readonly
     * @type {Promise<void>}
     */
    this.started = session.output.started;
  }

  /**
   * Calls the listener with each such notice, once it is mixed.
   * @template {keyof NoticeFields} Type
   * @param {Type} type
   * @param {(notice: Notice<Type>) => void} listener
   * @returns {() => void} Takes the listener away.
   */
  on(type, listener) {
    return this.#session.listeners.add(type, listener, false);
  }

  /**
   * Likewise, but once it is heard, which was `behindSeconds` ago.
   * @template {keyof NoticeFields} Type
   * @param {Type} type
   * @param {(notice: Notice<Type> & {behindSeconds: number}) => void} listener
   * @returns {() => void}
   */
  onHeard(type, listener) {
    return this.#session.listeners.add(type, listener, true);
  }

  /** @param {string} [name] By which text commands know it. One name gives one object. */
  createObject(name) {
    const { c, engine, structs, objects } = this.#session;
    const signed =
      name === undefined
        ? c.ear_create_object(engine)
        : structs.lend(typed(name, 'string', 'name'), (at) => c.ear_named_object(engine, at));
    const bits = BigInt.asUintN(64, signed);
    if (!c.ear_page_has_object(this.#session.role, bits)) {
      throw new EarshotError(
        'full',
        'Too many objects: remove some, or raise the option `objects`',
      );
    }
    const object = objects.get(bits) ?? new GameObject(this.#session, bits);
    objects.set(bits, object);
    return object;
  }

  /** The engine's clock in seconds. Heard time is smooth, and never goes back. @param {TimeKind} kind */
  getTime(kind = 'heard') {
    return this.#session.clock.seconds(kind);
  }

  /** @param {Offset} offset @returns {number} Seconds. */
  getOffset(offset) {
    return this.#session.c.ear_get_offset(this.#session.engine, choice(offset, OFFSETS, 'offset'));
  }

  /**
   * Estimates how late the player taps along to a beat that falls at 0 and every period.
   * @param {number[]} tapsSeconds
   * @param {number} periodSeconds
   * @returns {TapEstimate}
   */
  estimateOffset(tapsSeconds, periodSeconds) {
    return this.#session.clock.estimateOffset(tapsSeconds, periodSeconds);
  }

  /**
   * The value that a play would find, if any.
   * @param {string} name
   * @param {GameObject} [object]
   * @returns {string | undefined}
   */
  getSwitch(name, object) {
    const { c, engine, structs } = this.#session;
    return structs.text(c.ear_get_switch_name(engine, this.#bits(object), structs.id(name)));
  }

  /** @param {string} name @param {GameObject} [object] @returns {number} */
  getParameter(name, object) {
    const { c, engine, structs } = this.#session;
    return c.ear_get_parameter(engine, this.#bits(object), structs.id(name));
  }

  /** @param {string} bus @returns {number} */
  getVolume(bus) {
    return this.#ask('ear_get_volume', bus);
  }

  /** @param {string} name */
  getSnapshot(name) {
    return this.#ask('ear_get_snapshot', name) !== 0;
  }

  getMono() {
    return this.#session.c.ear_get_mono(this.#session.engine) !== 0;
  }

  /** @param {Name} event */
  hasEvent(event) {
    return this.#ask('ear_has_event', event) !== 0;
  }

  /** What leaves a bus, as last mixed. @param {string} bus @returns {Meter} */
  getMeter(bus) {
    const { c, core, role, structs } = this.#session;
    const meter = c.ear_page_meter(role, structs.id(bus));
    if (!meter) throw new EarshotError('unknown', `The bank has no bus ${bus}`);
    const [peakLeft, peakRight, left, right] = new Float32Array(core.bytes.buffer, meter, 4);
    return { peak: [peakLeft, peakRight], rms: [left, right] };
  }

  /** As last mixed. @returns {Stats} */
  getStats() {
    const { c, engine, role, structs, clock } = this.#session;
    clock.catchUp();
    c.ear_get_stats(structs.room('ear_stats'), engine);
    const stats = structs.read('ear_stats');
    return {
      frame: stats.frame,
      instances: stats.instances,
      paused: stats.paused,
      realVoices: stats.real_voices,
      virtualVoices: stats.virtual_voices,
      loadsPending: stats.loads_pending,
      mediaBytes: Number(stats.media_bytes),
      droppedNotices: Number(stats.dropped_notices),
      isSounding: stats.sounding,
      usesSimd: c.ear_page_simd(role) > SIMD_NONE,
    };
  }

  /**
   * Whether all that the event needs is in memory, by the commands that have taken effect.
   * @param {Name} event
   * @returns {Promise<boolean>}
   */
  isReady(event) {
    return this.#session.loader.call('isReady', String(event));
  }

  /** Each file that the event can play. @param {Name} event @returns {Promise<FileInfo[]>} */
  eventFiles(event) {
    return this.#session.loader.call('eventFiles', String(event));
  }

  /**
   * Fades out and frees everything. Plays end as `stopped`, what else waits rejects as `closed`,
   * and later commands throw that.
   * @returns {Promise<void>}
   */
  close() {
    return this.#session.close();
  }

  /** @param {string} question @param {Name} name @returns {number} */
  #ask(question, name) {
    return this.#session.c[question](this.#session.engine, this.#session.structs.id(name));
  }

  /** @param {GameObject | undefined} object */
  #bits(object) {
    return object === undefined ? 0n : objectBits(object, this.#session);
  }
}
