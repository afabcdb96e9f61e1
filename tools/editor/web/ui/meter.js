// A stereo level meter.

import { h } from './dom.js';
import { clamp } from './format.js';

const FLOOR_DB = -60;

/** @param {number} amplitude */
function percentOf(amplitude) {
  return `${clamp(1 - (20 * Math.log10(amplitude)) / FLOOR_DB, 0, 1) * 100}%`;
}

/**
 * @param {'upright' | 'level'} direction
 * @param {(amplitude: number) => string} [place] how far along an amplitude stands, as in '50%'
 */
export function createMeter(direction, place = percentOf) {
  const channels = [h('div'), h('div')];
  return {
    element: h('div', { class: `meter ${direction}`, 'aria-hidden': true }, ...channels),
    /**
     * @param {number[]} peak amplitudes, left and right
     * @param {number[]} rms
     */
    set(peak, rms) {
      channels.forEach((channel, side) => {
        channel.style.setProperty('--peak', place(peak[side]));
        channel.style.setProperty('--rms', place(rms[side]));
        channel.classList.toggle('hot', peak[side] > 0.89);
      });
    },
  };
}
