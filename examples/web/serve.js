// Serves a folder to this machine, with the range requests that many small servers lack.
//
//     node examples/web/serve.js FOLDER [PORT]

import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' };

/** The bytes from `start` up to `end` that a request asks for, or undefined for all. */
export function rangeOf(request) {
  const [, first, last] = /^bytes=(\d+)-(\d*)$/.exec(request.headers.range ?? '') ?? [];
  return first && { start: Number(first), end: last ? Number(last) + 1 : Infinity };
}

/** Writes the status and the headers, and returns the body. */
export function beginAnswer(response, content, range) {
  if (!range) {
    response.writeHead(200, { 'Content-Length': content.length });
    return content;
  }
  const body = content.subarray(range.start, range.end);
  const span = body.length > 0 ? `${range.start}-${range.start + body.length - 1}` : '*';
  response.writeHead(body.length > 0 ? 206 : 416, {
    'Content-Range': `bytes ${span}/${content.length}`,
    'Content-Length': body.length,
  });
  return body;
}

export function serveFile(folder, request, response) {
  const name = path.posix.normalize(request.url.split('?')[0]).replace(/\/$/, '/index.html');
  const isInside = name.startsWith('/') && !name.includes('\\');
  fs.readFile(path.join(folder, isInside ? name : '/'), (error, content) => {
    if (error) return response.writeHead(404).end();
    response.setHeader('Content-Type', TYPES[path.extname(name)] ?? 'application/octet-stream');
    response.end(beginAnswer(response, content, rangeOf(request)));
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [folder = '.', port = 8000] = process.argv.slice(2);
  const server = http.createServer((request, response) => serveFile(folder, request, response));
  server.listen(Number(port), '127.0.0.1', () =>
    console.log(`http://127.0.0.1:${server.address().port}/`),
  );
}
