// Why a sound was not heard, and what to change, in plain words.

import { size } from './units.js';

/**
 * @typedef {import('./report.js').Cause} Cause
 * @typedef {[why: string, advice?: string]} Words
 */

/** @param {Cause} cause */
function limitOf({ name, amount, isPerObject }) {
  const each = isPerObject ? ' per object' : '';
  return name ? `the limit of ${amount}${each} on bus ${name}` : `its limit of ${amount}${each}`;
}

/** @param {Cause} cause */
const ownerOf = ({ name }) => (name ? `bus ${name}` : 'the event');

/**
 * @param {Cause} cause
 * @returns {Words}
 */
function noCase({ name }) {
  const [owner, value] = name.split('=');
  return value
    ? [`Switch ${owner} has no case for ${value}`, `Add a case for ${value}, or an “other” case.`]
    : [`Switch ${owner} has no value`, `Set ${owner} before it plays, or give it a “default”.`];
}

/**
 * @param {Cause} cause
 * @returns {Words}
 */
function inaudible({ name, amount }) {
  if (name) return [`Bus ${name} is turned off`, 'Check its slider, “volume” and snapshots.'];
  return amount > 0
    ? [
        `Out of range, at ${(amount / 100).toFixed(1)} m`,
        'Widen its “distance”, or check where the object and the listener are.',
      ]
    : ['Turned right down', 'Check its “volume”, its curves, and how far away it is.'];
}

/** @type {Record<string, (cause: Cause) => Words>} */
const REASONS = {
  no_case: noCase,
  inaudible,
  limit: (cause) => [
    `No place under ${limitOf(cause)}`,
    `Raise “limit” on ${ownerOf(cause)}, or let it steal or queue, or raise “priority”.`,
  ],
  stolen: (cause) => [
    `Another play took its place under ${limitOf(cause)}`,
    `Raise “limit” on ${ownerOf(cause)}, or change its “steal”, or raise “priority”.`,
  ],
  cooldown: ({ amount }) => [
    `Played again within its cooldown of ${amount} ms`,
    'Shorten “cooldown” on the event.',
  ],
  voices: ({ amount }) => [
    `Stronger sounds have all the voices (${amount})`,
    'Raise “voices” in settings, or the event’s “priority”.',
  ],
  late: ({ amount }) => [
    `Its media took longer than its patience of ${amount} ms`,
    'Load the event ahead of time, or give it “preload”, or raise “patience”.',
  ],
  budget: ({ amount }) => [
    `Its media does not fit the budget of ${size(amount)}`,
    'Unload something, or stream long files, or raise “memory” in settings.',
  ],
  instances: ({ amount }) => [
    `Too much is playing or waiting, for ${amount} instances`,
    'Raise “instances” in settings, or ear_config.commands; or look for loops that never stop.',
  ],
  unknown: () => [
    'The bank has no such event, or its object is gone',
    'Check the name, and that the game has the latest bank.',
  ],
  unreadable: () => ['The bank could not be read', 'Check the file, or the game’s reader.'],
  damaged: () => ['The bank is damaged', 'Build it again.'],
  not_loaded: () => ['Unloaded more often than it was loaded', 'Pair each unload with a load.'],
  objects: () => ['Too many values are set on objects', 'Raise ear_config.objects.'],
  unregistered: ({ name }) => [
    `The game did not register ${name}`,
    'Add it to ear_config.effects or ear_config.sources. The editor has none.',
  ],
  full: () => ['The game has left too much unpolled', 'Call ear_poll after each ear_update.'],
};

/**
 * @param {Cause} cause
 * @returns {Words}
 */
function explainCause(cause) {
  return Object.hasOwn(REASONS, cause.reason) ? REASONS[cause.reason](cause) : [cause.reason];
}

/**
 * @param {Cause} cause
 * @returns {Words}
 */
function explainStarving(cause) {
  return cause.reason === 'late'
    ? [
        'Its media is late',
        'Load it ahead of time, or stream less at once, or speed up the reader.',
      ]
    : explainCause(cause);
}

/**
 * @param {import('./report.js').Voice} voice
 * @returns {Words}
 */
export function explainVoice({ state, cause }) {
  switch (state) {
    case 'muted':
      return inaudible(cause);
    case 'paused':
      return [cause.name ? `Bus ${cause.name} is paused` : 'It was paused'];
    case 'queued':
      return [`Waits for a place under ${limitOf(cause)}`];
    case 'loading':
      return ['Waits for its media', 'Load the event ahead of time.'];
    case 'syncing':
      return ['Waits for the music’s next beat or bar'];
    case 'resting':
      return cause.reason ? explainCause(cause) : ['Between sounds'];
    case 'starved':
      return explainStarving(cause);
    default:
      return explainCause(cause);
  }
}

/**
 * What to call an entry of the log, and its words. Only a problem has advice.
 * @param {import('./report.js').Entry} entry
 * @returns {[kind: string, ...Words]}
 */
export function explainEntry({ type, file, cause }) {
  const [why, advice] = type === 'underrun' ? explainStarving(cause) : explainCause(cause);
  switch (type) {
    case 'start':
      return ['started', file];
    case 'end':
      return [cause.reason, advice ? why : '', advice];
    case 'refused':
      return [cause.reason === 'late' ? 'late' : type, why, advice];
    case 'underrun':
      return ['late', `${why}: a gap in ${file}`, advice];
    case 'load':
    case 'unload':
      return [type, file];
    case 'loaded':
      return [type, 'All that it needs is in memory'];
    case 'real':
      return [type, 'Heard again'];
    case 'device':
      return [type, cause.name ? `Sound goes to ${cause.name}` : 'There is no sound device'];
    case 'reloaded':
      return advice ? ['error', `The old bank plays on. ${why}`, advice] : [type, 'A new bank'];
    default:
      return [type, file ? `${why}: ${file}` : why, advice];
  }
}
