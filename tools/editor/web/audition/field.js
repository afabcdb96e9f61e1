// One value of a node or a bus, as it is written in the file.

import { ApiError } from '../api.js';
import { h } from '../ui/dom.js';
import { handleConflict, write } from './edits.js';

/** @typedef {{key: string, text: string, help: string, obstacle: string | null}} Field */

/**
 * The unit that a bare number takes, an arrow key's step, and what holds if nothing is written.
 * @type {Record<string, [string, number, string]>}
 */
const HABITS = {
  volume: ['dB', 0.5, '0dB'],
  pitch: ['st', 0.5, '0st'],
  lowpass: ['Hz', 100, 'off'],
  highpass: ['Hz', 10, 'off'],
  pan: ['', 0.1, '0'],
  bus: ['', 0, 'inherited'],
  delay: ['ms', 10, '0ms'],
  fade_in: ['ms', 10, '0ms'],
  fade_out: ['ms', 10, '0ms'],
  loop: ['', 1, 'false'],
  every: ['ms', 10, ''],
  radius: ['m', 1, '0m'],
  distance: ['m', 1, 'not 3D'],
  priority: ['', 1, 'default'],
  limit: ['', 1, 'none'],
  cooldown: ['ms', 10, '0ms'],
  weight: ['', 1, '1'],
};

/** @type {Record<string, number>} */
const STEPS_OF_LARGE_UNITS = { s: 0.1, khz: 0.1, beat: 1, beats: 1, bar: 1, bars: 1 };

const AMOUNT = /(?<=^|[[,] *)([-+]?[\d.]+)( *)([a-z]*)(?= *(?:$|[\],]))/gi;

/**
 * A bare number takes the unit that the file had there, or else the usual one.
 * @param {string} typed
 * @param {string} written
 * @param {string} usual
 */
function withUnits(typed, written, usual) {
  const unit = [...written.matchAll(AMOUNT)].at(-1)?.[3] || usual;
  return typed
    .trim()
    .replaceAll('−', '-')
    .replace(AMOUNT, (whole, number, _, own) => (own ? whole : number + unit));
}

/**
 * Moves a value, or both ends of a range.
 * @param {string} text
 * @param {number} steps
 * @param {number} usualStep
 */
function nudged(text, steps, usualStep) {
  return text.replace(AMOUNT, (_, number, space, unit) => {
    const step = STEPS_OF_LARGE_UNITS[unit.toLowerCase()] ?? usualStep;
    return Number((Number(number) + steps * step).toFixed(6)) + space + unit;
  });
}

/**
 * @param {import('./edits.js').Subject} subject
 * @param {string} key
 */
export function createField(subject, key) {
  const [unit, step, unwritten] = HABITS[key];
  let written = '';
  let version = '';
  let newestVersion = '';
  let saving = 0;
  let gesture = '';

  const message = h('p', { class: 'message', id: `message-${key}`, role: 'alert' });
  const input = h('input', {
    class: 'field',
    id: `value-${key}`,
    placeholder: unwritten,
    spellcheck: 'false',
    autocomplete: 'off',
    list: key === 'bus' && 'bus-names',
    'aria-describedby': message.id,
    oninput: () => {
      input.classList.add('dirty');
      complain('');
    },
    onblur: () => isDirty() && input.ariaInvalid !== 'true' && save(''),
    onkeydown: handleKey,
    onfocus: () => (gesture = crypto.randomUUID()),
  });
  const isDirty = () => input.classList.contains('dirty');
  const label = h('label', { for: input.id }, key);

  /** @param {string} text */
  function complain(text) {
    message.textContent = text;
    input.ariaInvalid = String(Boolean(text));
    if (text) message.scrollIntoView({ block: 'nearest' });
  }

  function revert() {
    input.value = written;
    version = newestVersion;
    input.classList.remove('dirty');
    complain('');
  }

  /** @param {string} ofGesture */
  async function save(ofGesture) {
    const value = key === 'bus' ? input.value.trim() : withUnits(input.value, written, unit);
    input.value = value;
    input.classList.remove('dirty');
    saving++;
    try {
      await write({ subject, version, key, value, gesture: ofGesture });
      written = value;
      complain('');
    } catch (error) {
      input.classList.add('dirty');
      input.ariaInvalid = 'true';
      if (handleConflict(error)) return;
      if (!(error instanceof ApiError) || !input.isConnected) throw error;
      complain(error.message);
    } finally {
      saving--;
    }
  }

  /** @param {KeyboardEvent} event */
  function handleKey(event) {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === 'Escape' && isDirty()) {
      event.stopPropagation();
      revert();
    } else if (event.key === 'Enter' && isDirty()) {
      save('');
    } else if (direction && step && !input.readOnly) {
      event.preventDefault();
      const from = input.value || unwritten;
      const to = nudged(from, direction * (event.shiftKey ? 10 : 1), step);
      if (to === from || (event.repeat && saving > 0)) return;
      input.value = to;
      save(gesture);
    }
  }

  return {
    element: h('div', { class: 'value' }, label, input, message),
    revert,
    /**
     * What the user has typed stays, with the version that it was typed over.
     * @param {Field} field
     * @param {string} fileVersion
     */
    update(field, fileVersion) {
      label.title = field.help;
      input.title = field.obstacle ?? field.help;
      input.readOnly = Boolean(field.obstacle);
      written = field.text;
      newestVersion = fileVersion;
      if (isDirty() || saving > 0) return;
      version = fileVersion;
      if (input.value !== written) input.value = written;
      input.ariaInvalid = 'false';
      message.textContent = field.obstacle ?? '';
    },
  };
}
