// A song's timeline file: opening it, following it on disk, and saving it.

import { ApiError, call } from '../api.js';
import { applyChanges, changesBetween, recall, remember } from './changes.js';
import { byTime, isSameTime, newCue } from './chart.js';

/**
 * @typedef {import('./chart.js').Cue} Cue
 * @typedef {import('./tempo.js').Tempo} Tempo
 * @typedef {[origin: number, at: number, length: number, key: string, data: string]} Row
 * @typedef {{event: string, part: number}} Address
 * @typedef {Address & {file: string, timeline: string | null, hasTempo: boolean}} Listing
 *
 * @typedef {object} Opened
 * @property {string} path
 * @property {string | null} version null until the file exists
 * @property {string | null} obstacle why it cannot be made
 * @property {number} length
 * @property {string} sound changes when the audio does
 * @property {Tempo[]} tempos
 * @property {Row[]} cues
 */

export class Song {
  /** @type {import('./chart.js').Content} */
  #saved = { cues: [], tempos: [] };
  /** Each saved cue's place in the file, by its id. @type {Map<number, number>} */
  #origins = new Map();
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();
  /** @type {import('./changes.js').Changes | null} */
  changes = null;
  /** Until it is answered, nothing is saved. @type {{since: string | null, clashes: number} | null} */
  conflict = null;
  isKept = true;
  #isClosed = false;

  /**
   * @param {string} folder the project's
   * @param {Address} address
   * @param {Opened} file
   * @param {import('./chart.js').Chart} chart
   */
  constructor(folder, address, file, chart) {
    this.folder = folder;
    this.address = address;
    this.file = file;
    this.chart = chart;
  }

  get #name() {
    return `changes ${this.folder}/${this.file.path}`;
  }

  /** Fills the chart from the file, and from what was left unsaved. */
  load(changes = recall(this.#name)) {
    const cues = this.file.cues.map(([, at, length, key, data]) =>
      newCue({ at, length, key, data }),
    );
    this.#origins = new Map(cues.map((cue, index) => [cue.id, index]));
    this.#saved = { cues: byTime(cues), tempos: this.file.tempos };
    this.conflict = null;
    const hasFileChanged = changes && changes.version !== this.file.version;
    const merged = changes && applyChanges(this.#saved, changes, hasFileChanged);
    this.chart.reset(this.#saved);
    if (merged && changesBetween(this.#saved, merged.content, null)) {
      this.conflict = hasFileChanged ? { since: changes.version, clashes: merged.clashes } : null;
      this.chart.commit(merged.content);
    }
  }

  /** Call it whenever the chart's content has changed. */
  keep() {
    const version = this.conflict ? this.conflict.since : this.file.version;
    this.changes = changesBetween(this.#saved, this.chart.content, version);
    this.isKept = remember(this.#name, this.changes);
  }

  /** @param {boolean} keepsMine */
  settle(keepsMine) {
    this.conflict = null;
    if (!keepsMine) this.chart.commit(this.#saved);
    this.keep();
  }

  /**
   * One at a time, or a save would look like someone else's change.
   * @param {() => Promise<void>} work
   */
  #inTurn(work) {
    return (this.#turn = this.#turn
      .catch(() => {})
      .then(() => (this.#isClosed ? undefined : work())));
  }

  /** Waits for what is under way, after which the chart may be given to another song. */
  close() {
    return this.#inTurn(async () => void (this.#isClosed = true));
  }

  async #reread() {
    /** @type {Opened} */
    const file = await call('timeline/open', this.address);
    const isSame =
      file.version === this.file.version &&
      file.path === this.file.path &&
      JSON.stringify(file.tempos) === JSON.stringify(this.file.tempos);
    if (file.path !== this.file.path && this.file.version === null) remember(this.#name, null);
    const isOwn = file.path === this.file.path || this.file.version === null;
    this.file = file;
    if (!isSame) this.load(isOwn ? this.changes : undefined);
  }

  /** Takes up what has changed on disk. */
  refresh() {
    return this.#inTurn(() => this.#reread());
  }

  /**
   * @param {Cue[]} cues
   * @returns {Row[]}
   */
  rows(cues) {
    return cues.map(({ id, at, length, key, data }) => {
      return [this.#origins.get(id) ?? -1, at, length, key, data];
    });
  }

  save() {
    return this.#inTurn(async () => {
      if (this.conflict || !this.changes) return;
      const { cues, tempos } = this.chart.content;
      const { version, path } = this.file;
      const body = { ...this.address, version, path, tempo: tempos[0], cues: this.rows(cues) };
      try {
        /** @type {{version: string, places: number[], tempos: Tempo[]}} */
        const answer = await call('timeline/save', body);
        this.#origins = new Map(cues.map((cue, index) => [cue.id, answer.places[index]]));
        this.#saved = { cues, tempos: answer.tempos };
        this.file = { ...this.file, version: answer.version, tempos: answer.tempos };
        const now = this.chart.content;
        this.chart.amend({ ...now, tempos: now.tempos === tempos ? answer.tempos : now.tempos });
      } catch (error) {
        if (error instanceof ApiError && error.status === 409) await this.#reread();
        if (!this.conflict) throw error;
      }
    });
  }

  /**
   * Changes the first tempo. Cues that the file has in beats or bars move with it.
   * @param {Partial<Tempo>} change
   */
  setTempo(change) {
    return this.#inTurn(async () => {
      const [old] = this.chart.content.tempos;
      const tempo = { ...(old ?? { at: 0, bpm: 120, beats: 4, unit: 4 }), ...change };
      /** @type {Opened[]} */
      const [before, after] = await Promise.all(
        [old, tempo].map((first) => call('timeline/open', { ...this.address, tempo: first })),
      );
      if (after.version !== this.file.version) return this.#reread();
      const cues = this.chart.content.cues.map((cue) => {
        const origin = this.#origins.get(cue.id);
        if (origin === undefined) return cue;
        const follow = (/** @type {1 | 2} */ field, /** @type {number} */ value) =>
          isSameTime(value, before.cues[origin][field]) ? after.cues[origin][field] : value;
        return { ...cue, at: follow(1, cue.at), length: follow(2, cue.length) };
      });
      this.chart.commit({ cues, tempos: after.tempos });
    });
  }
}
