// All of the page's sound. view.js only draws.

import { open } from './earshot/earshot.js';
import { View, element } from './view.js';

/** @import { Earshot, Play } from './earshot/earshot.js' */

const STEP_MS = 420;
const TURN_MS = 9000;
const RADIUS_METRES = 4;

/**
 * Calls `take` with an input's value, now and at each change.
 * @param {string} selector
 * @param {(value: string) => void} take
 */
function follow(selector, take) {
  for (const input of document.querySelectorAll(selector)) {
    if (!(input instanceof HTMLInputElement)) continue;
    input.addEventListener('input', () => take(input.value));
    if (input.type !== 'radio' || input.checked) take(input.value);
  }
}

/**
 * @param {Earshot} audio
 * @param {View} view
 */
function setUpMusic(audio, view) {
  const button = element('#score');
  /** @type {Play | undefined} */
  let score;
  button.addEventListener('click', async () => {
    if (score) return score.stop();
    button.textContent = 'Stop';
    view.score = score = audio.play('score');
    await score.ended;
    score = undefined;
    button.textContent = 'Play';
  });
  element('#treasure').addEventListener('click', () => audio.play('treasure'));
  follow('[name=mood]', (mood) => audio.set('mood', mood));
  follow('#threat', (threat) => audio.set('threat', Number(threat)));
  follow('#volume', (slider) => audio.setVolume('music', Number(slider)));
  audio.onHeard('beat', ({ beat, behindSeconds }) => view.pulse(beat, behindSeconds));
}

/**
 * @param {Earshot} audio
 * @param {View} view
 */
function setUpFootsteps(audio, view) {
  const button = element('#walk');
  const hero = audio.createObject();
  let angle = 0;
  let timer = 0;
  const step = () => {
    angle += (2 * Math.PI * STEP_MS) / TURN_MS;
    const at = { x: RADIUS_METRES * Math.sin(angle), y: 0, z: -RADIUS_METRES * Math.cos(angle) };
    hero.move(at);
    hero.play('footstep');
    view.addFootprint(at);
  };
  button.addEventListener('click', () => {
    clearInterval(timer);
    timer = timer ? 0 : setInterval(step, STEP_MS);
    button.textContent = timer ? 'Stand' : 'Walk';
    if (timer) step();
  });
  follow('[name=surface]', (surface) => hero.set('surface', surface));
}

const status = element('#status');
try {
  const audio = await open({ bank: 'audio.bank', seed: Date.now() });
  const events = ['footstep', 'score', 'treasure'];
  const files = await Promise.all(events.map((event) => audio.eventFiles(event)));
  const view = new View(audio, files.flat());
  audio.on('load', ({ file }) => view.showFile(file, true));
  audio.on('unload', ({ file }) => view.showFile(file, false));
  audio.on('error', ({ message }) => (status.textContent = message));
  setUpMusic(audio, view);
  setUpFootsteps(audio, view);

  await Promise.all(events.map((event) => audio.load(event)));
  element('main').inert = false;
  status.textContent = 'The browser keeps sound off until you click or press a key.';
  await audio.started;
  status.textContent = `Mixing in an AudioWorklet, at ${audio.context.sampleRate / 1000} kHz.`;
} catch (error) {
  status.textContent = error instanceof Error ? error.message : String(error);
}
