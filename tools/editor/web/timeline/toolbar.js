// The controls above the stage: the transport, the grid, and saving.

import { h } from '../ui/dom.js';
import { clockText } from './paint.js';
import { placeAt } from './tempo.js';

/** @type {[number, string][]} */
const SPEEDS = [1, 0.75, 0.5, 0.25].map((speed) => [speed, `${speed * 100}% speed`]);

/** @type {[number, string][]} */
const DIVISIONS = [1, 2, 3, 4, 6, 8, 12, 16].map((lines) => [
  lines,
  lines === 1 ? 'Beats' : `1/${lines} ${lines % 3 === 0 ? 'triplet' : 'beat'}`,
]);

/** @type {[import('./transport.js').Transport['clicks'], string][]} */
const CLICKS = [
  ['none', 'No click'],
  ['cues', 'Click on cues'],
  ['beats', 'Click on beats'],
];

const gap = () => h('span', { class: 'rule' });

/**
 * @param {import('./workspace.js').Workspace} work
 * @param {import('./actions.js').Actions} act
 * @param {import('./controls.js').Controls} controls
 */
export function createToolbar(work, act, controls) {
  const { chart, transport } = work;
  const hasTempo = () => chart.content.tempos.length > 0;
  const play = controls.button('Play', act.togglePlay, {
    icon: 'play',
    kind: 'primary',
    keys: 'Space',
  });
  const pause = controls.button('Pause', act.togglePlay, {
    icon: 'pause',
    kind: 'primary',
    keys: 'Space',
  });
  controls.watch(() => {
    const hadFocus = document.activeElement === play || document.activeElement === pause;
    play.hidden = transport.isPlaying;
    pause.hidden = !transport.isPlaying;
    if (hadFocus) (transport.isPlaying ? pause : play).focus();
  });
  const time = h('span', { class: 'time', role: 'timer', 'aria-label': 'Playhead' });
  const place = h('span', { class: 'place dim', title: 'Bar and beat' });

  const element = h(
    'div',
    { class: 'toolbar', role: 'group', 'aria-label': 'Transport' },
    h('span', { class: 'play' }, play, pause),
    h('span', { class: 'readout mono' }, time, place),
    controls.button('Loop', act.toggleLoop, {
      icon: 'loop',
      keys: 'L',
      isOn: () => transport.loops,
    }),
    controls.button('Follow', act.toggleFollow, { keys: 'P', isOn: () => work.follows }),
    controls.choice(
      'Speed',
      SPEEDS,
      () => transport.speed,
      (speed) => transport.set({ speed }),
    ),
    controls.choice(
      'Click',
      CLICKS,
      () => transport.clicks,
      (clicks) => transport.set({ clicks }),
    ),
    gap(),
    controls.button('Snap', act.toggleSnap, {
      keys: 'N',
      isOn: () => work.snaps && hasTempo(),
      isEnabled: hasTempo,
    }),
    controls.choice(
      'Grid',
      DIVISIONS,
      () => work.division,
      (lines) => (work.division = lines),
    ),
    controls.button('Quantise', act.quantise, {
      keys: 'U',
      isEnabled: () => hasTempo() && chart.selection.size > 0,
    }),
    h('span', { class: 'spacer' }),
    controls.button('Undo', act.undo, {
      icon: 'undo',
      iconOnly: true,
      keys: 'Ctrl+Z',
      isEnabled: () => chart.canUndo,
    }),
    controls.button('Redo', act.redo, {
      icon: 'redo',
      iconOnly: true,
      keys: 'Ctrl+Shift+Z',
      isEnabled: () => chart.canRedo,
    }),
    controls.button('Save', act.save, {
      keys: 'Ctrl+S',
      isEnabled: () => Boolean(work.song?.changes && !work.song.conflict),
    }),
  );

  /** @param {number} now */
  function paint(now) {
    const position = transport.position(now);
    const at = hasTempo() && placeAt(chart.content.tempos, position);
    time.textContent = clockText(position);
    place.textContent = at ? `${at.bar}.${at.beat}` : '';
  }

  return { element, paint };
}
