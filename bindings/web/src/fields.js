// From the API's arguments to the members of an ear_command_data. Ranges are checked in C.

import { GameObject, Play } from './handles.js';

/** @import { Session } from './session.js' */
/** @import { Members } from './structs.js' */

/** Each list is in the order of its enum in C. */
// prettier-ignore
export const COMMANDS = [
  'play', 'stop', 'pause', 'resume', 'release', 'seek', 'set', 'unset', 'remove', 'load', 'unload',
  'report', 'music', 'finish', 'tune', 'move', 'listener', 'occlude', 'volume', 'snapshot', 'mono',
  'signal', 'calibrate', 'save', 'restore',
];
export const OFFSETS = ['audio', 'input', 'video'];
export const TIME_KINDS = ['mixed', 'heard', 'draw'];
export const SAVE_PARTS = [null, 'options', 'game', 'all'];
const SYNCS = [null, 'now', 'end', 'beat', 'bar'];
const SHAPES = [null, 'linear', 'power', 'smooth', 'decibels'];

/**
 * @template T
 * @param {T} value
 * @param {'number' | 'boolean' | 'string'} type
 * @param {string} name
 */
export function typed(value, type, name) {
  if (typeof value !== type) throw new TypeError(`${name} must be a ${type}, not ${typeof value}`);
  return value;
}

/**
 * @param {any} value
 * @param {string} name
 * @returns {number}
 */
export function whole(value, name, most = 2 ** 32 - 1) {
  if (!Number.isInteger(typed(value, 'number', name)) || value < 0 || value > most) {
    throw new RangeError(`${name} must be a whole number from 0 to ${most}, not ${value}`);
  }
  return value;
}

/**
 * @param {string} word
 * @param {(string | null)[]} words
 * @param {string} name
 */
export function choice(word, words, name) {
  const index = word ? words.indexOf(word) : -1;
  if (index < 0) {
    throw new TypeError(`${name} must be one of ${words.filter(Boolean).join(', ')}, not ${word}`);
  }
  return index;
}

/**
 * A misspelt option would otherwise do nothing.
 * @param {object} options
 * @param {string[]} known
 * @param {string} owner
 */
export function checkKeys(options, known, owner) {
  if (typeof options !== 'object' || options === null) {
    throw new TypeError(`The options of ${owner} must be an object, of: ${known.join(', ')}`);
  }
  const stranger = Object.keys(options).find((key) => !known.includes(key));
  if (stranger !== undefined) {
    throw new TypeError(`${owner} has no option "${stranger}". It has: ${known.join(', ')}`);
  }
}

/**
 * @param {any} value
 * @param {string} name
 */
export function vector(value, name) {
  const { x, y, z } =
    value?.length === 3 ? { x: value[0], y: value[1], z: value[2] } : (value ?? {});
  if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number') {
    throw new TypeError(`${name} must be three numbers: [x, y, z] or {x, y, z}`);
  }
  return { [`${name}.x`]: x, [`${name}.y`]: y, [`${name}.z`]: z };
}

/**
 * @param {unknown} object
 * @param {Session} session
 * @returns {bigint}
 */
export function objectBits(object, session) {
  if (!(object instanceof GameObject) || object.session !== session) {
    throw new TypeError("An object must come from this engine's createObject");
  }
  return object.bits;
}

/** @type {Record<string, (value: any, session: Session) => Members>} */
const OPTIONS = {
  frame: (value) => ({ frame: whole(value, 'frame', Number.MAX_SAFE_INTEGER) }),
  on: (value, session) => ({ 'object.bits': objectBits(value, session) }),
  as: (value, { structs }) => ({ label: structs.id(value) }),
  event: (value, { structs }) => ({ name: structs.id(value) }),
  bus: (value, { structs }) => ({ bus: structs.id(value) }),
  volumeDb: (value) => ({ volume_db: Math.max(typed(value, 'number', 'volumeDb'), -1000) }),
  pitchSemitones: (value) => ({ pitch_st: typed(value, 'number', 'pitchSemitones') }),
  fadeSeconds: (value) => ({ fade_s: typed(value, 'number', 'fadeSeconds') }),
  fromSeconds: (value) => ({ time_s: typed(value, 'number', 'fromSeconds') }),
  shape: (value) => ({ shape: choice(value, SHAPES, 'shape') }),
  sync: (value) => ({ sync: choice(value, SYNCS, 'sync') }),
  loop: (value) => ({ loop: typed(value, 'boolean', 'loop') }),
  layer: (value) => ({ layer: typed(value, 'boolean', 'layer') }),
  distance: (value) => ({
    near_m: typed(value?.[0], 'number', 'distance[0]'),
    far_m: typed(value?.[1], 'number', 'distance[1]'),
  }),
  forward: (value) => vector(value, 'forward'),
  up: (value) => vector(value, 'up'),
  velocity: (value) => ({ ...vector(value, 'velocity'), has_velocity: true }),
};

/**
 * @param {Session} session
 * @param {string} owner
 * @param {object} options
 * @param {string[]} known
 */
export function optionFields(session, owner, options, known) {
  checkKeys(options, known, owner);
  /** @type {Members} */
  const fields = {};
  for (const [key, value] of Object.entries(options)) {
    if (value !== undefined) Object.assign(fields, OPTIONS[key](value, session));
  }
  return fields;
}

/**
 * @param {Session} session
 * @param {unknown} target
 * @returns {Members}
 */
export function targetFields(session, target) {
  if (target instanceof Play) {
    if (target.session !== session) throw new TypeError("The play is another engine's");
    return { 'instance.bits': target.bits };
  }
  if (target instanceof GameObject) return OPTIONS.on(target, session);
  if (typeof target === 'object' && target !== null) {
    return optionFields(session, 'a target', target, ['event', 'as', 'bus', 'on']);
  }
  const id = session.structs.id(/** @type {string} */ (target));
  return { name: id, label: id };
}
