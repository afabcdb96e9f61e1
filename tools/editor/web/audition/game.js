// What a game would set: switches, the language, parameters and snapshots. None of it is saved.

import { call } from '../api.js';
import { h, setChildren } from '../ui/dom.js';
import { emptyState, panel } from '../ui/widgets.js';
import { latestOnly } from './latest.js';

/**
 * @typedef {{name: string, values: string[], hasDefault: boolean}} Switch
 * @typedef {{name: string, low: number, high: number}} Parameter
 * @typedef {{switches: Switch[], parameters: Parameter[], snapshots: string[]}} Names
 * @typedef {{values: [string, string | number][], snapshots: string[], hasDevice: boolean}} State
 * @typedef {{element: HTMLElement, show: (state: State) => void}} Control
 */

/**
 * @param {State} state
 * @param {string} name
 */
const valueIn = (state, name) => state.values.find(([key]) => key === name)?.[1] ?? '';

/**
 * @param {string} name
 * @param {HTMLElement[]} inputs
 */
const labelled = (name, ...inputs) =>
  h('label', { class: 'setting' }, h('span', { class: 'clip', title: name }, name), ...inputs);

/**
 * @param {Switch} one
 * @returns {Control}
 */
function switchControl({ name, values, hasDefault }) {
  const set = latestOnly((/** @type {string} */ value) => call('game/set', { name, value }));
  const select = h(
    'select',
    { class: 'field', 'aria-label': name, onchange: () => set(select.value) },
    !hasDefault && h('option', { value: '' }, '(not set)'),
    ...values.map((value) => h('option', { value }, value)),
  );
  return {
    element: labelled(name, select),
    show: (state) => (select.value = String(valueIn(state, name))),
  };
}

/**
 * @param {Parameter} parameter
 * @returns {Control}
 */
function parameterControl({ name, low, high }) {
  const set = latestOnly((/** @type {number} */ value) => call('game/set', { name, value }));
  const readout = h('span', { class: 'readout', 'aria-hidden': true });
  const show = (/** @type {number} */ value) => {
    slider.value = String(value);
    readout.textContent = String(Number(value.toPrecision(4)));
  };
  const slider = h('input', {
    type: 'range',
    min: low,
    max: high,
    step: 'any',
    'aria-label': name,
    oninput: () => {
      show(slider.valueAsNumber);
      set(slider.valueAsNumber);
    },
  });
  return {
    element: labelled(name, slider, readout),
    show: (state) => slider.matches(':active') || show(Number(valueIn(state, name))),
  };
}

/**
 * @param {string} name
 * @returns {Control}
 */
function snapshotControl(name) {
  const set = latestOnly((/** @type {boolean} */ value) => call('game/set', { name, value }));
  const toggle = () => {
    const isOn = element.ariaPressed !== 'true';
    element.ariaPressed = String(isOn);
    set(isOn);
  };
  const element = h('button', { class: 'button', onclick: toggle }, name);
  return { element, show: (state) => (element.ariaPressed = `${state.snapshots.includes(name)}`) };
}

export function createGame() {
  /** @type {Control[]} */
  let controls = [];
  let layout = '';
  let lastInput = 0;
  const noDevice = h('span', { class: 'badge silent', hidden: true }, 'No sound device');
  const body = h('div', {
    class: 'settings panel-body',
    oninput: () => lastInput++,
    onclick: () => lastInput++,
  });

  /** An event's `do` may have set something, too. */
  async function refresh() {
    const asOf = lastInput;
    /** @type {State} */
    const state = await call('game/state');
    noDevice.hidden = state.hasDevice;
    if (asOf === lastInput) controls.forEach((control) => control.show(state));
  }

  return {
    element: panel('Game', { tools: [h('span', { class: 'spacer' }), noDevice] }, body),
    refresh,
    /** @param {Names} names */
    setNames({ switches, parameters, snapshots }) {
      const nextLayout = JSON.stringify([switches, parameters, snapshots]);
      if (nextLayout === layout) return;
      layout = nextLayout;
      const values = [
        ...switches.filter((one, index) => index > 0 || one.values.length > 1).map(switchControl),
        ...parameters.map(parameterControl),
      ];
      const toggles = snapshots.map(snapshotControl);
      const group = { class: 'snapshots', role: 'group', 'aria-label': 'Snapshots' };
      controls = [...values, ...toggles];
      setChildren(
        body,
        ...values.map((control) => control.element),
        toggles.length > 0 && h('h3', { class: 'caption' }, 'Snapshots'),
        toggles.length > 0 && h('div', group, ...toggles.map((control) => control.element)),
        controls.length === 0 &&
          emptyState('Nothing to set', 'Switches, parameters and snapshots appear here.'),
      );
    },
  };
}
