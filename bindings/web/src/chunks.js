// The chunks of the bank that the loader asks for. It asks again for as long as it wants one, so
// there is no queue here to reorder or to cancel.

import { EarshotError } from './errors.js';

/** @import { Source } from './source.js' */
/** @typedef {{offsetBytes: number, bytes: number, isUrgent: boolean}} Wish */

/** Browsers open six connections to an HTTP/1.1 server. Loads leave two to what is playing. */
const MOST_REQUESTS = 6;
const MOST_IDLE_REQUESTS = 4;
const MOST_REQUEST_BYTES = 256_000;
/** Holds what streams have asked for ahead, and all that the requests under way can bring. */
const CACHE_BYTES = 16_000_000;
/** How long a failure that the loader has not met keeps its chunk from being fetched again. */
const FAILURE_MS = 1000;

export class Chunks {
  #source;
  #onChange;
  #onFailure;
  /** These are all by offset. This one has the least recently used first.
   * @type {Map<number, Uint8Array>} */
  #cache = new Map();
  /** @type {Map<number, Wish>} */
  #wishes = new Map();
  /** @type {Set<number>} */
  #coming = new Set();
  /** When each failed. @type {Map<number, number>} */
  #failures = new Map();
  /** @type {Set<number>} */
  #rejected = new Set();
  #cachedBytes = 0;
  #requests = 0;
  #hasMetFailure = false;

  /**
   * @param {Source} source
   * @param {() => void} onChange
   * @param {(error: unknown) => void} onFailure
   */
  constructor(source, onChange, onFailure) {
    this.#source = source;
    this.#onChange = onChange;
    this.#onFailure = onFailure;
  }

  get isFetching() {
    return this.#requests > 0;
  }

  /**
   * @param {number} offsetBytes
   * @param {number} bytes
   * @param {boolean} isUrgent
   */
  hasArrived(offsetBytes, bytes, isUrgent) {
    const failedAt = this.#failures.get(offsetBytes) ?? -Infinity;
    if (this.#cache.has(offsetBytes) || performance.now() - failedAt < FAILURE_MS) return true;
    if (!this.#coming.has(offsetBytes) && !this.#wishes.get(offsetBytes)?.isUrgent) {
      this.#wishes.set(offsetBytes, { offsetBytes, bytes, isUrgent });
    }
    return false;
  }

  /**
   * @param {number} offsetBytes
   * @param {number} bytes
   */
  read(offsetBytes, bytes) {
    const data = this.#cache.get(offsetBytes);
    if (data?.length !== bytes) {
      this.#hasMetFailure = true;
      return undefined;
    }
    this.#keep(offsetBytes, data);
    return data;
  }

  /** @param {number} offsetBytes */
  reject(offsetBytes) {
    this.#forget(offsetBytes);
    this.#rejected.add(offsetBytes);
  }

  /** After each turn of the loader: starts what requests it may, and forgets the other wishes. */
  fetchWishes() {
    const wishes = [...this.#wishes.values()];
    for (const wish of wishes.sort((a, b) => Number(b.isUrgent) - Number(a.isUrgent))) {
      if (this.#requests >= (wish.isUrgent ? MOST_REQUESTS : MOST_IDLE_REQUESTS)) break;
      if (this.#wishes.has(wish.offsetBytes)) this.#fetch(this.#takeRun(wish));
    }
    this.#wishes.clear();
    // The game has been told, and its next load or play must try again.
    if (this.#hasMetFailure) this.#failures.clear();
    this.#hasMetFailure = false;
  }

  /** Takes the wishes that lie end to end from this one. @param {Wish} first */
  #takeRun(first) {
    const run = [];
    /** @type {Wish | undefined} */
    let next = first;
    while (next && next.offsetBytes - first.offsetBytes < MOST_REQUEST_BYTES) {
      run.push(next);
      this.#wishes.delete(next.offsetBytes);
      this.#coming.add(next.offsetBytes);
      next = this.#wishes.get(next.offsetBytes + next.bytes);
    }
    return run;
  }

  /** Each chunk is there as soon as its own bytes are. @param {Wish[]} run */
  async #fetch(run) {
    const { offsetBytes, isUrgent } = run[0];
    const into = new Uint8Array(run.reduce((sum, { bytes }) => sum + bytes, 0));
    const damaged = run.filter((wish) => this.#rejected.delete(wish.offsetBytes));
    let start = 0;
    /** @param {number} filledBytes */
    const onProgress = (filledBytes) => {
      for (; run.length > 0 && start + run[0].bytes <= filledBytes; run.shift()) {
        this.#coming.delete(run[0].offsetBytes);
        this.#keep(run[0].offsetBytes, into.slice(start, (start += run[0].bytes)));
      }
      this.#onChange();
    };
    this.#requests++;
    try {
      const cache = damaged.length > 0 ? 'reload' : 'default';
      const priority = isUrgent ? 'high' : 'low';
      await this.#source.read({ offsetBytes, into, cache, priority, onProgress });
      if (run.length > 0) throw new EarshotError('read', `${this.#source.name} is cut short`);
    } catch (error) {
      for (const wish of run) {
        this.#coming.delete(wish.offsetBytes);
        this.#failures.set(wish.offsetBytes, performance.now());
      }
      this.#onFailure(error);
    }
    this.#requests--;
    this.#onChange();
  }

  /**
   * @param {number} offsetBytes
   * @param {Uint8Array} data
   */
  #keep(offsetBytes, data) {
    this.#forget(offsetBytes);
    this.#cache.set(offsetBytes, data);
    this.#cachedBytes += data.length;
    for (const oldest of this.#cache.keys()) {
      if (this.#cachedBytes <= CACHE_BYTES) break;
      this.#forget(oldest);
    }
  }

  /** @param {number} offsetBytes */
  #forget(offsetBytes) {
    this.#cachedBytes -= this.#cache.get(offsetBytes)?.length ?? 0;
    this.#cache.delete(offsetBytes);
  }
}
