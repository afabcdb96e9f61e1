// The fields of the selected cues.

import { h } from '../ui/dom.js';
import { count } from '../ui/format.js';
import { OPEN } from './chart.js';
import { parseSeconds, secondsText } from './controls.js';
import { moveBy } from './edits.js';

/** @typedef {import('./chart.js').Cue} Cue */

/** @param {Cue} cue */
const lengthText = ({ length }) => (length === OPEN ? 'open' : length ? secondsText(length) : '');

// A field has one line, so these stand for a line break.
const shown = (/** @type {string} */ text) => text.replaceAll('\n', '↵');
const meant = (/** @type {string} */ text) => text.replaceAll('↵', '\n');

/**
 * @param {import('./workspace.js').Workspace} work
 * @param {import('./controls.js').Controls} controls
 */
export function createInspector({ chart }, controls) {
  /** @type {Cue[]} */
  let selected = [];
  const heading = h('span', { class: 'caption', role: 'status' });
  controls.watch(() => {
    selected = chart.selected;
    const [cue] = selected;
    heading.textContent = cue ? `${count(selected.length, 'cue')}` : 'No cue';
    heading.ariaLabel = cue ? `${heading.textContent}: ${cue.key} at ${secondsText(cue.at)}` : null;
  });

  /** @param {(cue: Cue) => string} textOf */
  function shared(textOf) {
    const isMixed = () => selected.some((cue) => textOf(cue) !== textOf(selected[0]));
    return {
      get: () => (selected.length === 0 ? null : isMixed() ? '' : textOf(selected[0])),
      placeholder: () => (isMixed() ? 'mixed' : ''),
    };
  }

  /** @param {string} text */
  function setStart(text) {
    const at = parseSeconds(text);
    return at >= 0 && chart.changeSelected(moveBy(chart, at - (selected[0]?.at ?? 0), 0));
  }

  /** @param {string} text */
  function setLength(text) {
    const length = /^\s*open\s*$/i.test(text) ? OPEN : parseSeconds(text.trim() || '0');
    return !Number.isNaN(length) && chart.changeSelected(() => ({ length }));
  }

  const key = controls.field('Key', {
    ...shared((cue) => shown(cue.key)),
    set: (text) => chart.changeSelected(() => ({ key: meant(text) })),
    advice: 'Any text. Each key has a lane.',
  });
  const element = h(
    'div',
    { class: 'toolbar', role: 'group', 'aria-label': 'Selected cues' },
    heading,
    controls.field('At', {
      get: () => (selected.length > 0 ? secondsText(selected[0].at) : null),
      set: setStart,
      advice: 'A time, such as 1.5s, 250ms or 1:02.5',
    }),
    controls.field('Length', {
      ...shared(lengthText),
      set: setLength,
      advice: 'A time, such as 1.5s or 250ms; or open; or nothing',
    }),
    key,
    controls.field('Data', {
      ...shared((cue) => shown(cue.data)),
      set: (text) => chart.changeSelected(() => ({ data: meant(text) })),
      advice: 'Any text, for the game',
      size: 'wide',
    }),
  );
  return { element, editKey: () => key.querySelector('input')?.select() };
}
