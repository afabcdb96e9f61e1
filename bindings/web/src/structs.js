// Texts, structs and results of the C API, in an instance's memory.

import { EarshotError } from './errors.js';

/** @import { Core } from './core.js' */
/** @import { ErrorCode } from './errors.js' */

/**
 * A struct's members, by their names in C.
 * @typedef {Record<string, any>} Members
 */

export const OK = 0;
export const STALE = 3;

/** By ear_result, as far as the web can meet them. @type {ErrorCode[]} */
const CODES = [
  'crashed',
  'argument',
  'unknown',
  'argument',
  'full',
  'memory',
  'read',
  'not_a_bank',
  'version',
  'damaged',
];

const MEMBER_BYTES = 20;

/** @type {Record<string, (view: DataView, at: number) => unknown>} */
const READERS = {
  bool: (view, at) => view.getUint8(at) !== 0,
  float: (view, at) => view.getFloat32(at, true),
  double: (view, at) => view.getFloat64(at, true),
  int32: (view, at) => view.getInt32(at, true),
  uint32: (view, at) => view.getUint32(at, true),
  int64: (view, at) => Number(view.getBigInt64(at, true)),
  uint64: (view, at) => view.getBigUint64(at, true),
};

/** @type {Record<string, (view: DataView, at: number, value: any) => void>} */
const WRITERS = {
  bool: (view, at, value) => view.setUint8(at, value ? 1 : 0),
  float: (view, at, value) => view.setFloat32(at, value, true),
  double: (view, at, value) => view.setFloat64(at, value, true),
  uint32: (view, at, value) => view.setUint32(at, value, true),
  int64: (view, at, value) => view.setBigInt64(at, BigInt(value), true),
  uint64: (view, at, value) => view.setBigUint64(at, BigInt(value), true),
};

export class Structs {
  #core;
  #encoder = new TextEncoder();
  #decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  /** @type {Record<string, {bytes: number, room: number, members: Map<string, {type: string, offset: number}>}>} */
  #layouts = {};

  /** @param {Core} core */
  constructor(core) {
    this.#core = core;
    /** @param {number} at */
    const word = (at) => core.view.getUint32(at, true);
    for (let at = core.c.ear_members(); word(at); at += MEMBER_BYTES) {
      const [owner, name, type] = [0, 4, 8].map((place) => this.text(word(at + place)) ?? '');
      const bytes = word(at + 16);
      this.#layouts[owner] ??= { bytes, room: core.allocate(bytes), members: new Map() };
      this.#layouts[owner].members.set(name, { type, offset: word(at + 12) });
    }
    /** Room for a function to put one number. */
    this.answer = core.allocate(8);
  }

  /** Room for one such struct, which all calls share. @param {string} owner */
  room(owner) {
    return this.#layouts[owner].room;
  }

  /** @param {string} owner */
  size(owner) {
    return this.#layouts[owner].bytes;
  }

  /** @param {string} owner */
  read(owner, pointer = this.room(owner)) {
    const { view } = this.#core;
    /** @type {Members} */
    const values = {};
    for (const [name, { type, offset }] of this.#layouts[owner].members) {
      const at = pointer + offset;
      values[name] =
        type === 'text' ? this.text(view.getUint32(at, true)) : READERS[type](view, at);
    }
    return values;
  }

  /**
   * Changes the struct in its room, which it returns. A value of undefined changes nothing.
   * @param {string} owner
   * @param {Members} values
   */
  write(owner, values) {
    const { room, members } = this.#layouts[owner];
    for (const name in values) {
      const member = members.get(name);
      if (!member) throw new Error(`${owner} has no ${name}`);
      if (values[name] !== undefined) {
        WRITERS[member.type](this.#core.view, room + member.offset, values[name]);
      }
    }
    return room;
  }

  /** Undefined for NULL. @param {number} pointer */
  text(pointer) {
    const { bytes } = this.#core;
    return pointer
      ? this.#decoder.decode(bytes.subarray(pointer, bytes.indexOf(0, pointer)))
      : undefined;
  }

  /**
   * Lends a copy of the bytes, or of the text with a NUL.
   * @template T
   * @param {string | Uint8Array} content
   * @param {(pointer: number) => T} use
   */
  lend(content, use) {
    const bytes = typeof content === 'string' ? this.#encoder.encode(`${content}\0`) : content;
    const pointer = this.#core.allocate(bytes.length);
    try {
      this.#core.bytes.set(bytes, pointer);
      return use(pointer);
    } finally {
      this.#core.c.free(pointer);
    }
  }

  /** @param {string | number} name @returns {bigint} */
  id(name) {
    if (typeof name !== 'string' && !Number.isInteger(name)) {
      throw new TypeError(`A name must be a string, not ${name === null ? name : typeof name}`);
    }
    return this.lend(String(name), this.#core.c.ear_id_of);
  }

  /**
   * @param {number} result An ear_result.
   * @param {string} subject
   */
  error(result, subject) {
    const text = this.text(this.#core.c.ear_result_text(result));
    return new EarshotError(CODES[result] ?? 'unsupported', `${subject}: ${text}`);
  }
}
