// A meter for each bus, in their tree.

import { h, setChildren } from '../ui/dom.js';
import { createMeter } from '../ui/meter.js';
import { panel } from '../ui/widgets.js';
import { decibels } from './units.js';

const QUIETEST_PEAK = 0.0001;
const DEEPEST_INDENT = 6;

/**
 * Each bus after its parent, which a report lists before it.
 * @param {import('./report.js').Bus[]} buses
 * @returns {{index: number, depth: number}[]}
 */
function inTreeOrder(buses, parent = -1, depth = 0) {
  return buses.flatMap((bus, index) =>
    bus.parent === parent && index > parent
      ? [{ index, depth }, ...inTreeOrder(buses, index, depth + 1)]
      : [],
  );
}

/**
 * @param {string} name
 * @param {number} depth
 */
function createStrip(name, depth) {
  const meter = createMeter('level');
  const label = h('span', { class: 'clip', title: name }, name);
  const peak = h('span', { class: 'dim' });
  label.style.paddingLeft = `${Math.min(depth, DEEPEST_INDENT) * 10}px`;
  return { element: h('li', {}, label, meter.element, peak), meter, peak };
}

/** @returns {import('./view.js').Part} */
export function createBuses() {
  /** @type {(ReturnType<typeof createStrip> & {index: number})[]} */
  let strips = [];
  let layout = '';
  const list = h('ul', { class: 'panel-body', tabindex: 0, 'aria-label': 'Bus meters' });

  /** @param {import('./report.js').Bus[]} buses */
  function show(buses) {
    const next = buses.map((bus) => `${bus.name}\t${bus.parent}`).join('\n');
    if (next !== layout) {
      layout = next;
      strips = inTreeOrder(buses).map(({ index, depth }) => ({
        index,
        ...createStrip(buses[index].name, depth),
      }));
      setChildren(list, ...strips.map((strip) => strip.element));
    }
    for (const { index, meter, peak } of strips) {
      const loudest = Math.max(...buses[index].peak);
      meter.set(buses[index].peak, buses[index].rms);
      peak.textContent = decibels(loudest > QUIETEST_PEAK ? loudest : 0);
    }
  }

  return {
    element: panel('Buses', { class: 'bus-meters' }, list),
    take: (report) => show(report.buses),
    reset: () => show([]),
  };
}
