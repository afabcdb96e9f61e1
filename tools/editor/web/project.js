// The state of the build, and commands to the engine.

import { call, listen } from './api.js';

/**
 * @typedef {object} Problem
 * @property {boolean} isError
 * @property {string} file
 * @property {number} line 0 for the file as a whole
 * @property {number} column
 * @property {string} message
 * @property {string} [before] the offending line, up to the column
 * @property {string} [after]
 *
 * @typedef {object} Status
 * @property {string} name
 * @property {string} folder
 * @property {number} edition how many builds have succeeded
 * @property {number} errors
 * @property {number} warnings
 * @property {Problem[]} problems
 */

/** @type {Status | null} */
let status = null;
/** @type {((status: Status) => void)[]} */
const watchers = [];

/** @param {Status} next */
function update(next) {
  status = next;
  for (const watcher of watchers) watcher(next);
}

listen('status', update);
listen('connected', async () => {
  const before = status;
  const answer = await call('status');
  if (status === before) update(answer);
});

/**
 * Calls back after each build, and at once if there has been one.
 * @param {(status: Status) => void} watcher
 */
export function onStatus(watcher) {
  watchers.push(watcher);
  if (status) watcher(status);
}

/**
 * Likewise, for the builds that succeed.
 * @param {(edition: number) => void} watcher
 */
export function onEdition(watcher) {
  let seen = 0;
  onStatus(({ edition }) => {
    if (edition !== seen) watcher((seen = edition));
  });
}

/** @type {Promise<unknown>} */
let lastCommand = Promise.resolve();

/**
 * Gives the engine a command as a scene would write it. Commands arrive in order.
 * @param {string} text
 */
export function command(text) {
  const send = () => call('command', { text });
  return (lastCommand = lastCommand.then(send, send));
}
