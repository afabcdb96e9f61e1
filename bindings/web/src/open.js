// Starts the three roles, and joins them.

import { Core, readPieces } from './core.js';
import { Earshot } from './engine.js';
import { EarshotError } from './errors.js';
import { checkKeys, typed, whole } from './fields.js';
import { LoaderThread } from './loader.js';
import { Output } from './output.js';
import { Session } from './session.js';

/** @import { BankPlace } from './source.js' */
/** @import { OpenOptions } from './types.js' */

// prettier-ignore
const OPTIONS = [
  'bank', 'context', 'destination', 'headers', 'credentials', 'timeoutSeconds', 'memoryBytes',
  'objects', 'commands', 'seed', 'simd',
];
const FROM_PROJECT = -1n;
const SIMD = { best: 0, none: 1 };
const LONGEST_TIMEOUT_SECONDS = 86400;

async function compile() {
  const url = new URL('earshot.wasm', import.meta.url);
  let bytes;
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    // Not compileStreaming, which would need the server to know the type of the file.
    bytes = await response.arrayBuffer();
  } catch (error) {
    throw new EarshotError('read', `${url} cannot be read: ${Object(error).message}`);
  }
  return WebAssembly.compile(bytes).catch((error) => {
    throw new EarshotError('unsupported', `${url} cannot be compiled: ${error.message}`);
  });
}

/** @param {OpenOptions} options @returns {BankPlace} */
function placeOf({ bank, headers, credentials, timeoutSeconds = 10 }) {
  if (typeof bank !== 'string' && !(bank instanceof URL) && !(bank instanceof Blob)) {
    throw new TypeError('bank must be a URL or a Blob');
  }
  if (!(timeoutSeconds > 0)) throw new RangeError('timeoutSeconds must be more than 0');
  return {
    bank: bank instanceof Blob ? bank : new URL(bank, document.baseURI).href,
    headers: [...new Headers(headers)],
    credentials,
    timeoutSeconds: Math.min(timeoutSeconds, LONGEST_TIMEOUT_SECONDS),
  };
}

/** @param {OpenOptions} options */
function configOf({ memoryBytes, objects, commands, seed = 0, simd = true }) {
  return {
    memory_bytes:
      memoryBytes === undefined
        ? FROM_PROJECT
        : BigInt(whole(memoryBytes, 'memoryBytes', Number.MAX_SAFE_INTEGER)),
    objects: objects === undefined ? undefined : whole(objects, 'objects'),
    commands: commands === undefined ? undefined : whole(commands, 'commands'),
    seed: typeof seed === 'bigint' ? seed : whole(seed, 'seed', Number.MAX_SAFE_INTEGER),
    simd: typed(simd, 'boolean', 'simd') ? SIMD.best : SIMD.none,
  };
}

/** @param {AudioContext | undefined} context */
function checkContext(context) {
  if (typeof AudioWorkletNode === 'undefined' || !isSecureContext) {
    throw new EarshotError(
      'unsupported',
      'Earshot needs an AudioWorklet, which browsers give only to pages on https or localhost',
    );
  }
  if (context !== undefined && !(context instanceof AudioContext)) {
    throw new TypeError('context must be an AudioContext');
  }
  if (context?.state === 'closed') throw new EarshotError('closed', 'The context is closed');
}

/**
 * @param {BankPlace} place
 * @param {bigint} memoryBytes
 * @param {LoaderThread} loader
 */
async function openBank(place, memoryBytes, loader) {
  const module = await compile();
  const { port1: port, port2: workerPort } = new MessageChannel();
  const start = { module, place, memoryBytes, port };
  const { pieces, ignoresRange } = await loader.call('open', start, [port]);
  if (ignoresRange) {
    console.warn(`Earshot: the server ignores Range, so all of ${place.bank} was downloaded`);
  }
  return { module, pieces, workerPort };
}

/**
 * Opens a bank, and fetches no media but that of its `preload` events. It needs no gesture first.
 * @param {OpenOptions} options
 * @returns {Promise<Earshot>}
 */
export async function open(options) {
  checkKeys(options, OPTIONS, 'open');
  const place = placeOf(options);
  const config = configOf(options);
  checkContext(options.context);
  const loader = new LoaderThread();
  const output = new Output(options.context);
  const { destination = output.context.destination } = options;
  try {
    const [worklet, start] = await Promise.all([
      output.connect(destination),
      openBank(place, config.memory_bytes, loader),
    ]);
    const core = await Core.create(start.module, {
      read: (offsetBytes, bytes) => readPieces(start.pieces, offsetBytes, bytes),
    });
    const rateHz = Math.round(output.context.sampleRate);
    const session = new Session(core, { ...config, pull_rate_hz: rateHz }, output, loader);
    await session.start(worklet, start);
    return new Earshot(session);
  } catch (error) {
    loader.close(new EarshotError('closed', 'Earshot did not open'));
    await output.close();
    throw error;
  }
}
