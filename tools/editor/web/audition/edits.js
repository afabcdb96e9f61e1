// Reads and writes of the project's values. They take turns, so that each sees the one before.

import { ApiError, call } from '../api.js';
import { toast } from '../ui/toast.js';

/**
 * @typedef {{bus: string} | {event: string, node: string}} Subject
 *
 * @typedef {object} Change
 * @property {Subject} subject
 * @property {string} version of the file, when the user began the change
 * @property {string} key
 * @property {string} value '' takes it out of the file
 * @property {string} [gesture] changes that share one are undone together
 */

/** @type {Promise<unknown>} */
let lastTurn = Promise.resolve();

/**
 * What this page's own changes have made of each version, which is no conflict.
 * @type {Map<string, string>}
 */
const successors = new Map();

/** @type {(() => void)[]} */
const reloaders = [];

/**
 * @template T
 * @param {() => Promise<T>} work
 */
function inTurn(work) {
  const turn = lastTurn.then(work, work);
  lastTurn = turn;
  return turn;
}

/**
 * @param {string} route
 * @param {object} [body]
 */
export function read(route, body) {
  return inTurn(async () => {
    const answer = await call(route, body);
    for (const { version } of [answer].flat()) successors.delete(version);
    return answer;
  });
}

/**
 * Calls back when the user gives up a change that came too late.
 * @param {() => void} reload
 */
export function onReload(reload) {
  reloaders.push(reload);
}

/**
 * Offers a reload if the error is a conflict.
 * @param {unknown} error
 */
export function handleConflict(error) {
  const isConflict = error instanceof ApiError && error.status === 409;
  if (isConflict) {
    const run = () => reloaders.forEach((reload) => reload());
    toast(error.message, { kind: 'error', action: { label: 'Reload', run } });
  }
  return isConflict;
}

/**
 * Resolves once the change is saved, and plays.
 * @param {Change} change
 */
export function write(change) {
  return inTurn(async () => {
    const { subject, key } = change;
    const label = `${key} of ${'bus' in subject ? subject.bus : subject.event}`;
    let version = change.version;
    for (let next; (next = successors.get(version));) version = next;
    const saved = await call('values/set', { ...change, version, label });
    successors.set(version, saved.version).delete(saved.version);
  });
}

/** @param {'undo' | 'redo'} way */
export function step(way) {
  return inTurn(async () => {
    const { label, was, version } = await call(`values/${way}`);
    successors.set(was, version).delete(version);
    toast(`${way === 'undo' ? 'Undid' : 'Redid'} the ${label}.`);
  });
}
