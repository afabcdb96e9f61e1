import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from './harness.js';
import { cuesOf, listenToEngine, openSong } from './timeline_helpers.js';

// The engine's timestamps are the system's monotonic clock, and so is hrtime. The page's are tied to
// it here through the wall clock, which the editor never uses.
function monotonicOf(wallMs) {
  const gaps = Array.from({ length: 20 }, () => Number(process.hrtime.bigint()) / 1e6 - Date.now());
  return (wallMs + gaps.sort((a, b) => a - b)[10] - 0.5) / 1000;
}

function songTimeAt(reports, wallMs) {
  const now = monotonicOf(wallMs);
  const guesses = reports
    .filter((report) => report.speed > 0)
    .sort((a, b) => Math.abs(a.now - now) - Math.abs(b.now - now))
    .slice(0, 15)
    .map((report) => report.at + (now - report.now) * report.speed);
  return guesses.sort((a, b) => a - b)[guesses.length >> 1];
}

/** Sends key events that are stamped as they are sent, as a keyboard's are. */
async function keyboardOf(page) {
  const session = await page.context().newCDPSession(page);
  return async (type, code, options = {}) => {
    const wallMs = options.wallMs ?? Date.now();
    const event = { type, code, key: options.key ?? 'é', autoRepeat: options.repeats ?? false };
    await session.send('Input.dispatchKeyEvent', { ...event, timestamp: wallMs / 1000 });
    return wallMs;
  };
}

const assertNear = (got, wanted) => assert.ok(Math.abs(got - wanted) < 0.01, `${got} ≠ ${wanted}`);

test('taps are saved at their own timestamps, however late they are handled', async (t) => {
  const editor = await openSong(t, '# Tapped\n', 120);
  const { page, state, save } = editor;
  const { reports, reaches } = await listenToEngine(t, editor);
  const send = await keyboardOf(page);
  const stamps = {};
  const tap = async (key) => {
    stamps[key] = await send('keyDown', `Key${key}`);
    await send('keyUp', `Key${key}`, { wallMs: stamps[key] + 40 });
  };
  await page.keyboard.press('Space');
  await reaches(0.5);
  for (const key of 'QSC') await tap(key);

  await page.evaluate(() => {
    const stall = ({ timeStamp }) => {
      while (performance.now() < timeStamp + 300);
    };
    globalThis.addEventListener('keydown', stall, { capture: true, once: true });
  });
  await tap('T');

  await page.route('**/timeline/input', (route) => setTimeout(() => route.continue(), 300));
  await tap('B');
  await state('5 unsaved edits');
  await page.unroute('**/timeline/input');

  stamps.A = await send('keyDown', 'KeyA');
  await send('keyDown', 'KeyA', { repeats: true });
  await reaches(reports.at(-1).at + 0.4);
  const released = await send('keyUp', 'KeyA');
  await state('6 unsaved edits');
  await reaches(reports.at(-1).at + 0.1);
  assert.equal(editor.read('song.yaml'), '# Tapped\n');

  const cues = cuesOf(await save());
  assert.equal(cues.map((cue) => cue.key).join(''), 'QSCTBA');
  for (const cue of cues) {
    const wanted = songTimeAt(reports, stamps[cue.key]);
    t.diagnostic(`${cue.key}: ${((cue.at - wanted) * 1000).toFixed(2)} ms out`);
    assertNear(cue.at, wanted);
    assertNear(cue.length, cue.key === 'A' ? (released - stamps.A) / 1000 : 0);
  }
});

test('an unsaved cue fires on the next pass, and a lost key-up holds nothing', async (t) => {
  const editor = await openSong(t, 'cues:\n  - {at: 5s, key: E}\n');
  const { page, state, drag, save } = editor;
  const { reports, fired, reaches } = await listenToEngine(t, editor);
  await drag([1, 'ruler'], [1.8, 'ruler']);
  await page.keyboard.press('Space');
  await reaches(1.1);
  await page.keyboard.down('w');
  await page.evaluate(() => globalThis.dispatchEvent(new Event('blur')));
  await state('1 unsaved edit');
  await until(() => fired().filter(([, key]) => key === 'W').length >= 2);

  const [cue] = cuesOf(await save());
  await page.keyboard.up('w');
  await state('Saved');
  assert.ok(fired().every(([at, key]) => key === 'W' && Math.abs(at - cue.at) < 1e-6));
  const heard = reports.filter(({ speed }) => speed > 0).map(({ at }) => at);
  assert.ok(Math.min(...heard) > 0.99 && Math.max(...heard) < 2.5);
});

test('calibration is measured from taps, remembered, and taken off slowed taps', async (t) => {
  const editor = await openSong(t, '', 120);
  const { page, save, state } = editor;
  const { reports, reaches } = await listenToEngine(t, editor);
  const send = await keyboardOf(page);
  await page.getByRole('button', { name: 'Calibrate' }).click();
  await reaches(0.5);
  // Stamped ahead, so that the test need not wait for twelve beats.
  const now = Date.now();
  const startMs = now - songTimeAt(reports, now) * 1000;
  for (let beat = 1; beat <= 12; beat++) {
    await send('keyDown', 'KeyQ', { wallMs: startMs + beat * 600 + 80 });
  }
  await page.getByRole('button', { name: 'Use this offset' }).click();
  await page.reload();
  const label = await page.getByRole('button', { name: /Calibrate \(/ }).textContent();
  assertNear(Number(/\+(\d+) ms/.exec(label)[1]) / 1000, 0.08);

  await page.getByLabel('Speed').selectOption('50% speed');
  const start = reports.length;
  await page.keyboard.press('Space');
  await until(() => reports.slice(start).some(({ speed, at }) => speed === 0.5 && at > 0.2));
  const stamp = await send('keyDown', 'KeyQ');
  await send('keyUp', 'KeyQ', { wallMs: stamp + 40 });
  await state('1 unsaved edit');
  // The engine's heard time has the offset taken off too.
  assertNear(cuesOf(await save())[0].at, songTimeAt(reports.slice(start), stamp));
});
