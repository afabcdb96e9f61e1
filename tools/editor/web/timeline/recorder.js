// Turns the fifteen keys into cues. Only the key events' own timestamps count, so it does not matter
// how late they are handled.

import { TAP_KEYS, newCue } from './chart.js';

// Anything shorter is a tap, which has no length.
const HOLD_MS = 200;

/**
 * @typedef {import('./chart.js').Cue} Cue
 * @typedef {object} Press
 * @property {number} timeStamp
 * @property {number} speed
 * @property {number} end of what was being played
 * @property {Promise<void>} placed
 * @property {Cue} [cue]
 */

/**
 * The key's name on a QWERTY keyboard, if it is one of the fifteen.
 * @param {KeyboardEvent} event
 */
export function tapKeyOf({ code }) {
  return TAP_KEYS.find((key) => code === `Key${key}`);
}

export class Recorder {
  /** @type {Map<string, Press>} */
  #held = new Map();

  /** @param {import('./workspace.js').Workspace} work */
  constructor(work) {
    this.work = work;
    addEventListener('keyup', (event) => this.#release(tapKeyOf(event), event.timeStamp));
    // No key-up comes once the focus has left, nor on a Mac while Command is down.
    addEventListener('blur', (event) => this.releaseAll(event.timeStamp));
    addEventListener('keydown', (event) => event.metaKey && this.releaseAll(event.timeStamp));
  }

  /** The cues of the keys that are down, with their lengths so far. */
  holds(timeStamp = performance.now()) {
    return [...this.#held.values()].flatMap((press) =>
      press.cue ? [{ ...press.cue, length: lengthOf(press, timeStamp) }] : [],
    );
  }

  /**
   * @param {string} key
   * @param {KeyboardEvent} event
   */
  press(key, { repeat, timeStamp }) {
    const { transport, chart, song } = this.work;
    if (repeat) return;
    if (!transport.isPlaying) {
      chart.select([this.#add(key, transport.cursor)]);
      return;
    }
    const placed = transport.timeOfInput(timeStamp).then((at) => {
      if (at === null || song !== this.work.song) return;
      press.cue = this.#add(key, Math.max(at, 0));
    });
    /** @type {Press} */
    const press = { timeStamp, speed: transport.speed, end: transport.span.to, placed };
    // One that is still there has lost its key-up, and stays a tap.
    this.#held.set(key, press);
  }

  /**
   * @param {string} key
   * @param {number} at
   */
  #add(key, at) {
    const { chart } = this.work;
    const cue = newCue({ at, length: 0, key, data: '' });
    chart.commit({ cues: [...chart.content.cues, cue] });
    return cue;
  }

  releaseAll(timeStamp = performance.now()) {
    for (const key of this.#held.keys()) this.#release(key, timeStamp);
  }

  /**
   * @param {string | undefined} key
   * @param {number} timeStamp
   */
  async #release(key, timeStamp) {
    const press = key && this.#held.get(key);
    if (!press) return;
    this.#held.delete(key);
    await press.placed.catch(() => {});
    const { chart } = this.work;
    const length = lengthOf(press, timeStamp);
    if (length === 0) return;
    const cues = chart.content.cues.map((cue) =>
      cue.id === press.cue?.id ? { ...cue, length } : cue,
    );
    chart.amend({ ...chart.content, cues });
  }
}

/**
 * @param {Press} press
 * @param {number} timeStamp
 */
function lengthOf(press, timeStamp) {
  const heldMs = timeStamp - press.timeStamp;
  if (!press.cue || heldMs < HOLD_MS) return 0;
  return Math.max(Math.min((heldMs / 1000) * press.speed, press.end - press.cue.at), 0);
}
