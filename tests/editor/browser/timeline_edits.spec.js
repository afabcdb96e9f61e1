import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { barLines, placeAt, snap } from '../../../tools/editor/web/timeline/tempo.js';
import { openEditor, tone } from './harness.js';
import { openSong } from './timeline_helpers.js';

const CHART = `# The chart
tempo:
  - {at: 0s, bpm: 120}
cues:
  - {at: 2beats, key: Q} # first
  # The chorus
  - {at: 2000ms, length: 2beats, key: W}
  - {at: 4.04s,  key: E, data: 'kept'}
`;

test('the grid follows a change of tempo and meter', () => {
  const tempos = [
    { at: 0.25, bpm: 120, beats: 4, unit: 4, beat: 0, bar: 0 },
    { at: 2.25, bpm: 60, beats: 3, unit: 8, beat: 4, bar: 1 },
  ];
  assert.deepEqual(barLines(tempos, 0, 4, 1).flat(), [0.25, 1, 2.25, 2, 3.75, 3]);
  assert.deepEqual(placeAt(tempos, 3.3), { bar: 2, beat: 3 });
  assert.equal(snap(tempos, 2.4, 3).toFixed(6), '2.416667');
  assert.equal(snap(tempos, -1, 1), 0.25);
});

test('a dragged cue is a one-line diff, and every edit can be undone', async (t) => {
  const { page, drag, spot, save, state } = await openSong(t, CHART);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await drag([1, 0], [1.52, 2]);
  const moved = CHART.replace('2beats, key: Q', '3beats, key: E');
  assert.equal(await save(), moved);

  await drag([3, 1], [3.5, 1]);
  await drag([3.8, 3], [4.4, 2]);
  await press('u', 'Control+c');
  await page.getByLabel('Data').fill('<b>a: "b"');
  await press('Enter');
  await page.mouse.click(...(await spot(6, 'ruler')));
  await press('Control+v', 'ArrowDown', 'Shift+ArrowRight', 'Escape', 'Home', 'Period', 'Delete');
  assert.equal(
    await save(),
    `# The chart
tempo:
  - {at: 0s, bpm: 120}
cues:
  # The chorus
  - {at: 2000ms, length: 3beats, key: W}
  - {at: 4s,  key: E, data: "<b>a: \\"b\\""}
  - {at: 6s, length: 0.125s, key: R, data: kept}
`,
  );

  await press('Control+z');
  await state('1 unsaved edit');
  await press('Control+Shift+z');
  await state('Saved');
  await press(...Array(8).fill('Control+z'));
  assert.match(
    await save(),
    /1s, key: Q\}\n.*2beats, key: W\}\n.*4.04s, {2}key: E, data: kept\}\n$/,
  );
});

test('cues in beats follow a new tempo, and keep their lines', async (t) => {
  const { page, save, state } = await openSong(t, CHART);
  await page.getByLabel('BPM').fill('60');
  await page.keyboard.press('Enter');
  await state('3 unsaved edits');
  await page.keyboard.press('Period');
  await page.getByRole('status', { name: '1 cue: Q at 2s' }).waitFor();
  assert.equal(await save(), CHART.replace('120', '60'));

  const session = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  const tap = (beat) => ({
    type: 'keyDown',
    code: 'KeyH',
    key: 'h',
    timestamp: start + beat * 0.4,
  });
  await Promise.all(
    [0, 1, 2, 4, 5].map((beat) => session.send('Input.dispatchKeyEvent', tap(beat))),
  );
  await state('3 unsaved edits');
  assert.equal(Math.round(await page.getByLabel('BPM').inputValue()), 150);
});

test('unsaved cues survive a reload, and a file that has changed is not overwritten', async (t) => {
  const { page, drag, save, state, read, write } = await openSong(t, CHART);
  await drag([1, 0], [1.5, 0]);
  await page.keyboard.press('z');
  await state('2 unsaved edits');
  await page.reload();
  await state('2 unsaved edits');
  // As another tab does when it has no edits left.
  await page.evaluate(() => globalThis.localStorage.clear());
  await page.reload();
  await state('2 unsaved edits');
  assert.equal(read('song.yaml'), CHART);

  const theirs = CHART.replace('cues:\n', 'cues:\n  - {at: 250ms, key: T}\n');
  write('song.yaml', theirs);
  await page.keyboard.press('Control+s');
  const warning = page.getByRole('alert').getByText('song.yaml has changed on disk');
  await warning.waitFor();
  await page.reload();
  await warning.waitFor();
  assert.equal(read('song.yaml'), theirs);

  await page.getByRole('button', { name: 'Keep my edits' }).click();
  const both = theirs.replace('2beats,', '3beats,').replace('cues:\n', '$&  - {at: 0s, key: Z}\n');
  assert.equal(await save(), both);
});

test('saving the first cue of an event makes its timeline, and names it', async (t) => {
  const files = {
    'earshot.yaml': 'events:\n  line: voice/a.wav # hello\n',
    'voice/a.wav': tone(1),
  };
  const { page, read, folder } = await openEditor(t, { files, view: 'Timeline' });
  await page.getByRole('option', { name: 'line' }).click();
  await page.getByText('Saving makes this file').waitFor();
  for (const key of 'qw') {
    await page.keyboard.press(key);
    await page.getByText('1 unsaved edit').waitFor();
    assert.equal(fs.existsSync(`${folder}/voice/a.yaml`), key === 'w');
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByText('Saved', { exact: true }).waitFor();
  }
  assert.equal(read('voice/a.yaml'), 'cues:\n  - {at: 0s, key: Q}\n  - {at: 0s, key: W}\n');
  const named = 'events:\n  line: {file: voice/a.wav, timeline: voice/a.yaml} # hello\n';
  assert.equal(read('earshot.yaml'), named);
});
