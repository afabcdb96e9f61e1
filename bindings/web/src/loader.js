// The page's end of the worker.

import { EarshotError, errorOf } from './errors.js';

export class LoaderThread {
  #worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module', name: 'earshot' });
  /** @type {Map<number, {resolve: (answer: any) => void, reject: (error: Error) => void}>} */
  #calls = new Map();
  #lastTicket = 0;
  /** @type {Error | undefined} */
  #ending;
  /** Why the latest fetch to fail did so. @type {string | undefined} */
  readFailure;
  /** @type {(error: EarshotError) => void} */
  onCrash = () => {};

  constructor() {
    this.#worker.onmessage = ({ data: { ticket, answer, failure, readFailure } }) => {
      this.readFailure = readFailure ?? this.readFailure;
      const call = this.#calls.get(ticket);
      this.#calls.delete(ticket);
      if (failure) call?.reject(errorOf(failure));
      else call?.resolve(answer);
    };
    this.#worker.onerror = ({ message = 'it cannot be loaded' }) => {
      const error = new EarshotError('crashed', `Earshot's worker.js has failed: ${message}`);
      this.close(error);
      this.onCrash(error);
    };
  }

  /**
   * @param {string} name
   * @param {unknown} [argument]
   * @param {Transferable[]} transfer
   * @returns {Promise<any>}
   */
  call(name, argument, transfer = []) {
    return new Promise((resolve, reject) => {
      if (this.#ending) throw this.#ending;
      const ticket = ++this.#lastTicket;
      this.#worker.postMessage({ ticket, name, argument }, transfer);
      this.#calls.set(ticket, { resolve, reject });
    });
  }

  /** @param {Error} error For the calls that have no answer. */
  close(error) {
    this.#ending ??= error;
    this.#worker.terminate();
    for (const { reject } of this.#calls.values()) reject(error);
    this.#calls.clear();
  }
}
