// From the page's timestamps to the engine's.
//
// The engine reads its clock at some moment of a round trip, so each trip bounds the offset between
// the two clocks from both sides. A slow trip only gives loose bounds, and so does no harm.

import { call } from '../api.js';

const KEPT_TRIPS = 40;
const FIRST_TRIPS = 8;
const LOG_PATIENCE_MS = 2000;

// What a browser's coarse timestamps may be out by.
const GRAIN_S = 0.002;

/** @typedef {{low: number, high: number}} Bounds */

/**
 * The middle of what the trips agree on. Those from before a jump, as after sleep, are left out.
 * @param {Bounds[]} trips the newest first
 */
export function offsetOf(trips) {
  let { low, high } = trips[0];
  for (const trip of trips) {
    if (trip.low > high + GRAIN_S || trip.high < low - GRAIN_S) break;
    low = Math.max(low, trip.low);
    high = Math.min(high, trip.high);
  }
  return (low + high) / 2;
}

export class Clock {
  /** @type {Bounds[]} */
  #trips = [];
  #offset = 0;
  #tripCount = 0;
  /** What waits for each trip's timing, by its query. @type {Map<string, (timing: PerformanceResourceTiming) => void>} */
  #waiting = new Map();

  constructor() {
    new PerformanceObserver((entries) => {
      for (const entry of entries.getEntries()) {
        const take = this.#waiting.get(entry.name.split('/').at(-1) ?? '');
        take?.(/** @type {PerformanceResourceTiming} */ (entry));
      }
    }).observe({ type: 'resource' });
  }

  // A busy page sees an answer long after it came, but the browser's network log has the moment.
  async #measure() {
    const name = `clock?${++this.#tripCount}`;
    /** @type {Promise<PerformanceResourceTiming | undefined>} */
    const logged = new Promise((take) => {
      this.#waiting.set(name, take);
      setTimeout(take, LOG_PATIENCE_MS);
    }).finally(() => this.#waiting.delete(name));
    const sent = performance.now();
    const { now } = await call(`timeline/${name}`);
    const seen = performance.now();
    const timing = await logged;
    const low = now - (timing?.responseStart || seen) / 1000;
    const high = now - (timing?.requestStart || sent) / 1000;
    this.#trips = [{ low, high }, ...this.#trips].slice(0, KEPT_TRIPS);
    this.#offset = offsetOf(this.#trips);
  }

  async refresh() {
    const trips = this.#trips.length > 0 ? 1 : FIRST_TRIPS;
    await Promise.all(Array.from({ length: trips }, () => this.#measure()));
  }

  /** @param {number} timeStamp as an event or performance.now() gives it */
  engineTime(timeStamp) {
    return timeStamp / 1000 + this.#offset;
  }
}
