// Calibration, and the list of keys.

import { call } from '../api.js';
import { h } from '../ui/dom.js';
import { clamp, count } from '../ui/format.js';
import { button } from '../ui/widgets.js';
import { tapKeyOf } from './recorder.js';

const PERIOD_S = 0.6;
const CLICKS = 200;
const MIN_TAPS = 12;
const KEPT_TAPS = 48;
const MAX_OFFSET_S = 2;

/** @param {number} seconds */
export const offsetText = (seconds) => `${seconds > 0 ? '+' : ''}${Math.round(seconds * 1000)} ms`;

/** @param {import('./transport.js').Transport} transport */
export function createCalibration(transport) {
  /** @type {number[]} */
  let taps = [];
  let found = 0;
  const verdict = h('p', { class: 'verdict', role: 'status' });

  /** @param {number} offset */
  function finish(offset) {
    transport.stop();
    transport.set({ offset });
    element.close();
  }

  /** @param {Event} event */
  async function tap({ timeStamp }) {
    const time = await transport.timeOfInput(timeStamp);
    if (time === null) return;
    const mine = (taps = [...taps, time].slice(-KEPT_TAPS));
    const late = await call('timeline/estimate', { taps, period: PERIOD_S });
    if (mine !== taps) return;
    found = clamp(transport.offset + late.offset, -MAX_OFFSET_S, MAX_OFFSET_S);
    use.disabled = !late.isReliable || taps.length < MIN_TAPS;
    verdict.textContent = use.disabled
      ? `${count(taps.length, 'tap')}. Keep going…`
      : `${offsetText(found)}, with taps ${Math.round(late.spread * 1000)} ms either way`;
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (!tapKeyOf(event) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!event.repeat) tap(event);
  }

  const use = button('Use this offset', () => finish(found), { kind: 'primary' });
  const element = h(
    'dialog',
    { 'aria-label': 'Calibrate', onkeydown, onclose: () => transport.stop() },
    h('h2', { class: 'caption' }, 'Calibrate'),
    h(
      'p',
      {},
      'Tap ',
      h('kbd', {}, 'Q'),
      ' or any cue key along to the clicks. The delay of your speakers, keyboard and hands is ',
      'then taken off every cue that you tap in this browser.',
    ),
    verdict,
    h(
      'footer',
      {},
      button('Cancel', () => element.close()),
      button('Reset to 0 ms', () => finish(0)),
      use,
    ),
  );

  function open() {
    taps = [];
    use.disabled = true;
    verdict.textContent = 'Listen, then tap.';
    const clicks = Array.from({ length: CLICKS }, (_, beat) => (beat + 1) * PERIOD_S);
    const end = CLICKS * PERIOD_S + 0.001;
    transport.stop();
    transport.play(0, { silent: true, speed: 1, loops: true, loopStart: 0.001, end, clicks });
    element.showModal();
  }

  return { element, open };
}

const KEYS = [
  ['QWERT ASDFG ZXCVB', 'Drop a cue. Hold it for a length'],
  ['Space', 'Play or pause'],
  ['Home PgUp PgDn', 'Go to the start, back, or on'],
  ['I O', 'Loop from here, or to here. Or drag along the ruler'],
  ['L Shift+L', 'Loop on or off; clear it'],
  ['+ − 0', 'Zoom in, out, or to fit. Or use the wheel; with Shift it scrolls'],
  [', .', 'Select the cue before or after; with Shift, that one too'],
  ['Ctrl+A Esc', 'Select all, or none. Or drag a box'],
  ['← →', 'Move the selection or the playhead by the grid; with Ctrl, by 1 ms'],
  ['Shift+← Shift+→', 'Shorten or lengthen. Or drag its end, or drag it with Shift'],
  ['↑ ↓', 'Move to another lane'],
  ['Enter Delete', 'Edit the key; delete'],
  ['Ctrl+C Ctrl+X Ctrl+V', 'Copy, cut, and paste at the playhead'],
  ['N U', 'Snap on or off (Alt frees a drag); quantise'],
  ['H M', 'Tap the tempo; put the first beat at the playhead'],
  ['P', 'Follow the playhead'],
  ['Ctrl+Z Ctrl+Y Ctrl+S', 'Undo, redo, save'],
];

export function createKeyList() {
  const element = h(
    'dialog',
    { 'aria-label': 'Keys', class: 'keys' },
    h('h2', { class: 'caption' }, 'Keys'),
    h(
      'dl',
      {},
      ...KEYS.flatMap(([keys, meaning]) => [
        h('dt', {}, ...keys.split(' ').map((key) => h('kbd', {}, key))),
        h('dd', {}, meaning),
      ]),
    ),
    h(
      'footer',
      {},
      button('Close', () => element.close()),
    ),
  );
  return { element, open: () => element.showModal() };
}
