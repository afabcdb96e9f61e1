// Gives notices to the game's functions: at once, or when they are heard.

import { choice } from './fields.js';

/** @typedef {{type: string, frame: number} & Record<string, any>} AnyNotice */
/** @typedef {Map<string, Set<(notice: any) => void>>} Table */

// prettier-ignore
const TYPES = [
  'start', 'end', 'refused', 'skipped', 'underrun', 'virtual', 'real', 'beat', 'cue_soon', 'cue',
  'cue_end', 'load', 'unload', 'loaded', 'error', 'report',
];
const CLOCK_HZ = 48000;

/**
 * One listener's exception keeps nothing from the others.
 * @param {Table} table
 * @param {AnyNotice} notice
 */
function call(table, notice) {
  for (const listener of [...(table.get(notice.type) ?? [])]) {
    try {
      listener(notice);
    } catch (error) {
      reportError(error);
    }
  }
}

export class Listeners {
  /** @type {Table} */
  #mixed = new Map();
  /** @type {Table} */
  #heard = new Map();
  /** @type {AnyNotice[]} */
  #unheard = [];
  #timer = 0;
  #heardSeconds;
  #isRunning;

  /**
   * @param {() => number} heardSeconds
   * @param {() => boolean} isRunning
   */
  constructor(heardSeconds, isRunning) {
    this.#heardSeconds = heardSeconds;
    this.#isRunning = isRunning;
  }

  /**
   * @param {string} type
   * @param {(notice: any) => void} listener
   * @param {boolean} waitsUntilHeard
   */
  add(type, listener, waitsUntilHeard) {
    choice(type, TYPES, 'The type of notice');
    if (typeof listener !== 'function') throw new TypeError('A listener must be a function');
    const table = waitsUntilHeard ? this.#heard : this.#mixed;
    const listeners = table.get(type) ?? new Set();
    table.set(type, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /** @param {AnyNotice} notice */
  tell(notice) {
    if (notice.type === 'error' && !this.#mixed.get('error')?.size) {
      console.error(`Earshot: ${notice.message}`);
    }
    if (this.#heard.get(notice.type)?.size) this.#unheard.push(notice);
    call(this.#mixed, notice);
  }

  /** Gives what has been heard by now, and wakes for the next. */
  tellHeard() {
    clearTimeout(this.#timer);
    while (this.#unheard.length > 0) {
      const notice = this.#unheard[0];
      const behindSeconds = this.#heardSeconds() - notice.frame / CLOCK_HZ;
      if (behindSeconds < 0) {
        if (this.#isRunning()) {
          this.#timer = setTimeout(() => this.tellHeard(), Math.ceil(-1000 * behindSeconds));
        }
        return;
      }
      this.#unheard.shift();
      call(this.#heard, { ...notice, behindSeconds });
    }
  }

  close() {
    clearTimeout(this.#timer);
    this.#unheard = [];
  }
}
