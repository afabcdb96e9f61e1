// One bus: its fader, which writes to the file as it moves, and its meter.

import { h } from '../ui/dom.js';
import { clamp } from '../ui/format.js';
import { createMeter } from '../ui/meter.js';
import { handleConflict, write } from './edits.js';
import { OFF_DB, signed } from './rows.js';

/**
 * @typedef {object} Bus
 * @property {string} name
 * @property {string | null} parent
 * @property {number} volume in decibels
 * @property {string} version
 * @property {string | null} obstacle why the fader cannot move
 */

const LOW_DB = -48; // which stands for `off`
const HIGH_DB = 12;

/** @param {number} decibels */
const heightOf = (decibels) => `${clamp((decibels - LOW_DB) / (HIGH_DB - LOW_DB), 0, 1) * 100}%`;

export function createScale() {
  const marks = [12, 0, -12, -24, -36, LOW_DB].map((decibels) => {
    const mark = h('span', {}, decibels === LOW_DB ? 'off' : signed(decibels));
    mark.style.bottom = heightOf(decibels);
    return mark;
  });
  return h('div', { class: 'scale', 'aria-hidden': true }, ...marks);
}

/**
 * @param {Bus} bus
 * @param {() => void} onChoose
 */
export function createFader(bus, onChoose) {
  let version = bus.version;
  let gesture = '';
  let isHeld = false;
  let isSaving = false;

  const meter = createMeter('upright', (amplitude) => heightOf(20 * Math.log10(amplitude)));
  const readout = h('span', { class: 'readout', 'aria-hidden': true });
  const slider = h('input', {
    type: 'range',
    min: LOW_DB,
    max: HIGH_DB,
    step: 0.5,
    'aria-label': `Volume of ${bus.name}`,
    'aria-orientation': 'vertical',
    oninput: move,
    onfocus: () => (gesture = crypto.randomUUID()),
    onpointerdown: () => {
      gesture = crypto.randomUUID();
      isHeld = true;
    },
    onpointerup: () => (isHeld = false),
    onpointercancel: () => (isHeld = false),
    ondblclick: () => {
      slider.value = '0';
      move();
    },
  });
  const name = h('button', { class: 'strip-name clip', onclick: onChoose }, bus.name);
  const route = h('span', { class: 'route clip' });
  const travel = h('div', { class: 'travel' }, slider, meter.element);
  const element = h('div', { class: 'strip' }, readout, travel, name, route);

  /** @param {number} decibels */
  function show(decibels) {
    slider.value = String(decibels);
    const isOff = decibels <= OFF_DB;
    slider.ariaValueText = readout.textContent = isOff ? 'off' : `${signed(decibels)} dB`;
    readout.classList.toggle('dim', decibels === 0);
  }

  // One save at a time, of wherever the fader has got to.
  async function move() {
    show(slider.valueAsNumber === LOW_DB ? OFF_DB : slider.valueAsNumber);
    if (isSaving) return;
    isSaving = true;
    try {
      for (let saved = NaN; saved !== slider.valueAsNumber;) {
        saved = slider.valueAsNumber;
        const value = saved === LOW_DB ? 'off' : `${saved}dB`;
        await write({ subject: { bus: bus.name }, version, key: 'volume', value, gesture });
      }
    } catch (error) {
      version = bus.version;
      show(bus.volume);
      if (!handleConflict(error)) throw error;
    } finally {
      isSaving = false;
    }
  }

  /** @param {Bus} next */
  function update(next) {
    bus = next;
    version = bus.version;
    slider.disabled = Boolean(bus.obstacle);
    travel.title = bus.obstacle ?? '';
    name.title = `Show the values of ${bus.name}`;
    route.textContent = bus.parent ? `→ ${bus.parent}` : 'output';
    if (!isHeld && !isSaving) show(bus.volume);
  }

  return {
    element,
    update,
    setLevels: meter.set,
    /** @param {boolean} isChosen */
    mark: (isChosen) => (name.ariaPressed = String(isChosen)),
  };
}
