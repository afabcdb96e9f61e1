// The API's errors, promises and limits, its declarations, the manual and the example.
/* global kit, audio */

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { Project, pageOpener, root, site, tone, until } from './harness.js';

const project = new Project({
  'earshot.yaml': `
switches: {surface: {values: [grass, gravel], default: grass}, shoes: [bare]}
buses: {music: {}}
groups: {forest: [footstep, song]}
signals: {menu.*: klänge}
events:
  klänge: {file: tick.wav, id: 7, preload: true}
  footstep: {file: "{surface}.wav", distance: [1m, 30m]}
  shod: {switch: shoes, cases: {bare: tick.wav}}
  hush: silence
  single: {file: song.wav, limit: 1, preload: true}
  song: {file: song.wav, loop: true, bus: music, tempo: 240, timeline: song.yaml}
  effect: {do: [set surface=gravel]}
`,
  'song.yaml': 'cues:\n  - {at: 0.1s, key: Q, length: open}\n',
  'tick.wav': tone(0.02, 1000),
  'grass.wav': tone(0.1, 300),
  'gravel.wav': tone(0.1, 400),
  'song.wav': tone(1, 500),
});
const openPage = pageOpener(after, project);

test('each play is answered, however it ends', async (t) => {
  const { page, logs } = await openPage(t);
  const outcomes = await page.evaluate(async () => {
    await kit.start();
    const gone = audio.createObject();
    gone.remove();
    const plays = ['klänge', 7, 'hush', 'shod', 'single', 'single', 'tpyo', 'tpyo'].map((event) =>
      audio.play(event),
    );
    plays.push(gone.play('hush'), audio.play('song', { as: 'mine' }));
    audio.stop('mine', { frame: audio.getStats().frame + 9600 });
    const ends = await Promise.all(plays.map((play) => play.ended));
    plays.forEach((play) => play.stop());
    return [
      ends.map(({ type, reason }) => `${type} ${reason}`),
      kit.said('refused', 'event').sort(),
    ];
  });
  assert.deepEqual(outcomes[0], [
    ...Array(3).fill('end finished'),
    'refused no_case',
    'end stolen',
    'end finished',
    ...Array(3).fill('refused unknown'),
    'end stopped',
  ]);
  assert.deepEqual(outcomes[1], ['hush', 'shod', 'tpyo', 'tpyo']);
  assert.equal(logs.filter((line) => line.includes('play tpyo: the bank has no such')).length, 1);
});

test('what the engine starts can be reached through its notices', async (t) => {
  const { page } = await openPage(t);
  const seen = await page.evaluate(async () => {
    await kit.start();
    await audio.load(7);
    const next = (type) => new Promise((resolve) => audio.on(type, resolve));
    const hero = audio.createObject('hero');
    audio.command('signal menu.open on=hero');
    const isHeros = (await next('start')).play.object === hero;
    audio.signal('matches.nothing');
    audio.music('song');
    const { play, index, isOpen } = await next('cue');
    play.finish(index);
    await next('cue_end');
    audio.pause({ bus: 'music' });
    await kit.until(() => play.getPosition().status === 'paused');
    await hero.play('effect').ended;
    audio.resume({ bus: 'music' });
    play.release();
    const { reason } = await play.ended;
    return [isHeros, isOpen, reason, audio.getSwitch('surface', hero), audio.getSwitch('surface')];
  });
  assert.deepEqual(seen, [true, true, 'finished', 'gravel', 'grass']);
});

test('a mistake is an error that names it', async (t) => {
  const { page } = await openPage(t);
  await page.evaluate(() => kit.start({ objects: 1 }));
  const mistakes = {
    "audio.play('song', { volume: -6 })":
      /TypeError \| play has no option "volume". It has: .*volumeDb/,
    "audio.play('song', { volumeDb: '-6' })": /TypeError \| volumeDb must be a number, not string/,
    "audio.play('song', { pitchSemitones: NaN })": /EarshotError \| argument \| play song/,
    "audio.play('song', { sync: 'soon' })": /TypeError \| sync must be one of/,
    "audio.play('song', { on: 'hero' })": /TypeError \| An object must come from/,
    "audio.play('song', { frame: 0.5 })": /RangeError \| frame must be a whole number/,
    'audio.play()': /TypeError \| A name must be a string, not undefined/,
    "audio.stop('song', 0.5)": /TypeError \| The options of stop must be an object/,
    "audio.stop({ bus: 'musik' })": /unknown \| stop musik: the bank has no such name/,
    "audio.set('surface', 'lava')": /unknown \| set surface=lava: the bank has no such name/,
    "audio.load('desert')": /unknown \| load desert/,
    "audio.setVolume('music', 9)": /argument \| volume music 9/,
    'audio.setListener([1, 2])': /TypeError \| position must be three numbers/,
    "audio.command('play song fade=2')": /argument \| .*unit/,
    'audio.restore(new Uint8Array(40))': /damaged \| restore/,
    "audio.on('finish', () => {})": /TypeError \| The type of notice must be one of/,
    'audio.createObject(), audio.createObject()': /full \| Too many objects/,
    'kit.open({})': /TypeError \| bank must be a URL or a Blob/,
    "kit.open({ bank: '/test.bank', commands: 0 })": /argument \| open/,
  };
  for (const [code, wanted] of Object.entries(mistakes)) {
    assert.match(await page.evaluate(`kit.failureOf(() => (${code}))`), wanted, code);
  }
  assert.deepEqual(await page.evaluate(async () => (await audio.report()).playing), []);
});

test('a file of the package that is missing is named', async (t) => {
  for (const file of ['earshot.wasm', 'worker.js', 'worklet.js']) {
    const { page, server } = await openPage(t);
    server.pages[`/earshot/${file}`] = '<!doctype html>';
    const failure = await page.evaluate(() =>
      kit.failureOf(() => kit.open({ bank: '/test.bank' })),
    );
    assert.match(failure, new RegExp(`^EarshotError .*${file}`));
  }
});

test('more commands and notices than the rings hold all arrive, in order', async (t) => {
  const { page } = await openPage(t);
  const seen = await page.evaluate(async () => {
    await kit.start({ commands: 16, objects: 4 });
    let ended = 0;
    for (let round = 0; round < 10; round++) {
      const plays = Array.from({ length: 2000 }, (_, i) => {
        audio.setVolume('music', i / 2000);
        return i % 10 === 0 && audio.play('hush');
      });
      const ends = await Promise.all(plays.filter(Boolean).map((play) => play.ended));
      ended += ends.filter(
        ({ reason }, i) => reason === 'finished' && !(ends[i - 1]?.frame > ends[i].frame),
      ).length;
      if (round === 0) await audio.context.suspend();
    }
    await audio.context.resume();
    const plays = Array.from({ length: 6000 }, () => audio.play('klänge', { volumeDb: -80 }));
    const reasons = new Set(
      (await Promise.all(plays.map((play) => play.ended))).map((end) => end.reason),
    );
    return { ended, reasons: [...reasons].sort() };
  });
  assert.deepEqual(seen, { ended: 2000, reasons: ['finished', 'instances'] });
});

test('closing settles all that waits, frees the worker, and leaves a given context', async (t) => {
  const { page, server } = await openPage(t);
  await page.evaluate(() => kit.start());
  server.onBank = () => {};
  const seen = await page.evaluate(async () => {
    const play = audio.play('single', { loop: true });
    await kit.until(async () => kit.peak(await kit.sound()) > 0.1);
    const loading = kit.failureOf(() => audio.load('footstep'));
    await Promise.all([audio.close(), audio.close()]);
    await kit.until(async () => (await kit.sleep(50), kit.peak(await kit.take()) === 0));
    const later = await kit.failureOf(() => audio.play('hush'));
    return [
      (await play.ended).reason,
      play.getPosition().status,
      await loading,
      later,
      audio.context.state,
    ];
  });
  const closed = 'EarshotError | closed | Earshot has been closed';
  assert.deepEqual(seen, ['stopped', 'gone', closed, closed, 'running']);
  await until(() => page.workers().length === 0);
});

test('two engines share a context, and closing it ends both', async (t) => {
  const { page } = await openPage(t);
  const reasons = await page.evaluate(async () => {
    await kit.start();
    const other = await kit.open({ bank: '/test.bank', context: audio.context });
    const first = await other.play('klänge').ended;
    const loops = [audio.play('song'), other.play('song')];
    await audio.context.close();
    return [first, ...(await Promise.all(loops.map((play) => play.ended)))].map(
      (end) => end.reason,
    );
  });
  assert.deepEqual(reasons, ['finished', 'stopped', 'stopped']);
});

function manualsCode() {
  const manual = fs.readFileSync(path.join(root, 'docs/web.md'), 'utf8');
  return [...manual.matchAll(/^```js\n(.*?)^```/gms)].map((match) => match[1]).join('');
}

test("the manual's program runs, and prints what it says", async (t) => {
  const code = manualsCode().replace('audio.bank', 'test.bank');
  const pages = {
    '/manual': `<!doctype html><script type="module">${code};console.log('done')</script>`,
  };
  const { logs } = await openPage(t, { address: '/manual', pages });
  await until(() => logs.includes('done'));
  const said = [...code.matchAll(/\/\/ → (.*)/g)].map((match) => match[1]);
  assert.ok(said.length > 2);
  for (const line of said) assert.ok(logs.includes(line), `${line} is not in: ${logs.join('\n')}`);
});

test('TypeScript accepts the manual and the example by the declarations, and refuses mistakes', () => {
  const folder = project.path('typed');
  fs.cpSync(site, folder, { recursive: true, filter: (name) => !/earshot\/\w+\.js$/.test(name) });
  const mistakes = [
    "audio.play('song', { volume: -6 });",
    "audio.on('beat', (notice) => notice.file);",
    "const kind: import('./earshot/earshot.js').TimeKind = 'seen';",
  ];
  const code = manualsCode() + mistakes.map((line) => `// @ts-expect-error\n${line}\n`).join('');
  fs.writeFileSync(path.join(folder, 'game.ts'), code);
  const options = '--strict --noEmit --checkJs --target es2023 --module es2022 game.ts main.js';
  const tsc = spawnSync(path.join(root, 'node_modules/.bin/tsc'), options.split(' '), {
    cwd: folder,
    encoding: 'utf8',
  });
  assert.equal(tsc.status, 0, tsc.stdout);
});

test('the example sounds, and has in memory only what is referenced', async (t) => {
  const { page } = await openPage(t, { address: '/' });
  const resident = (name) => page.locator(`#files li.resident[title*="${name}"]`);
  const isSounding = () => {
    const { data } = document
      .querySelector('#spectrum')
      .getContext('2d')
      .getImageData(0, 56, 640, 1);
    return data.some((value, i) => i % 4 === 1 && value > 200);
  };
  await page.locator('main:not([inert])').waitFor();
  assert.deepEqual([await resident('grass').count(), await resident('snow').count()], [4, 0]);
  assert.equal(await page.evaluate(isSounding), false);

  await page.getByLabel('Snow').check();
  await page.getByRole('button', { name: 'Walk' }).click();
  await page.waitForFunction(isSounding);
  await until(async () => (await resident('snow').count()) === 4);

  await page.getByRole('button', { name: 'Play' }).click();
  await page.getByText('Bar 2.').waitFor();
  await page.getByLabel('Battle').check();
  await until(async () => (await resident('grass').count()) === 0);
  assert.equal(await resident('wood').count(), 0);
  assert.match(await page.getByRole('status').first().textContent(), /^Mixing in an AudioWorklet/);
  if (process.env.EARSHOT_SCREENSHOT)
    await page.screenshot({ path: process.env.EARSHOT_SCREENSHOT });

  await page.getByRole('button', { name: 'Stop' }).click();
  await page.getByRole('button', { name: 'Play' }).waitFor();
});

test('the module imports nothing of Earshot but the hooks of its host', () => {
  const module = new WebAssembly.Module(fs.readFileSync(path.join(site, 'earshot/earshot.wasm')));
  const isSystems = ({ module, name }) =>
    module.startsWith('wasi') || /^(__syscall|emscripten)_/.test(name);
  const names = WebAssembly.Module.imports(module)
    .filter((one) => !isSystems(one))
    .map(({ name }) => name);
  assert.deepEqual(names.sort(), ['hasArrived', 'now', 'read', 'reject']);
});
