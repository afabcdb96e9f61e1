import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import path from 'node:path';
import readline from 'node:readline';
import { test } from 'node:test';
import { binaryFolder, openEditor, tone, until } from './harness.js';

const PROJECT = `
settings: {voices: 4, instances: 10100}
switches: {surface: [grass, mud]}
groups: {level: [hum]}
buses: {guns: {limit: {count: 1, steal: oldest}}}
events:
  hum: {file: a.wav, loop: true, preload: true, distance: [1m, 10m]}
  shot: {file: long.wav, loop: 5, preload: true, bus: guns}
  coin: {file: long.wav, loop: 5, preload: true, limit: {count: 1, steal: none}}
  step: {switch: surface, cases: {grass: a.wav}}
  slow: {file: b.wav, patience: 10ms}
  patient: {file: b.wav, patience: 20s}
`;
const files = {
  'earshot.yaml': PROJECT,
  'a.wav': tone(0.2),
  'b.wav': tone(0.1, 660),
  'long.wav': tone(3, 220),
};
const TROUBLE = [
  'play shot',
  'play shot',
  'play coin',
  'play coin',
  'play coin',
  'set surface=mud',
  'play step',
  'move fridge 0 0 25',
  'play hum on=fridge',
  'play hum',
  'load level',
];

const tableOf = (page, name) => page.getByRole('table', { name });
const rowsOf = (page, name) => tableOf(page, name).getByRole('rowgroup').getByRole('row');
const seeRow = (page, name, hasText) => rowsOf(page, name).filter({ hasText }).first().waitFor();
const seeState = (page, hasText) => page.getByRole('status').filter({ hasText }).waitFor();
const choose = (page, name, label) => page.getByRole('combobox', { name }).selectOption({ label });

async function seeTrouble(page) {
  await seeRow(page, 'Log', /stolen.*shot.*limit of 1 on bus guns/);
  await seeRow(page, 'Log', /refused.*coin.*No place under its limit of 1.*Raise “limit”.*×2/);
  await seeRow(page, 'Log', /refused.*step.*Switch surface has no case for mud/);
  await seeRow(page, 'Log', /virtual.*hum.*on fridge.*Out of range, at 25\.0 m/);
  await seeRow(page, 'Voices', /hum.*fridge.*a\.wav.*25\.0 m.*virtual.*Out of range/);
  await seeRow(page, 'Files', /a\.wav.*preload hum, loaded group level, playing/);
}

async function startGame(t, { home, folder }, name) {
  const env = { HOME: home, XDG_RUNTIME_DIR: home, PULSE_SERVER: `unix:${home}/no-server` };
  const bank = path.join(home, 'game.bank');
  execFileSync(path.join(binaryFolder, 'earshot'), ['build', folder, '-o', bank], {
    env,
    stdio: 'pipe',
  });
  const game = spawn(path.join(binaryFolder, 'tests/linked_game'), [bank, name], { env });
  t.after(() => game.kill());
  const [line] = await once(readline.createInterface(game.stdout), 'line');
  const [port, token] = line.split(' ');
  return { game, port, token, send: (...lines) => game.stdin.write(`${lines.join('\n')}\n`) };
}

test('it says why the editor’s sounds were silent, even before it was opened', async (t) => {
  const { page, call, write } = await openEditor(t, { files });
  const send = (text) => call('command', { text });
  for (const text of TROUBLE) await send(text);
  await page.getByRole('tab', { name: 'Profiler' }).click();
  await seeTrouble(page);
  await page.getByText(/\d% mean/).waitFor();
  await page
    .getByRole('listitem')
    .filter({ hasText: /^master.*\d dB$/ })
    .waitFor();

  await page.keyboard.press('/');
  await page.keyboard.type('FRIDGE');
  assert.equal(await rowsOf(page, 'Log').count(), 1);
  assert.equal(await rowsOf(page, 'Voices').count(), 1);
  await page.getByRole('searchbox', { name: 'Search voices' }).fill('');
  await choose(page, 'Which entries', 'Stolen');
  assert.equal(await rowsOf(page, 'Log').count(), 1);

  await choose(page, 'Which entries', 'Everything');
  await page.getByRole('button', { name: 'Pause' }).click();
  const frozen = await tableOf(page, 'Log').textContent();
  await send('play patient');
  await seeRow(page, 'Files', /b\.wav.*cached/);
  write('earshot.yaml', PROJECT.replace('distance: [1m, 10m]', 'distance: [1m, 90m]'));
  await seeRow(page, 'Voices', /hum.*fridge.*real/);
  assert.equal(await tableOf(page, 'Log').textContent(), frozen);
  await page.getByRole('button', { name: 'Pause' }).click();
  await seeRow(page, 'Log', /reloaded/);
});

test('it attaches to a game, shows when that has gone, and follows its return', async (t) => {
  const editor = await openEditor(t, { files, view: 'Profiler' });
  const { page } = editor;
  const name = '<b>Quarry</b>';
  const first = await startGame(t, editor, name);
  first.send(...TROUBLE, 'play slow');
  await choose(page, 'Source', name);
  await seeTrouble(page);
  await seeRow(page, 'Log', /late.*slow.*patience of 10 ms.*preload/);

  first.game.kill('SIGKILL');
  await seeState(page, /The game has gone/);
  await seeRow(page, 'Log', /late.*slow/);

  const second = await startGame(t, editor, name);
  second.send('move near 0 0 1', ...Array(9999).fill('play hum'), 'play hum on=near');
  await seeState(page, /Attached/);
  await seeRow(page, 'Log', /virtual.*hum.*all the voices \(4\).*×9,99\d/);
  assert.equal(await rowsOf(page, 'Log').filter({ hasText: 'slow' }).count(), 0);
  const voices = tableOf(page, 'Voices');
  await until(async () => (await voices.getAttribute('aria-rowcount')) === '10001');
  assert.ok((await rowsOf(page, 'Voices').count()) < 50);
  await voices.getByRole('button', { name: 'Object' }).press('Enter');
  await voices.press('End');
  await seeRow(page, 'Voices', /near/);
  await choose(page, 'Which voices', 'Heard');
  assert.equal(await rowsOf(page, 'Voices').count(), 4);
});

test('what answers on a port is untrusted', async (t) => {
  const { page } = await openEditor(t, { files, view: 'Profiler' });
  let answer = 'HTTP/1.1 400 Bad Request\r\n\r\n';
  const impostor = net.createServer((socket) => {
    socket.on('error', () => {}).once('data', () => socket.end(answer));
  });
  await once(impostor.listen(0, '127.0.0.1'), 'listening');
  t.after(() => impostor.close());
  await choose(page, 'Source', 'Port and token…');
  await page.getByRole('spinbutton', { name: 'Port' }).fill(String(impostor.address().port));
  await page.getByRole('textbox', { name: 'Token' }).fill('a-token-that-is-long-enough');
  await page.keyboard.press('Enter');
  await seeState(page, /did not give a whole report/);

  answer = 'earshot\t2\nend\n';
  await seeState(page, /another version/);
  answer = `earshot\t1\t1\n${'x'.repeat(9e6)}\nend\n`;
  await seeState(page, /did not give a whole report/);

  const markup = '<img src=x onerror=alert(1)>';
  answer = [
    'earshot\t1\t1',
    'totals\tNaN\t1e999\t-1',
    'bus\tloop\t0\nbus',
    'voices\t1',
    `voice\t1\t${markup}\t${'y'.repeat(1e5)}\t\t\t-5\t\t\t\tvirtual\t__proto__`,
    'file\tf\t-1\t0\t99999999999\nfiles\t-7.5',
    'log\t1e300\t0\nend\n',
  ].join('\n');
  await seeRow(page, 'Voices', markup);
  assert.ok((await rowsOf(page, 'Voices').textContent()).length < 400);
  answer = answer.replace(markup, 'still looking');
  await seeRow(page, 'Voices', 'still looking');
});
