// The first tempo: typed, or tapped.

import { h } from '../ui/dom.js';
import { parseSeconds, secondsText } from './controls.js';
import { fitBeat } from './tempo.js';

const MIN_TAPS = 4;
const REST_MS = 2000;
const MIN_BPM = 1;
const MAX_BPM = 2000;

/**
 * Taps along to the song give the phase too: the first beat goes to the nearest of their beats.
 * @param {number[]} taps
 * @param {import('./tempo.js').Tempo | undefined} old
 * @param {boolean} areSongTimes
 */
function tempoOfTaps(taps, old, areSongTimes) {
  const { period, onBeat } = fitBeat(taps);
  const bpm = Math.round((100 * 240) / (period * (old?.unit ?? 4))) / 100;
  const nearest = onBeat - Math.round((onBeat - (old?.at ?? 0)) / period) * period;
  const at = Math.round((nearest < 0 ? nearest + period : nearest) * 1000) / 1000;
  return areSongTimes ? { bpm, at } : { bpm };
}

/**
 * @param {import('./workspace.js').Workspace} work
 * @param {import('./actions.js').Actions} act
 * @param {import('./controls.js').Controls} controls
 * @param {import('../ui/dom.js').Child[]} more
 */
export function createTempoBar(work, act, controls, ...more) {
  const { chart, transport } = work;
  const first = () => chart.content.tempos.at(0);
  const tally = h('span', { class: 'dim', role: 'status' });
  /** @type {number[]} */
  let taps = [];
  let timer = 0;

  /** @param {Event} event */
  async function tap({ timeStamp }) {
    const { isPlaying } = transport;
    const { song } = work;
    const time = isPlaying ? await transport.timeOfInput(timeStamp) : timeStamp / 1000;
    if (time === null) return;
    const gap = time - (taps.at(-1) ?? -Infinity);
    taps = gap > 0 && gap < REST_MS / 1000 ? [...taps, time] : [time];
    const found = taps.length >= MIN_TAPS ? tempoOfTaps(taps, first(), isPlaying) : null;
    tally.textContent = found ? `${found.bpm.toFixed(1)} bpm` : 'Keep tapping…';
    clearTimeout(timer);
    timer = setTimeout(() => {
      taps = [];
      tally.textContent = '';
      if (found && found.bpm <= MAX_BPM && song === work.song) song?.setTempo(found);
    }, REST_MS);
  }

  /** @param {string} text */
  function setBpm(text) {
    const bpm = Number(text.replace(',', '.'));
    return bpm >= MIN_BPM && bpm <= MAX_BPM && work.song?.setTempo({ bpm });
  }

  /** @param {string} text */
  function setMeter(text) {
    const [, beats, unit] = (/^\s*(\d+)\s*\/\s*(1|2|4|8|16|32|64)\s*$/.exec(text) ?? []).map(
      Number,
    );
    return beats >= 1 && beats <= 128 && work.song?.setTempo({ beats, unit });
  }

  /** @param {(tempo: import('./tempo.js').Tempo) => string} textOf */
  const getter = (textOf) => () => chart.content.tempos.slice(0, 1).map(textOf).join();

  const tapButton = controls.button('Tap', () => {}, { keys: 'H' });
  tapButton.addEventListener('pointerdown', tap);
  tapButton.addEventListener('click', (event) => event.detail === 0 && tap(event));
  const element = h(
    'div',
    { class: 'toolbar', role: 'group', 'aria-label': 'Tempo' },
    h('span', { class: 'caption' }, 'Tempo'),
    controls.field('BPM', {
      get: getter(({ bpm }) => String(Number(bpm.toFixed(6)))),
      set: setBpm,
      advice: 'Quarter notes a minute, from 1 to 2000',
      placeholder: () => 'none',
      size: 'narrow',
    }),
    controls.field('Meter', {
      get: getter(({ beats, unit }) => `${beats}/${unit}`),
      set: setMeter,
      advice: 'Such as 4/4 or 7/8',
      size: 'narrow',
    }),
    controls.field('First beat', {
      get: getter(({ at }) => secondsText(at)),
      set: (text) => parseSeconds(text) >= 0 && work.song?.setTempo({ at: parseSeconds(text) }),
      advice: 'The time of bar 1, beat 1, such as 250ms',
    }),
    controls.button('At playhead', act.firstBeatHere, { keys: 'M' }),
    tapButton,
    tally,
    h('span', { class: 'spacer' }),
    ...more,
  );
  return { element, tap };
}
