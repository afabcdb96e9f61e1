// Frame times of the Timeline view, with a ten-minute song and 10,000 cues.
//
//     EARSHOT_BINARY_DIR=build node bench/editor/timeline_frames.js

import { test } from 'node:test';
import { listenToEngine, openSong } from '../../tests/editor/browser/timeline_helpers.js';

const SECONDS = 600;
const CUES = 10000;
const FRAMES = 120;

function cueLine(index) {
  const length = index % 7 === 0 ? ', length: 0.25s' : '';
  return `  - {at: ${((index * SECONDS) / CUES).toFixed(3)}s${length}, key: ${'QWERT'[index % 5]}}\n`;
}

// Runs in the page, and gives the times between frames.
async function measure([gesture, frames]) {
  const stage = document.querySelector('.stage');
  const { left, bottom } = stage.getBoundingClientRect();
  const spot = (frame) => ({ clientX: left + 500 + frame, clientY: bottom - 200, altKey: true });
  const zoom = (frame) => ({ ...spot(0), deltaY: frame < frames / 2 ? -100 : 100 });
  const times = [];
  for (let frame = 0; frame <= frames; frame++) {
    if (gesture === 'zoom') stage.dispatchEvent(new WheelEvent('wheel', zoom(frame)));
    if (gesture === 'drag') stage.dispatchEvent(new PointerEvent('pointermove', spot(frame + 5)));
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, frame) => time - times[frame]);
}

function spread(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return [0.5, 0.95]
    .map((share) => sorted[Math.floor(share * sorted.length)].toFixed(1))
    .join(' / ');
}

test('frame times in ms: median / 95th percentile', async (t) => {
  const lines = Array.from({ length: CUES }, (_, index) => cueLine(index));
  const chart = `tempo:\n  - {at: 0s, bpm: 125}\ncues:\n${lines.join('')}`;
  const editor = await openSong(t, chart, SECONDS);
  const { page, stage, save } = editor;
  const { reaches } = await listenToEngine(t, editor);
  // The page's own processor time, which other programs on the machine do not add to.
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busyMs = async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'TaskDuration').value * 1000;
  };
  const report = async (name, gesture) => {
    const before = await busyMs();
    const gaps = await page.evaluate(measure, [gesture, FRAMES]);
    const work = ((await busyMs()) - before) / FRAMES;
    t.diagnostic(`${name}: ${work.toFixed(1)} of work a frame; between frames ${spread(gaps)}`);
  };
  await report('idle', 'none');
  await page.keyboard.press('Space');
  await reaches(1);
  await report('playing, whole song', 'none');
  await report('playing and zooming', 'zoom');
  for (let step = 0; step < 10; step++) await page.keyboard.press('Equal');
  await report('playing and following, 5 s in sight', 'none');
  for (const key of ['Space', 'Digit0', 'Control+a']) await page.keyboard.press(key);
  const box = await stage.boundingBox();
  await page.mouse.move(box.x + 500, box.y + box.height - 200);
  await page.mouse.down();
  await report('dragging every cue', 'drag');
  const start = performance.now();
  const drafted = page.waitForResponse('**/timeline/draft');
  await page.mouse.up();
  await drafted;
  t.diagnostic(`until the engine has the edit: ${Math.round(performance.now() - start)}`);
  await save();
});
