// The example's server, as a program.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const LARGE_BYTES = 2 ** 32;

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'earshot-serve-'));
const at = (name) => path.join(folder, name);
fs.mkdirSync(at('site/.git'), { recursive: true });
for (const name of ['outside', 'site/.git/config', 'site/index.html', 'site/son é.bank']) {
  fs.writeFileSync(at(name), '0123456789');
}
fs.truncateSync(at('site/son é.bank'), LARGE_BYTES);
fs.symlinkSync(fileURLToPath(new URL('../../examples/web', import.meta.url)), at('link'));

const server = spawn(process.execPath, [at('link/serve.js'), at('site'), '0']);
process.on('exit', () => {
  server.kill();
  fs.rmSync(folder, { recursive: true });
});
const { port } = new URL(String(await once(server.stdout, 'data')));
for (const handle of [server, ...server.stdio]) handle.unref();

async function get(address, headers) {
  const request = http.get({ host: '127.0.0.1', port, path: address, headers });
  const [response] = await once(request, 'response');
  return `${response.statusCode} ${await text(response)}`;
}

test('it serves ranges of a large file of any name', async () => {
  const bank = encodeURI('/son é.bank');
  assert.equal(await get('/?a=b'), '200 0123456789');
  assert.equal(await get(bank, { range: 'bytes=2-4' }), '206 234');
  assert.equal(await get(bank, { range: `bytes=${LARGE_BYTES - 1}-` }), '206 \0');
  assert.equal(await get(bank, { range: `bytes=${LARGE_BYTES}-` }), '416 ');
});

test('it keeps to the visible files of its folder, and to the names of this machine', async () => {
  for (const address of ['/../outside', '/%2E%2E%2Foutside', '/.git/config', '/%', '/%00']) {
    assert.equal(await get(address), '404 ', address);
  }
  assert.equal(await get('/', { host: 'other.example' }), '403 ');
  assert.equal(await get('/', { host: `localhost:${port}` }), '200 0123456789');
});
