// Runs the real program on a project of its own, and opens its page in Chromium.
//
//     test('it plays', async (t) => {
//       const { page, read, write } = await openEditor(t, { example: 'rpg' });
//     });
//
// To run one file: EARSHOT_BINARY_DIR=build node tests/editor/browser/audition.spec.js

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import { after } from 'node:test';
import { chromium } from 'playwright-core';

const PATIENCE_MS = 30000;

export const binaryFolder = path.resolve(process.env.EARSHOT_BINARY_DIR ?? 'build');

let browser;
const exits = [];

// A program takes a moment to stop, so the next test does not wait for it.
after(async () => {
  await (await browser)?.close();
  for (const { code, wanted, log } of await Promise.all(exits)) assert.equal(code, wanted, log);
});

function launchBrowser() {
  const onPath = process.env.PATH.split(path.delimiter).map((at) => path.join(at, 'chromium'));
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(fs.existsSync),
    args: ['--disable-gpu', '--disable-quic'],
  });
}

/** A mono 16-bit WAV file of a quiet tone. */
export function tone(seconds, hertz = 440) {
  const frames = Math.round(seconds * 48000);
  const wav = Buffer.alloc(44 + frames * 2);
  wav.write('RIFF....WAVEfmt ');
  wav.writeUInt32LE(wav.length - 8, 4);
  [16, 0x10001, 48000, 96000, 0x100002].forEach((word, i) => wav.writeUInt32LE(word, 16 + 4 * i));
  wav.write('data', 36);
  wav.writeUInt32LE(frames * 2, 40);
  for (let i = 0; i < frames; i++) {
    wav.writeInt16LE(Math.round(8000 * Math.sin((2 * Math.PI * hertz * i) / 48000)), 44 + 2 * i);
  }
  return wav;
}

/** Waits until `check` gives something, and returns that. */
export async function until(check) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline;) {
    const found = await check();
    if (found) return found;
    await new Promise((resume) => setTimeout(resume, 10));
  }
  assert.fail(`This never came true: ${check}`);
}

function makeProject(home, { example, files = {} }) {
  const folder = path.join(home, example ?? 'project');
  const write = (name, content) => {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  };
  if (example) fs.cpSync(path.join(binaryFolder, 'examples', example), folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) write(name, content);
  return { folder, write, read: (name) => fs.readFileSync(path.join(folder, name), 'utf8') };
}

/**
 * Starts `earshot edit` until the end of the test `t`. The project is a copy of a built `example`,
 * or `files` (contents by path), or both. `args` and `env` are added to the program's,
 * which must in the end exit with `status`, by default 0.
 */
export async function startEditor(t, options) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'earshot-editor-'));
  const project = makeProject(home, options);
  const silence = { HOME: home, XDG_RUNTIME_DIR: home, PULSE_SERVER: `unix:${home}/no-server` };
  const program = spawn(
    path.join(binaryFolder, 'earshot'),
    [
      'edit',
      project.folder,
      ...(options.opensBrowser ? [] : ['--no-browser']),
      ...(options.args ?? []),
    ],
    { cwd: home, env: { ...process.env, ...silence, ...options.env } },
  );
  let log = '';
  program.stderr.on('data', (text) => (log += text));
  const exit = once(program, 'close').then(([code]) => {
    fs.rmSync(home, { recursive: true });
    return { code, wanted: options.status ?? 0, log };
  });
  exits.push(exit);
  t.after(() => program.kill());

  const [address] = await Promise.race([
    once(readline.createInterface(program.stdout), 'line'),
    exit.then(() => ['']),
  ]);
  assert.match(address, /^http:/, log);
  const { origin, hash } = new URL(address);
  const headers = { Authorization: `Bearer ${hash.replace('#token=', '')}` };
  const call = (route, body = {}) =>
    fetch(`${origin}/api/${route}`, { method: 'POST', headers, body: JSON.stringify(body) });
  return { ...project, home, program, address, origin, headers, call, log: () => log };
}

/** Likewise, with a `page` on the tab `view`. Any error of the page's scripts fails the test. */
export async function openEditor(t, options) {
  browser ??= launchBrowser();
  const editor = await startEditor(t, options);
  const context = await (await browser).newContext({ viewport: { width: 1440, height: 900 } });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack));
  page.on('console', (line) => /Content Security/.test(line.text()) && errors.push(line.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(editor.address);
  await page.locator('.build-state[data-state]').waitFor();
  if (options.view) await page.getByRole('tab', { name: options.view }).click();
  return { ...editor, page };
}
