// Helpers for the tests' code in the page, as `window.kit`.

import * as earshot from '/earshot/earshot.js';

const TYPES = 'start end refused underrun load unload loaded error beat cue cue_end'.split(' ');

const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));

async function until(check) {
  while (!(await check())) await sleep(5);
}

/** Gives a function that takes the interleaved stereo since its last call. */
async function record(node) {
  await node.context.audioWorklet.addModule('/tests/recorder.js');
  const recorder = new AudioWorkletNode(node.context, 'recorder');
  node.connect(recorder).connect(node.context.destination);
  return async () => {
    recorder.port.postMessage(null);
    const { data } = await new Promise((resolve) => (recorder.port.onmessage = resolve));
    const stereo = new Float32Array(data.length * 256);
    data.forEach(([left, right], block) => {
      for (let i = 0; i < 128; i++) stereo.set([left[i], right[i]], block * 256 + 2 * i);
    });
    return stereo;
  };
}

/** Opens the test's bank as `window.audio`, keeps its notices, and records it. */
async function start({ sampleRate = 48000, ...options } = {}) {
  const context = new AudioContext({ sampleRate });
  const audio = await earshot.open({ bank: '/test.bank', context, ...options });
  const notices = [];
  for (const type of TYPES) audio.on(type, (notice) => notices.push(notice));
  const take = await record(audio.output);
  const pass = async (seconds) => {
    const end = audio.getTime('mixed') + seconds;
    await until(() => audio.getTime('mixed') >= end);
  };
  Object.assign(window, { audio });
  Object.assign(window.kit, {
    pass,
    take,
    /** The sound up to a little after now. */
    sound: () => pass(0.05).then(take),
    /** These fields of each notice of a type, joined by spaces. */
    said: (type, ...keys) =>
      notices.filter((it) => it.type === type).map((it) => keys.map((key) => it[key]).join(' ')),
  });
  return audio;
}

/** The class, the code and the message of what a call throws. */
async function failureOf(call) {
  try {
    await call();
  } catch (error) {
    return [error.name, error.code, error.message].filter(Boolean).join(' | ');
  }
  return 'no failure';
}

/** From the first sample that sounds to the last. */
function trim(stereo) {
  const first = stereo.findIndex((sample) => sample !== 0) & ~1;
  return stereo.slice(first, (stereo.findLastIndex((sample) => sample !== 0) | 1) + 1);
}

const peak = (stereo) => stereo.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);

window.kit = { ...earshot, sleep, until, record, start, failureOf, trim, peak };
