// Serves a folder to this machine, with the range requests that many small servers lack.
//
//     node examples/web/serve.js FOLDER [PORT]

import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';

const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' };

/** The bytes from `start` up to `end` that a request asks for, or undefined for all. */
export function rangeOf(request) {
  const [, first, last] = /^bytes=(\d+)-(\d*)$/.exec(request.headers.range ?? '') ?? [];
  return first && { start: Number(first), end: last ? Number(last) + 1 : Infinity };
}

/** Writes the status and the headers, and returns the range that the body must have. */
export function writeHead(response, size, range) {
  if (!range) {
    response.writeHead(200, { 'Content-Length': size });
    return { start: 0, end: size };
  }
  const { start } = range;
  const end = Math.max(start, Math.min(range.end, size));
  response.writeHead(end > start ? 206 : 416, {
    'Content-Range': `bytes ${end > start ? `${start}-${end - 1}` : '*'}/${size}`,
    'Content-Length': end - start,
  });
  return { start, end };
}

/** Throws for what is not a file. A name that begins with a dot, as `..` and `.git` do, is none. */
async function findFile(folder, url) {
  const name = decodeURIComponent(url.split('?')[0]).replace(/\/$/, '/index.html');
  if (/(^|[/\\])\./.test(name)) throw new Error('hidden');
  const file = path.join(folder, name);
  const facts = await fs.promises.stat(file);
  if (!facts.isFile()) throw new Error('not a file');
  return { file, size: facts.size };
}

export async function serveFile(folder, request, response) {
  // A site can point its own name at this machine, and its scripts could then read the folder.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host)) {
    return response.writeHead(403).end();
  }
  const found = await findFile(folder, request.url).catch(() => undefined);
  if (!found) return response.writeHead(404).end();
  response.setHeader('Content-Type', TYPES[path.extname(found.file)] ?? 'application/octet-stream');
  const { start, end } = writeHead(response, found.size, rangeOf(request));
  if (start === end) return response.end();
  // A failure closes the connection, which is all that can be done once the headers have gone.
  await pipeline(fs.createReadStream(found.file, { start, end: end - 1 }), response).catch(
    () => {},
  );
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

function main([folder, port = '8000']) {
  if (!folder || !/^\d+$/.test(port) || Number(port) > 65535) fail('Usage: serve.js FOLDER [PORT]');
  if (!fs.existsSync(folder)) fail(`There is no folder ${folder}`);
  const server = http.createServer((request, response) => serveFile(folder, request, response));
  server.on('error', (error) => fail(`${error.message}. Give another PORT`));
  server.listen(Number(port), '127.0.0.1', () =>
    console.log(`http://127.0.0.1:${server.address().port}/`),
  );
}

if (fs.realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  main(process.argv.slice(2));
}
