// The values of the chosen node or bus, with undo and redo.

import { ApiError } from '../api.js';
import { h } from '../ui/dom.js';
import { button, panel } from '../ui/widgets.js';
import { onReload, read, step } from './edits.js';
import { createField } from './field.js';

/**
 * @typedef {object} Sheet
 * @property {string} file
 * @property {number} line
 * @property {string} version
 * @property {string | null} locked why nothing here can be changed
 * @property {string | null} note
 * @property {import('./field.js').Field[]} fields
 */

export function createInspector() {
  /** @type {import('./edits.js').Subject | null} */
  let subject = null;
  let shownAs = '';
  /** @type {ReturnType<typeof createField>[]} */
  let fields = [];

  const title = h('strong', { class: 'clip' });
  const place = h('span', { class: 'clip mono dim' });
  const note = h('p', { class: 'note', hidden: true });
  const form = h('div', { class: 'values' });
  const busNames = h('datalist', { id: 'bus-names' });
  const steps = {
    undo: button('Undo', () => step('undo'), { icon: 'undo', kind: 'quiet', iconOnly: true }),
    redo: button('Redo', () => step('redo'), { icon: 'redo', kind: 'quiet', iconOnly: true }),
  };
  steps.undo.disabled = steps.redo.disabled = true;
  const element = panel(
    'Values',
    { class: 'inspector', tools: [h('span', { class: 'spacer' }), steps.undo, steps.redo] },
    h('div', { class: 'panel-body' }, h('div', { class: 'about' }, title, place), note, form),
    busNames,
  );

  /**
   * The fields stay if they can, and with them the focus and what has been typed.
   * @param {import('./edits.js').Subject} of
   * @param {Sheet} sheet
   */
  function fill(of, sheet) {
    const identity = JSON.stringify([of, sheet.fields.map((field) => field.key)]);
    if (identity !== shownAs) {
      shownAs = identity;
      fields = sheet.fields.map((field) => createField(of, field.key));
      form.replaceChildren(...fields.map((field) => field.element));
    }
    sheet.fields.forEach((field, index) => fields[index].update(field, sheet.version));
    place.textContent = place.title = `${sheet.file}:${sheet.line}`;
    note.textContent = sheet.locked ?? sheet.note;
    note.hidden = !note.textContent;
  }

  function clear() {
    title.textContent = place.textContent = shownAs = '';
    note.hidden = true;
    form.replaceChildren();
  }

  /**
   * @param {import('./edits.js').Subject} of
   * @param {string} name
   */
  async function load(of, name) {
    try {
      const sheet = await read('values/sheet', of);
      if (of !== subject) return;
      title.textContent = title.title = name;
      fill(of, sheet);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
      if (of === subject) clear();
    }
  }

  onReload(() => fields.forEach((field) => field.revert()));

  return {
    element,
    /**
     * @param {import('./edits.js').Subject} of
     * @param {string} name
     */
    show: (of, name) => load((subject = of), name),
    /** @param {string[]} names */
    setBuses: (names) => busNames.replaceChildren(...names.map((value) => h('option', { value }))),
    async refreshHistory() {
      const { undo, redo } = await read('values/history');
      steps.undo.disabled = !undo;
      steps.redo.disabled = !redo;
      steps.undo.title = `Undo${undo ? ` the ${undo}` : ''} (Ctrl+Z)`;
      steps.redo.title = `Redo${redo ? ` the ${redo}` : ''} (Ctrl+Shift+Z)`;
    },
  };
}
