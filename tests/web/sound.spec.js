// What comes out of the worklet, and when.
/* global kit, audio */

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, test } from 'node:test';
import { Project, pageOpener, tone, until } from './harness.js';

const project = new Project({
  'earshot.yaml': `
switches: {mood: {values: [calm, wild], default: calm}}
parameters: {threat: {range: [0, 1]}}
buses: {music: {}}
snapshots: {menu: {music: {volume: -6dB}}}
events:
  beep: {file: beep.wav, preload: true}
  placed: {file: hum.wav, distance: [1m, 30m], lowpass: 2kHz}
  whole: {file: whole.wav, encode: vorbis, preload: true}
  packed: {file: long.wav, encode: vorbis, stream: true, prefetch: 2s}
  hum: {file: hum.wav, loop: true, bus: music, preload: true}
  song: {file: song.wav, tempo: 240, bus: music, timeline: song.yaml, preload: true}
`,
  'song.yaml': 'cues:\n  - {at: 0.5s, key: Q, data: "<b>né</b>", length: 0.25s}\n',
  'beep.wav': tone(0.3, 1000, 1500),
  'hum.wav': tone(0.5, 220),
  'long.wav': tone(4, 330, 440),
  'whole.wav': tone(0.5, 660, 880),
  'song.wav': tone(2, 550),
});
const openPage = pageOpener(after, project);

function worstError(heard, wanted) {
  assert.ok(heard.length > 20000 && heard.length <= wanted.length);
  return wanted.reduce(
    (worst, sample, i) => Math.max(worst, Math.abs(sample - (heard[i] ?? 0))),
    0,
  );
}

for (const simd of [true, false]) {
  test(`the page gives the native render's samples, with simd ${simd}`, async (t) => {
    const { page } = await openPage(t);
    const { heard, usesSimd, isolated } = await page.evaluate(async (simd) => {
      await kit.start({ simd });
      await audio.load('placed');
      await audio.started;
      await audio.context.suspend();
      const frame = 256 * (Math.ceil(audio.getStats().frame / 256) + 100);
      const guard = audio.createObject();
      guard.move([3, 0, -1], { frame });
      audio.play('beep', { frame, volumeDb: -3 });
      guard.play('placed', { frame: frame + 1000, pitchSemitones: 7, fadeSeconds: 0.05 });
      const hum = audio.play('hum', { frame: frame + 3001, pitchSemitones: -2.5 });
      hum.stop({ frame: frame + 40000, fadeSeconds: 0.1, shape: 'power' });
      await audio.report();
      await audio.context.resume();
      await hum.ended;
      const heard = kit.trim(await kit.sound());
      return { heard, usesSimd: audio.getStats().usesSimd, isolated: crossOriginIsolated };
    }, simd);
    const wanted = project.render(`
      0s move guard 3 0 -1
      0s play beep volume=-3dB
      1000f play placed on=guard pitch=7st fade=50ms
      3001f play hum pitch=-2.5st
      40000f stop hum fade=100ms shape=power
      1s end`);
    assert.equal(worstError(heard, wanted), 0);
    assert.deepEqual({ usesSimd, isolated }, { usesSimd: simd, isolated: false });
  });
}

test("Vorbis in memory decodes to the native program's samples", async (t) => {
  const { page } = await openPage(t);
  const heard = await page.evaluate(async () => {
    await kit.start();
    await audio.started;
    await audio.play('whole').ended;
    return kit.trim(await kit.sound());
  });
  const error = worstError(heard, project.render('0s play whole'));
  assert.ok(error < 1e-4, `an error of ${error}: libvorbis may have been miscompiled`);
});

test('a Vorbis stream plays whole through a page that is busy for longer than its head', async (t) => {
  const { page } = await openPage(t);
  const { heard, underruns, movedSeconds } = await page.evaluate(async () => {
    await kit.start();
    await audio.load('packed');
    await audio.started;
    const play = audio.play('packed');
    await kit.until(() => play.getPosition().status === 'playing');
    const before = audio.getTime();
    for (const end = audio.context.currentTime + 3; audio.context.currentTime < end;);
    const movedSeconds = audio.getTime() - before;
    await play.ended;
    return { heard: kit.trim(await kit.sound()), underruns: kit.said('underrun'), movedSeconds };
  });
  assert.deepEqual(underruns, []);
  const error = worstError(heard, project.render('0s play packed'));
  assert.ok(error < 1e-4, `${error} over ${heard.length / 2} frames`);
  assert.ok(movedSeconds > 2, `the heard clock moved by ${movedSeconds} s`);
});

for (const sampleRate of [44100, 96000]) {
  test(`a context at ${sampleRate} Hz keeps the pitch and the length`, async (t) => {
    const { page } = await openPage(t);
    const { heard, frames } = await page.evaluate(async (sampleRate) => {
      await kit.start({ sampleRate });
      await audio.started;
      const end = await audio.play('beep').ended;
      return { heard: await kit.sound(), frames: end.frame - kit.said('start', 'frame') };
    }, sampleRate);
    const left = heard.filter((_, i) => i % 2 === 0);
    const isLoud = (sample) => Math.abs(sample) > 0.1;
    const beep = left.slice(left.findIndex(isLoud), left.findLastIndex(isLoud));
    const rises = beep.filter((sample, i) => i > 0 && beep[i - 1] < 0 && sample >= 0).length;
    assert.ok(Math.abs(beep.length / sampleRate - 0.3) < 0.001, `${beep.length} frames`);
    assert.equal(rises, 300);
    assert.equal(frames, 14400);
  });
}

test('heard time never goes back, and heard notices wait for it', async (t) => {
  const { page } = await openPage(t);
  const seen = await page.evaluate(async () => {
    await kit.start();
    await audio.started;
    const beats = [];
    let early = 0;
    audio.onHeard('beat', ({ bar, beat, frame, behindSeconds }) => {
      beats.push(`${bar}.${beat}`);
      early += behindSeconds < 0 || audio.getTime() < frame / 48000;
    });
    const song = audio.play('song');
    const times = [];
    const sample = () => times.push([audio.getTime(), audio.getTime('mixed')]);
    await kit.until(() => sample() && song.getPosition().songSeconds > 0);
    const { bpm, beatsPerBar } = song.getPosition();
    const cue = song.nearestCue(0.375, 'Q');
    const bounds = [song.getPosition().songSeconds, song.songTimeOfInput(performance.now())];
    await kit.until(() => sample() && song.getPosition().status === 'gone' && beats.length >= 8);
    const cues = kit.said('cue', 'key', 'data', 'lengthFrames');
    return { beats, early, times, bpm, beatsPerBar, cue, cues, bounds };
  });
  assert.deepEqual(seen.beats, ['1.1', '1.2', '1.3', '1.4', '2.1', '2.2', '2.3', '2.4']);
  assert.deepEqual([seen.early, seen.bpm, seen.beatsPerBar], [0, 240, 4]);
  assert.ok(
    seen.times.every(
      ([heard, mixed], i) => heard <= mixed && heard >= (seen.times[i - 1]?.[0] ?? 0),
    ),
  );
  assert.ok(seen.times.some(([heard, mixed]) => heard > 0.5 && heard < mixed));
  assert.ok(Math.abs(seen.bounds[1] - seen.bounds[0]) < 0.5, `${seen.bounds}`);
  assert.deepEqual(seen.cues, ['Q <b>né</b> 12000']);
  const match = { atSeconds: 0.5, lengthSeconds: 0.25, errorSeconds: -0.125 };
  assert.deepEqual(seen.cue, { index: 0, key: 'Q', data: '<b>né</b>', ...match });
});

// Playwright's `evaluate` counts as a gesture, so this page tells what it sees through the console.
const BEFORE_A_GESTURE = `<!doctype html><body style="height: 100vh">
<script type="module">
  import '/tests/page.js';
  await kit.start();
  await audio.load('placed');
  const ends = await Promise.all([1, 2, 3].map(() => audio.play('beep').ended));
  audio.play('hum', { volumeDb: -20 });
  await kit.pass(0.1);
  console.log('waiting:', audio.context.state, ends.map(({ reason }) => reason).join());
  addEventListener('click', () => (window.clicked = audio.play('beep')));
</script>`;

test('before a gesture it keeps time in silence, and the first click is heard whole', async (t) => {
  const { page, logs } = await openPage(t, {
    address: '/quiet',
    pages: { '/quiet': BEFORE_A_GESTURE },
  });
  const waiting = await until(() => logs.find((line) => line.startsWith('waiting:')));
  assert.equal(waiting, 'waiting: suspended finished,finished,finished');
  await page.mouse.click(100, 100);
  const heard = await page.evaluate(async () => {
    await audio.started;
    await window.clicked.ended;
    await kit.pass(0.1);
    return kit.sound();
  });
  const isBeep = (sample) => Math.abs(sample) > 0.1;
  const frames = (heard.findLastIndex(isBeep) - heard.findIndex(isBeep)) / 2;
  assert.ok(Math.abs(frames - 14400) < 10, `${frames} frames`);
  assert.ok(heard.every((sample) => Math.abs(sample) < 0.27));
  assert.ok(
    heard.slice(-1000).some((sample) => Math.abs(sample) > 0.01),
    'the loop goes on',
  );
});

test('a suspended context stops the clock, yet loads and saves are answered', async (t) => {
  const { page } = await openPage(t);
  const seen = await page.evaluate(async () => {
    await kit.start();
    await audio.started;
    await audio.context.suspend();
    audio.set('mood', 'wild');
    audio.setVolume('music', 0.5);
    const save = await audio.save();
    const before = audio.getTime('mixed');
    await audio.load('packed');
    await kit.sleep(100);
    return { save, movedSeconds: audio.getTime('mixed') - before };
  });
  assert.equal(seen.movedSeconds, 0);
  fs.writeFileSync(project.path('web.save'), seen.save);
  const native = project.render('0s restore web.save\n0.1s play hum\n0.5s end');
  assert.ok(Math.abs(Math.max(...native) - (0.25 * 8000) / 32768 / Math.SQRT2) < 1e-4);
});

test('a save from the native program brings back its music and its values', async (t) => {
  project.render(`0s music hum\n0s set mood=wild\n0s set threat=0.25\n0s volume music 0.5
    0s snapshot menu on fade=0s\n0s mono on\n0s calibrate video 30ms\n1s save native.save\n1s end`);
  const { page } = await openPage(t);
  const seen = await page.evaluate(
    async (save) => {
      await kit.start();
      await audio.started;
      audio.restore(Uint8Array.from(save));
      const values = [
        audio.getSwitch('mood'),
        audio.getParameter('threat'),
        audio.getVolume('music'),
      ];
      values.push(audio.getSnapshot('menu'), audio.getMono(), audio.getOffset('video'));
      await kit.until(() => kit.said('start', 'event').includes('hum'));
      await kit.pass(1);
      await kit.take();
      return { values, peak: kit.peak(await kit.sound()), meter: audio.getMeter('master').peak[0] };
    },
    [...fs.readFileSync(project.path('native.save'))],
  );
  assert.deepEqual(seen.values, ['wild', 0.25, 0.5, true, true, 0.03]);
  assert.ok(Math.abs(seen.peak - 0.0216) < 0.001, `${seen.peak}`);
  assert.ok(Math.abs(seen.meter - seen.peak) < 0.002, `${seen.meter}`);
});

test('the clock goes on when the output leads nowhere', async (t) => {
  const { page } = await openPage(t);
  const reason = await page.evaluate(async () => {
    const audio = await kit.open({ bank: '/test.bank', destination: null });
    await audio.started;
    return (await audio.play('beep').ended).reason;
  });
  assert.equal(reason, 'finished');
});
