/**
 * Wraps work that only needs doing for the newest value, such as where a drag has got to. It runs
 * one at a time, and values that come meanwhile replace each other.
 * @template T
 * @param {(value: T) => Promise<unknown>} work
 */
export function latestOnly(work) {
  /** @type {T[]} */
  let waiting = [];
  let isBusy = false;
  return async (/** @type {T} */ value) => {
    waiting = [value];
    if (isBusy) return;
    isBusy = true;
    try {
      while (waiting.length > 0) await work(waiting.splice(0)[0]);
    } finally {
      isBusy = false;
    }
  };
}
