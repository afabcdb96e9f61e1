// The buses, each followed by those that feed it.

import { listen } from '../api.js';
import { h } from '../ui/dom.js';
import { panel } from '../ui/widgets.js';
import { read } from './edits.js';
import { createFader, createScale } from './fader.js';

/** @typedef {import('./fader.js').Bus} Bus */

/**
 * @param {Bus[]} buses
 * @param {string | null} parent
 * @returns {string[]}
 */
function namesBelow(buses, parent) {
  return buses
    .filter((bus) => bus.parent === parent)
    .flatMap((bus) => [bus.name, ...namesBelow(buses, bus.name)]);
}

/** @param {(bus: string) => void} onChoose */
export function createMixer(onChoose) {
  /**
   * In the order in which their meters come.
   * @type {Map<string, ReturnType<typeof createFader>>}
   */
  let faders = new Map();
  let layout = '';
  const strips = h('div', { class: 'strips panel-body' });

  listen('audition/meters', (/** @type {number[][][]} */ meters) => {
    if (meters.length !== faders.size) return;
    [...faders.values()].forEach((fader, i) => fader.setLevels(meters[i][0], meters[i][1]));
  });
  listen('disconnected', () => faders.forEach((fader) => fader.setLevels([0, 0], [0, 0])));

  return {
    element: panel('Buses', {}, strips),
    /** Gives the buses' names. */
    async refresh() {
      /** @type {Bus[]} */
      const buses = await read('values/faders');
      const faderOf = (/** @type {Bus} */ bus) =>
        faders.get(bus.name) ?? createFader(bus, () => onChoose(bus.name));
      faders = new Map(buses.map((bus) => [bus.name, faderOf(bus)]));
      for (const bus of buses) faders.get(bus.name)?.update(bus);

      // Moving a strip would end a drag.
      const names = namesBelow(buses, null);
      if (layout !== names.join(' ')) {
        layout = names.join(' ');
        const elements = names.flatMap((name) => faders.get(name)?.element ?? []);
        strips.replaceChildren(createScale(), ...elements);
      }
      return names;
    },
    /** @param {string | null} chosen */
    mark: (chosen) => faders.forEach((fader, name) => fader.mark(name === chosen)),
  };
}
