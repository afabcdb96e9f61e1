// Unsaved work, as changes that the browser keeps and that fit any later version of the file.

import { byTime, isSameCue, newCue } from './chart.js';

/**
 * @typedef {import('./chart.js').Cue} Cue
 * @typedef {import('./chart.js').Content} Content
 *
 * @typedef {object} Changes
 * @property {string | null} version of the file that they were made to
 * @property {[Cue | null, Cue | null][]} cues each as it was, and as it is
 * @property {Content['tempos'] | null} tempos if they have changed
 */

/**
 * Null if there are none.
 * @param {Content} saved
 * @param {Content} now
 * @param {string | null} version
 * @returns {Changes | null}
 */
export function changesBetween(saved, now, version) {
  const old = new Map(saved.cues.map((cue) => [cue.id, cue]));
  /** @type {Changes['cues']} */
  const cues = [];
  for (const cue of now.cues) {
    const was = old.get(cue.id) ?? null;
    if (!was || !isSameCue(was, cue)) cues.push([was, cue]);
    old.delete(cue.id);
  }
  for (const was of old.values()) cues.push([was, null]);
  const isSameTempo = JSON.stringify(saved.tempos[0]) === JSON.stringify(now.tempos[0]);
  const tempos = isSameTempo ? null : now.tempos;
  return cues.length > 0 || tempos ? { version, cues, tempos } : null;
}

/**
 * Finds cues by what they are, since their lines may have moved. Each is found once.
 * @param {Cue[]} cues
 */
function finder(cues) {
  const slotOf = (/** @type {Cue} */ cue) => Math.round(cue.at * 1000);
  /** @type {Map<number, Cue[]>} */
  const slots = new Map();
  for (const cue of cues) slots.set(slotOf(cue), [...(slots.get(slotOf(cue)) ?? []), cue]);
  return (/** @type {Cue} */ wanted) => {
    for (const step of [0, -1, 1]) {
      const slot = slots.get(slotOf(wanted) + step) ?? [];
      const index = slot.findIndex((cue) => isSameCue(cue, wanted));
      if (index >= 0) return slot.splice(index, 1)[0];
    }
    return null;
  };
}

/**
 * Where the file has changed the same cue, both are kept, and counted as a clash.
 * @param {Content} saved
 * @param {Changes} changes
 * @param {boolean} hasFileChanged it may then have some of them already
 */
export function applyChanges(saved, changes, hasFileChanged) {
  const find = finder(saved.cues);
  const cues = new Map(saved.cues.map((cue) => [cue.id, cue]));
  let clashes = 0;
  for (const [was, now] of changes.cues) {
    const old = was && find(was);
    if (old && now) {
      cues.set(old.id, { ...now, id: old.id });
    } else if (old) {
      cues.delete(old.id);
    } else if (now && !(hasFileChanged && find(now))) {
      const added = newCue(now);
      cues.set(added.id, added);
      clashes += was ? 1 : 0;
    }
  }
  const content = { cues: byTime([...cues.values()]), tempos: changes.tempos ?? saved.tempos };
  return { content, clashes };
}

/**
 * This tab's own copy comes first, since another tab may have replaced the one that they share.
 * @param {string} name
 * @returns {any} null if there is nothing
 */
export function recall(name) {
  const key = `timeline ${name}`;
  return JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? 'null');
}

/**
 * False if the browser has no room.
 * @param {string} name
 * @param {unknown} value null to forget it
 */
export function remember(name, value) {
  const key = `timeline ${name}`;
  const text = JSON.stringify(value);
  try {
    for (const storage of [sessionStorage, localStorage]) {
      if (value === null) storage.removeItem(key);
      else storage.setItem(key, text);
    }
    return true;
  } catch {
    return false;
  }
}
