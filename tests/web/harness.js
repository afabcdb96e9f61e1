// Cooks a project, serves it with the package, and opens a page on it in Chromium.
//
// To run one file, after `./dev web`: node tests/web/sound.spec.js

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { rangeOf, serveFile, writeHead } from '../../examples/web/serve.js';

const PATIENCE_MS = 60000;

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const site = path.join(root, 'build-platforms/wasm/site');

export function launchBrowser() {
  const onPath = process.env.PATH.split(path.delimiter).map((at) => path.join(at, 'chromium'));
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(fs.existsSync),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--autoplay-policy=document-user-activation-required',
    ],
  });
}

/** A 16-bit 48 kHz WAV file, with a tone for each channel. No two stretches of it are equal. */
export function tone(seconds, ...hertz) {
  const channels = hertz.length;
  const wav = Buffer.alloc(44 + Math.round(seconds * 48000) * channels * 2);
  wav.write('RIFF....WAVEfmt ');
  wav.writeUInt32LE(wav.length - 8, 4);
  const format = [16, 1 | (channels << 16), 48000, 96000 * channels, (2 * channels) | (16 << 16)];
  format.forEach((word, i) => wav.writeUInt32LE(word, 16 + 4 * i));
  wav.write('data', 36);
  wav.writeUInt32LE(wav.length - 44, 40);
  for (let i = 0; 44 + 2 * i < wav.length; i++) {
    const turns = ((hertz[i % channels] + Math.PI / 1000) * Math.floor(i / channels)) / 48000;
    wav.writeInt16LE(Math.round(8000 * Math.cos(2 * Math.PI * turns)), 44 + 2 * i);
  }
  return wav;
}

/** A project in a folder of its own, from contents by path, and its bank. */
export class Project {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'earshot-web-'));

  constructor(files) {
    process.on('exit', () => fs.rmSync(this.folder, { recursive: true }));
    this.files = files;
    for (const [name, content] of Object.entries(files)) fs.writeFileSync(this.path(name), content);
    this.run('build', '.', '-o', 'audio.bank');
    this.bank = fs.readFileSync(this.path('audio.bank'));
  }

  path(name) {
    return path.join(this.folder, name);
  }

  run(...words) {
    execFileSync(path.join(root, 'build/earshot'), words, { cwd: this.folder, stdio: 'pipe' });
  }

  /** What the native program makes of a scene, as interleaved stereo. */
  render(scene) {
    fs.writeFileSync(this.path('test.scene'), scene);
    this.run('render', 'audio.bank', 'test.scene', '-o', 'test.wav');
    const wav = fs.readFileSync(this.path('test.wav'));
    return new Float32Array(Uint8Array.from(wav.subarray(wav.indexOf('data') + 8)).buffer);
  }

  /** Where a mono PCM file lies in the bank. */
  spanOf(name) {
    const samples = this.files[name].subarray(44);
    const start = this.bank.indexOf(samples);
    assert.ok(start > 0, name);
    return { start, end: start + samples.length };
  }
}

/** Writes the status and the headers, and returns the body. */
export function beginAnswer(response, content, range) {
  const { start, end } = writeHead(response, content.length, range);
  return content.subarray(start, end);
}

/** Serves the site, and a bank at /test.bank, whose requests it logs and lets a test answer. */
export class Server {
  ranges = [];
  pages = { '/blank': '<!doctype html><script type="module" src="/tests/page.js"></script>' };
  /** Takes {request, response, range, answer}. */
  onBank = ({ answer }) => answer();
  #server = http.createServer((request, response) => this.#take(request, response));

  constructor(project) {
    this.project = project;
    this.bank = project?.bank;
  }

  async start() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.origin = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** How many bytes of a file have been asked for, counting each time. */
  bytesAsked(name) {
    const file = this.project.spanOf(name);
    const overlap = ({ start, end }) => Math.min(end, file.end) - Math.max(start, file.start);
    // Opening reads the last byte.
    const ranges = this.ranges.filter(({ start }) => start !== this.project.bank.length - 1);
    return ranges.reduce((sum, range) => sum + Math.max(overlap(range), 0), 0);
  }

  #take(request, response) {
    if (request.url === '/test.bank') {
      const range = rangeOf(request);
      if (range) this.ranges.push(range);
      const answer = () => response.end(beginAnswer(response, this.bank, range));
      this.onBank({ request, response, range, answer });
    } else if (request.url in this.pages) {
      response.writeHead(200, { 'Content-Type': 'text/html' }).end(this.pages[request.url]);
    } else {
      const isTests = request.url.startsWith('/tests/');
      request.url = request.url.replace(/^\/tests/, '');
      serveFile(isTests ? path.join(root, 'tests/web') : site, request, response);
    }
  }
}

/**
 * Gives a function that, for one test, starts a `server` and opens a `page` which has the helpers
 * of page.js. Any error of the page's scripts fails the test. `logs` has its console.
 */
export function pageOpener(after, project) {
  const browser = launchBrowser();
  after(async () => (await browser).close());
  return async (t, { address = '/blank', pages } = {}) => {
    const server = await new Server(project).start();
    Object.assign(server.pages, pages);
    const context = await (await browser).newContext({ viewport: { width: 1280, height: 720 } });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    const errors = [];
    const logs = [];
    page.on('pageerror', (error) => errors.push(error.stack));
    page.on('console', (line) => logs.push(line.text()));
    // Code in the page has no time limit of its own.
    const limit = setTimeout(() => context.close(), 2 * PATIENCE_MS);
    t.after(async () => {
      clearTimeout(limit);
      await context.close();
      server.stop();
      assert.deepEqual(errors, []);
    });
    await page.goto(server.origin + address);
    return { page, server, logs };
  };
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
