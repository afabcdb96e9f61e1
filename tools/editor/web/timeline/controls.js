// Controls that show a part of the workspace, and change it.

import { h } from '../ui/dom.js';
import { button } from '../ui/widgets.js';

/** Makes controls, and brings them all up to date. */
export class Controls {
  /** @type {(() => void)[]} */
  #updates = [];

  /** @param {import('./workspace.js').Workspace} work */
  constructor(work) {
    this.work = work;
  }

  update() {
    for (const update of this.#updates) update();
  }

  /** @param {() => void} update */
  watch(update) {
    this.#updates.push(update);
  }

  /**
   * A click leaves the focus where it is, so that Space goes on meaning play.
   * @param {string} label
   * @param {() => unknown} run
   * @param {Parameters<typeof button>[2] & {isOn?: () => boolean, isEnabled?: () => boolean}} [options]
   */
  button(label, run, options = {}) {
    const element = button(label, () => (run(), this.work.update()), options);
    element.addEventListener('mousedown', (event) => {
      if (!(document.activeElement instanceof HTMLInputElement)) event.preventDefault();
    });
    this.watch(() => {
      if (options.isOn) element.ariaPressed = String(options.isOn());
      element.disabled = !(options.isEnabled?.() ?? true);
    });
    return element;
  }

  /**
   * @template T
   * @param {string} label
   * @param {[T, string][]} choices
   * @param {() => T} get
   * @param {(value: T) => void} set
   */
  choice(label, choices, get, set) {
    const onchange = () => (set(choices[element.selectedIndex][0]), this.work.update());
    const element = h(
      'select',
      { class: 'field', 'aria-label': label, title: label, onchange },
      ...choices.map(([, name]) => h('option', {}, name)),
    );
    this.watch(() => (element.selectedIndex = choices.findIndex(([value]) => value === get())));
    return element;
  }

  /**
   * Enter or leaving the field takes what was typed, and Escape does not.
   * @param {string} label
   * @param {object} options
   * @param {() => string | null} options.get null to disable it
   * @param {(text: string) => unknown} options.set gives false for text that will not do
   * @param {string} options.advice what will do
   * @param {() => string} [options.placeholder]
   * @param {'narrow' | 'wide'} [options.size]
   */
  field(label, { get, set, advice, placeholder, size }) {
    let isEdited = false;
    const take = () => {
      const isBad = isEdited && set(input.value) === false;
      input.ariaInvalid = String(isBad);
      input.setCustomValidity(isBad ? advice : '');
      isEdited = false;
      if (!isBad) this.work.update();
      return !isBad;
    };
    const input = h('input', {
      class: `field ${size ?? ''}`,
      title: advice,
      spellcheck: 'false',
      oninput: () => (isEdited = true),
      onblur: take,
      onkeydown: (event) => {
        if (event.key !== 'Enter' && event.key !== 'Escape') return;
        event.preventDefault();
        isEdited &&= event.key === 'Enter';
        if (take())
          input
            .closest('.view')
            ?.querySelector(/** @type {'div'} */ ('.stage'))
            ?.focus();
        else isEdited = !input.reportValidity();
      },
    });
    this.watch(() => {
      if (isEdited) return;
      const value = get();
      input.disabled = value === null;
      input.placeholder = placeholder?.() ?? '';
      input.ariaInvalid = 'false';
      if (input.value !== value) input.value = value ?? '';
    });
    return h('label', { class: size ?? '' }, h('span', { class: 'dim' }, label), input);
  }
}

/**
 * Such as 1.5, 1.5s, 250ms or 1:02.5. NaN if it is none of those, or over a day.
 * @param {string} text
 */
export function parseSeconds(text) {
  const match = /^\s*(?:(\d+):)?(\d+[.,]?\d*|[.,]\d+)\s*(ms|s)?\s*$/i.exec(text);
  if (!match) return NaN;
  const number = Number(match[2].replace(',', '.')) / (match[3]?.length === 2 ? 1000 : 1);
  const seconds = Number(match[1] ?? 0) * 60 + number;
  return seconds < 86000 ? seconds : NaN;
}

/** @param {number} seconds */
export const secondsText = (seconds) => `${Number(seconds.toFixed(6))}s`;
