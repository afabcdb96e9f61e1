// The program from outside, with no browser: who it answers, and what it writes.

import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { binaryFolder, startEditor, tone, until } from './harness.js';

const EARSHOT = path.join(binaryFolder, 'earshot');
const FILES = { 'earshot.yaml': 'events:\n  click: a.wav\n', 'a.wav': tone(0.1) };

/** Unlike fetch, this sends any header and any path as it is. */
async function ask(origin, route, { body = '', ...options }) {
  const request = http.request(origin, { method: 'POST', path: route, ...options });
  const [response] = await once(request.end(body), 'response');
  request.destroy();
  return response;
}

function scratchFolder(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'earshot-editor-'));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

async function setValue({ call }, subject, key, value) {
  const { version } = await (await call('values/sheet', subject)).json();
  return call('values/set', { subject, version, key, value });
}

test('only its own page is answered', async (t) => {
  const { origin, headers, log } = await startEditor(t, { files: FILES });
  const status = async (route, options) => (await ask(origin, route, options)).statusCode;
  const withHeader = (more) => ({ headers: { ...headers, ...more }, body: '{}' });
  assert.equal(await status('/api/status', withHeader({ Origin: origin })), 200);
  assert.equal(await status('/api/status', {}), 401);
  assert.equal(await status('/api/events', { method: 'GET' }), 401);
  assert.equal(await status('/api/token', { method: 'GET' }), 401);
  assert.equal(await status('/api/status', withHeader({ Host: 'other.test' })), 403);
  assert.equal(await status('/', { method: 'GET', headers: { Host: 'other.test' } }), 403);
  assert.equal(await status('/api/status', withHeader({ Origin: 'http://other.test' })), 403);
  assert.equal(await status('/api/status', { method: 'GET', headers }), 405);
  assert.equal(await status('/api/status', withHeader({ 'Content-Length': 1e9 })), 413);
  assert.equal(await status('/api/status', { headers, body: '[' }), 400);
  assert.equal(await status('/api/values/set', withHeader({})), 400);
  assert.equal(await status('/../earshot.yaml', { method: 'GET' }), 404);

  const preflight = await ask(origin, '/api/status', {
    method: 'OPTIONS',
    headers: { Origin: 'http://other.test', 'Access-Control-Request-Method': 'POST' },
  });
  assert.equal(preflight.statusCode, 403);
  assert.equal(preflight.headers['access-control-allow-origin'], undefined);
  const page = await ask(origin, '/', { method: 'GET' });
  assert.match(page.headers['content-security-policy'], /^default-src 'none'/);
  assert.equal(page.headers['referrer-policy'], 'no-referrer');
  assert.equal(log(), '');
});

test("the browser's command line gets a ticket that buys the token once", async (t) => {
  const bin = scratchFolder(t);
  const opened = path.join(bin, 'opened');
  fs.writeFileSync(path.join(bin, 'xdg-open'), `#!/bin/sh\necho "$1" >${opened}\n`, {
    mode: 0o755,
  });
  const editor = await startEditor(t, { files: FILES, opensBrowser: true, env: { PATH: bin } });
  const [, ticket] = await until(
    () => fs.existsSync(opened) && /#ticket=(\w+)\n/.exec(fs.readFileSync(opened, 'utf8')),
  );
  const headers = { Authorization: `Bearer ${ticket}` };
  const get = (route) => fetch(`${editor.origin}/api/${route}`, { headers });
  assert.equal((await get('events')).status, 401);
  assert.ok(editor.address.endsWith(`#token=${await (await get('token')).json()}`));
  assert.equal((await get('token')).status, 401);
});

test("an edit keeps UTF-16 and CRLF, and is in the game's bank when it is answered", async (t) => {
  const utf16 = (text) =>
    Buffer.from(`\uFEFF# 🎵 é\r\nevents:\r\n  音: ${text} # ß\r\n`, 'utf16le');
  const files = { ...FILES, 'earshot.yaml': utf16('a.wav') };
  const editor = await startEditor(t, { files, args: ['-o', 'game.bank'] });
  const bank = () => fs.readFileSync(path.join(editor.home, 'game.bank'));
  const before = bank();
  assert.equal((await setValue(editor, { event: '音', node: '0' }, 'pan', '1')).status, 200);
  const saved = fs.readFileSync(path.join(editor.folder, 'earshot.yaml'));
  assert.deepEqual(saved, utf16('{file: a.wav, pan: 1}'));
  assert.notDeepEqual(bank(), before);
});

test('an edit is built once, and a change from outside still is', async (t) => {
  const editor = await startEditor(t, { files: FILES });
  const status = async () => (await editor.call('status')).json();
  await setValue(editor, { event: 'click', node: '0' }, 'pan', '1');
  const { edition } = await status();
  await sleep(300); // for the watcher to see the save by itself
  assert.equal((await status()).edition, edition);

  const edited = editor.read('earshot.yaml');
  editor.write('earshot.yaml', 'events: {click: missing.wav}');
  await until(async () => (await status()).errors > 0);
  editor.write('earshot.yaml', edited);
  await until(async () => (await status()).errors === 0);
});

test('an included file outside the project is neither written nor quoted', async (t) => {
  const files = {
    ...FILES,
    'earshot.yaml': 'include: ../shared.yaml\n',
    '../shared.yaml': FILES['earshot.yaml'],
  };
  const editor = await startEditor(t, { files });
  assert.equal((await setValue(editor, { event: 'click', node: '0' }, 'pan', '1')).status, 403);
  assert.equal(editor.read('../shared.yaml'), FILES['earshot.yaml']);
  editor.write('../shared.yaml', 'evnts: {} # private\n');
  editor.write('earshot.yaml', `${files['earshot.yaml']}\n`);
  const status = () => editor.call('status').then((answer) => answer.text());
  await until(async () => /evnts/.test(await status()));
  assert.doesNotMatch(await status(), /private/);
});

test('a folder that is no project, or a port that is taken, is an error', async (t) => {
  const empty = spawnSync(EARSHOT, ['edit', scratchFolder(t), '--no-browser']);
  assert.equal(empty.status, 1);
  assert.match(String(empty.stderr), /this is no project/);
  const { origin } = await startEditor(t, { files: FILES });
  const args = ['--port', new URL(origin).port];
  await assert.rejects(startEditor(t, { files: FILES, args, status: 1 }), /cannot listen on/);
});

test('build --watch keeps the old bank through an error, and goes on', async (t) => {
  const folder = scratchFolder(t);
  const at = (name) => path.join(folder, name);
  for (const [name, content] of Object.entries(FILES)) fs.writeFileSync(at(name), content);
  const program = spawn(EARSHOT, ['build', folder, '-o', at('game.bank'), '--watch'], {
    stdio: ['ignore', 'ignore', fs.openSync(at('log.txt'), 'w')],
  });
  t.after(() => program.kill());
  const logged = (pattern) => until(() => pattern.test(fs.readFileSync(at('log.txt'), 'utf8')));
  await logged(/Watching/);
  const before = fs.readFileSync(at('game.bank'));

  fs.appendFileSync(at('earshot.yaml'), '  clack: new/b.wav\n');
  await logged(/earshot\.yaml:3:10: error/);
  assert.deepEqual(fs.readFileSync(at('game.bank')), before);
  fs.mkdirSync(at('new'));
  fs.writeFileSync(at('new/b.wav'), tone(0.2));
  await logged(/2 events, 2 files, \d cooked; .* written\n$/);
  program.kill('SIGINT');
  assert.deepEqual(await once(program, 'exit'), [0, null]);
  assert.equal(fs.readFileSync(at('log.txt'), 'utf8').match(/Built/g).length, 2);
});
