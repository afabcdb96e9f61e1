// From the page's timestamps to the engine's.
//
// The engine reads its clock at some moment of a round trip, so each trip bounds the offset between
// the two clocks from both sides. A slow trip only gives loose bounds, and so does no harm.

import { call } from '../api.js';

const KEPT_TRIPS = 40;
const FIRST_TRIPS = 12;

// What a browser's coarse timestamps may be out by.
const GRAIN_S = 0.001;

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

  async #measure() {
    const sent = performance.now() / 1000;
    const { now } = await call('timeline/clock');
    const trip = { low: now - performance.now() / 1000, high: now - sent };
    this.#trips = [trip, ...this.#trips].slice(0, KEPT_TRIPS);
    this.#offset = offsetOf(this.#trips);
  }

  async refresh() {
    do await this.#measure();
    while (this.#trips.length < FIRST_TRIPS);
  }

  /** @param {number} timeStamp as an event or performance.now() gives it */
  engineTime(timeStamp) {
    return timeStamp / 1000 + this.#offset;
  }
}
