// The processor time of the worklet's thread, from Chromium's trace. After `./dev web`:
//
//     node bench/web/quanta.js
/* global kit, audio */

import { Project, Server, launchBrowser, tone } from '../../tests/web/harness.js';

const SECONDS = 5;
const STREAMS = 8;
const FILES = 16;

const files = { 'loop.wav': tone(1, 220) };
let yaml = 'events:\n  loop: {file: loop.wav, loop: true, preload: true, distance: [1m, 50m]}\n';
for (let i = 0; i < STREAMS + FILES; i++) {
  files[`${i}.wav`] = tone(SECONDS + 1, 300 + 17 * i, 500 + 13 * i);
  yaml += `  e${i}: {file: ${i}.wav, encode: vorbis, stream: ${i < STREAMS}}\n`;
}
const project = new Project({ ...files, 'earshot.yaml': yaml });

async function playLevel({ voices, streams, loads, seconds }) {
  const range = (from, count) => Array.from({ length: count }, (_, i) => from + i);
  const objects = range(0, voices).map(() => audio.createObject());
  objects.forEach((on, i) =>
    on.play('loop', { pitchSemitones: (i % 61) / 10 - 3.05, volumeDb: -30 }),
  );
  const move = (on, i) => on.move([5 * Math.sin(i + audio.getTime()), 0, -3]);
  const mover = setInterval(() => objects.forEach(move), 1000 / 60);
  for (const i of range(0, streams)) audio.play(`e${i}`, { loop: true, volumeDb: -20 });
  const end = audio.getTime() + seconds;
  await Promise.all(range(streams, loads).map((i) => audio.load(`e${i}`)));
  await kit.until(() => audio.getTime() > end);
  clearInterval(mover);
}

function summary(events) {
  const ms = events.map(({ tdur }) => tdur / 1000).sort((a, b) => a - b);
  const mean = ms.reduce((sum, one) => sum + one, 0) / ms.length;
  const figures = [mean, ms[Math.floor(0.99 * ms.length)], ms.at(-1)];
  return `${ms.length} times; mean, 99th percentile and worst: ${figures.map((one) => one?.toFixed(2)).join(', ')} ms`;
}

async function measure(browser, origin, simd, level) {
  const page = await browser.newPage();
  await page.goto(`${origin}/blank`);
  await page.evaluate(async (simd) => {
    const context = new AudioContext({ sampleRate: 48000 });
    window.audio = await kit.open({ bank: '/test.bank', context, simd });
    await audio.started;
  }, simd);
  await browser.startTracing(page, { categories: ['webaudio', 'toplevel'] });
  await page.evaluate(playLevel, { ...level, seconds: SECONDS });
  const events = JSON.parse(await browser.stopTracing()).traceEvents.filter((one) => 'tdur' in one);
  await page.close();
  const quanta = events.filter(({ name }) => name === 'RealtimeAudioDestinationHandler::Render');
  const others = events.filter(({ tid }) => tid === quanta[0].tid);
  console.log(JSON.stringify({ simd, ...level }));
  const isMessage = ({ name }) => name === 'SimpleWatcher::OnHandleReady';
  console.log('  quanta:', summary(quanta));
  console.log(
    '  after the first second:',
    summary(quanta.filter(({ ts }) => ts > quanta[0].ts + 1e6)),
  );
  console.log('  taking messages:', summary(others.filter(isMessage)));
}

const server = await new Server(project).start();
const browser = await launchBrowser();
console.log(`Chromium ${browser.version()}`);
await measure(browser, server.origin, true, { voices: 32, streams: STREAMS, loads: FILES });
for (const simd of [true, false]) {
  await measure(browser, server.origin, simd, { voices: 256, streams: 0, loads: 0 });
}
await browser.close();
server.stop();
