// Where the bank's bytes come from: a Blob, or a server.

import { EarshotError } from './errors.js';

/**
 * @typedef {object} BankPlace
 * @property {string | Blob} bank A whole URL, or the bytes.
 * @property {[string, string][]} headers
 * @property {RequestCredentials | undefined} credentials
 * @property {number} timeoutSeconds
 */

/**
 * @typedef {object} Read
 * @property {number} offsetBytes
 * @property {Uint8Array} into
 * @property {RequestCache} cache
 * @property {RequestPriority} priority
 * @property {(filledBytes: number) => void} [onProgress]
 */

const RETRY_DELAYS_MS = [200, 1000];

/** A failure that trying again will not mend. */
class Refusal extends Error {}

/** Aborts a request over which nothing has come for too long. */
class Watchdog {
  #controller = new AbortController();
  #seconds;
  #timer = 0;
  signal = this.#controller.signal;

  /** @param {number} seconds */
  constructor(seconds) {
    this.#seconds = seconds;
    this.feed();
  }

  feed() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => this.#controller.abort(new Error(`nothing came for ${this.#seconds} s`)),
      this.#seconds * 1000,
    );
  }

  stop() {
    clearTimeout(this.#timer);
  }
}

/**
 * @param {Response} response
 * @param {Watchdog} watchdog
 * @param {(data: Uint8Array<ArrayBuffer>) => void} take
 */
async function readBody(response, watchdog, take) {
  const reader = response.body?.getReader();
  for (let part; (part = (await reader?.read())?.value);) {
    watchdog.feed();
    take(part);
  }
}

/** @param {Response} response */
function failureOfStatus({ status }) {
  const mayPass = status >= 500 || status === 408 || status === 429;
  return new (mayPass ? Error : Refusal)(`the server answered ${status}`);
}

export class Source {
  #place;
  #onRangeIgnored;
  /** The whole bank, once it is to be had. @type {Promise<Blob> | undefined} */
  #whole;

  /**
   * @param {BankPlace} place
   * @param {() => void} onRangeIgnored
   */
  constructor(place, onRangeIgnored) {
    this.#place = place;
    this.#onRangeIgnored = onRangeIgnored;
    if (place.bank instanceof Blob) this.#whole = Promise.resolve(place.bank);
    this.name = place.bank instanceof Blob ? 'The bank' : place.bank;
  }

  /**
   * Gives how many bytes it has read, which is too few only at the bank's end.
   * @param {Read} read
   */
  async read(read) {
    let filled = 0;
    /** @param {Uint8Array} data */
    const take = (data) => {
      const wanted = data.subarray(0, read.into.length - filled);
      read.into.set(wanted, filled);
      filled += wanted.length;
      read.onProgress?.(filled);
    };
    const delays = [...RETRY_DELAYS_MS];
    while (filled < read.into.length) {
      const before = filled;
      try {
        await this.#readOnce(read, read.offsetBytes + filled, take);
        if (filled === before) break;
      } catch (error) {
        const delay = error instanceof Refusal ? undefined : delays.shift();
        if (delay === undefined) {
          const cause = error instanceof Error ? error.message : error;
          throw new EarshotError('read', `${this.name} cannot be read: ${cause}`);
        }
        await new Promise((resume) => setTimeout(resume, delay));
      }
    }
    return filled;
  }

  /**
   * @param {Read} read
   * @param {number} start
   * @param {(data: Uint8Array) => void} take
   */
  async #readOnce(read, start, take) {
    const end = read.offsetBytes + read.into.length;
    if (!this.#whole && (await this.#request(read, `bytes=${start}-${end - 1}`, take))) return;
    const whole = await this.#whole;
    if (whole) take(new Uint8Array(await whole.slice(start, end).arrayBuffer()));
  }

  /**
   * False if the server sends the whole bank instead.
   * @param {Read} read
   * @param {string} range
   * @param {(data: Uint8Array) => void} take
   */
  async #request({ cache, priority }, range, take) {
    const { headers, credentials, timeoutSeconds } = this.#place;
    const watchdog = new Watchdog(timeoutSeconds);
    try {
      const response = await fetch(this.name, {
        headers: [...headers, ['Range', range]],
        signal: watchdog.signal,
        credentials,
        cache,
        priority,
      });
      if (response.status === 206) {
        await readBody(response, watchdog, take);
      } else if (response.status === 200 && !this.#whole) {
        await (this.#whole = this.#download(response, watchdog));
      } else {
        await response.body?.cancel();
        if (!response.ok && response.status !== 416) throw failureOfStatus(response);
      }
      return response.status !== 200;
    } finally {
      watchdog.stop();
    }
  }

  /**
   * @param {Response} response
   * @param {Watchdog} watchdog
   */
  async #download(response, watchdog) {
    /** Blobs, which a browser may keep on disk. @type {Blob[]} */
    const parts = [];
    try {
      await readBody(response, watchdog, (data) => parts.push(new Blob([data])));
    } catch (error) {
      this.#whole = undefined;
      throw error;
    }
    this.#onRangeIgnored();
    return new Blob(parts);
  }
}
