// The cues and tempos that are being edited, what is selected, and what can be undone.

/**
 * @typedef {import('./tempo.js').Tempo} Tempo
 *
 * @typedef {object} Cue
 * @property {number} id
 * @property {number} at
 * @property {number} length 0 for none, or OPEN
 * @property {string} key
 * @property {string} data
 *
 * @typedef {object} Content It is never changed, and nor are its cues.
 * @property {Cue[]} cues in order of time
 * @property {Tempo[]} tempos
 */

export const OPEN = -1;
export const TAP_KEYS = [...'QWERTASDFGZXCVB'];
const MAX_UNDOS = 500;

let lastId = 0;

/**
 * @param {Omit<Cue, 'id'>} fields
 * @returns {Cue}
 */
export const newCue = ({ at, length, key, data }) => ({ id: ++lastId, at, length, key, data });

/** @param {Cue[]} cues */
export const byTime = (cues) => cues.toSorted((a, b) => a.at - b.at);

/** @param {Cue} cue */
export const endOf = (cue) => cue.at + Math.max(cue.length, 0);

const collator = new Intl.Collator('en', { numeric: true });

/** @param {string} key */
const rankOf = (key) => (TAP_KEYS.includes(key) ? TAP_KEYS.indexOf(key) : TAP_KEYS.length);

export class Chart {
  /** @type {Content[]} */
  #past = [];
  /** @type {Content[]} */
  #future = [];
  /** @type {Content} */
  content = { cues: [], tempos: [] };
  /** The cues as a drag would leave them. @type {Cue[] | null} */
  preview = null;
  /** @type {Set<number>} */
  selection = new Set();
  /** Keys from the top. One that is emptied stays, lest the rest jump. @type {string[]} */
  lanes = [];

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  get selected() {
    return this.content.cues.filter((cue) => this.selection.has(cue.id));
  }

  /** @param {Content} content */
  reset(content) {
    this.#past = [];
    this.#future = [];
    const isForTapping = content.cues.every((cue) => TAP_KEYS.includes(cue.key));
    this.lanes = isForTapping ? TAP_KEYS.slice(0, 5) : [];
    this.amend(content);
  }

  /**
   * One step for undo.
   * @param {Partial<Content>} change its cues may be in any order
   */
  commit(change) {
    this.#past = [...this.#past.slice(1 - MAX_UNDOS), this.content];
    this.#future = [];
    this.amend({ ...this.content, ...change, cues: byTime(change.cues ?? this.content.cues) });
  }

  /**
   * Changes the content as a part of the last step.
   * @param {Content} content
   */
  amend(content) {
    this.content = content;
    this.preview = null;
    const keys = new Set(this.lanes);
    for (const cue of content.cues) keys.add(cue.key);
    this.lanes = [...keys].sort((a, b) => rankOf(a) - rankOf(b) || collator.compare(a, b));
    this.select(this.selected);
  }

  undo() {
    this.#step(this.#past, this.#future);
  }

  redo() {
    this.#step(this.#future, this.#past);
  }

  /**
   * @param {Content[]} from
   * @param {Content[]} to
   */
  #step(from, to) {
    const content = from.pop();
    if (content) {
      to.push(this.content);
      this.amend(content);
    }
  }

  /** @param {Cue[]} cues */
  select(cues) {
    this.selection = new Set(cues.map((cue) => cue.id));
    this.onChange();
  }

  /**
   * All the cues, with those that are selected changed. Null if that makes no difference.
   * @param {(cue: Cue) => Partial<Cue>} change
   */
  changing(change) {
    let differs = false;
    const cues = this.content.cues.map((cue) => {
      if (!this.selection.has(cue.id)) return cue;
      const next = { ...cue, ...change(cue) };
      differs ||= !isSameCue(cue, next);
      return next;
    });
    return differs ? cues : null;
  }

  /** @param {(cue: Cue) => Partial<Cue>} change */
  changeSelected(change) {
    const cues = this.changing(change);
    if (cues) this.commit({ cues });
  }
}

/**
 * To the microsecond, as a file has them.
 * @param {number} a
 * @param {number} b
 */
export const isSameTime = (a, b) => Math.abs(a - b) < 1e-6;

/**
 * @param {Cue} a
 * @param {Cue} b
 */
export function isSameCue(a, b) {
  return (
    isSameTime(a.at, b.at) && isSameTime(a.length, b.length) && a.key === b.key && a.data === b.data
  );
}
