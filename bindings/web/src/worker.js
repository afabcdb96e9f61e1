// The loader's thread. It fetches, checks and decodes, and talks straight to the worklet, so a busy
// page starves no stream.

import { Chunks } from './chunks.js';
import { Core, readPieces } from './core.js';
import { failureOf } from './errors.js';
import { Source } from './source.js';
import { Structs } from './structs.js';

/** @import { Host, Piece } from './core.js' */
/** @import { BankPlace } from './source.js' */
/** @import { FileInfo } from './types.js' */

/** Enough for the header. */
const LEAST_PIECE_BYTES = 512;

/** @type {Host} */
const host = { read: () => undefined };

/**
 * Fetches whatever opening the bank reads, until it opens or fails for another reason.
 * @param {Core} core
 * @param {Structs} structs
 * @param {Source} source
 * @param {bigint} memoryBytes
 */
async function openBank(core, structs, source, memoryBytes) {
  /** @type {Piece[]} */
  const pieces = [];
  const tried = new Set();
  for (;;) {
    let missed = { offsetBytes: 0, bytes: 0 };
    host.read = (offsetBytes, bytes) => {
      const data = readPieces(pieces, offsetBytes, bytes);
      if (!data) missed = { offsetBytes, bytes };
      return data;
    };
    const role = core.c.ear_worker_open(memoryBytes, structs.answer);
    if (role) return { role, pieces };
    const { offsetBytes, bytes } = missed;
    if (bytes === 0 || tried.has(`${offsetBytes} ${bytes}`)) {
      throw structs.error(core.view.getUint32(structs.answer, true), source.name);
    }
    tried.add(`${offsetBytes} ${bytes}`);
    const into = new Uint8Array(offsetBytes === 0 ? Math.max(bytes, LEAST_PIECE_BYTES) : bytes);
    // Else the browser's cache could give an old bank's tables to a new bank's media.
    const cache = pieces.length === 0 ? 'no-cache' : 'default';
    const filled = await source.read({ offsetBytes, into, cache, priority: 'high' });
    pieces.push({ offsetBytes, data: into.subarray(0, filled) });
  }
}

class Loader {
  #core;
  #structs;
  #role;
  #bridge;
  #port;
  #chunks;
  /** One buffer goes to the worklet and back, so that the worklet has no garbage of any size, and
   * never more than one parcel to copy. @type {ArrayBuffer | undefined} */
  #buffer = new ArrayBuffer(0);
  #onIdle = () => {};

  /**
   * @param {Core} core
   * @param {Structs} structs
   * @param {number} role
   * @param {Source} source
   * @param {MessagePort} port
   */
  constructor(core, structs, role, source, port) {
    this.#core = core;
    this.#structs = structs;
    this.#role = role;
    this.#bridge = core.c.ear_worker_bridge(role);
    this.#port = port;
    this.#chunks = new Chunks(
      source,
      () => this.#work(),
      (error) => postMessage({ readFailure: failureOf(error).message }),
    );
    host.read = this.#chunks.read.bind(this.#chunks);
    host.hasArrived = this.#chunks.hasArrived.bind(this.#chunks);
    host.reject = this.#chunks.reject.bind(this.#chunks);
    port.onmessage = ({ data: { parcel, spent } }) => {
      core.giveParcel(this.#bridge, parcel);
      core.c.ear_worker_unpack(role);
      this.#buffer ??= spent;
      this.#work();
    };
  }

  /** Ends once the `preload` events are in the worklet's memory, or have failed. */
  preload() {
    return new Promise((resolve) => {
      this.#onIdle = () => resolve(undefined);
      this.#work();
    });
  }

  /** @param {string} event */
  isReady(event) {
    return this.#core.c.ear_worker_is_ready(this.#role, this.#structs.id(event)) !== 0;
  }

  /** @param {string} event */
  eventFiles(event) {
    const { c } = this.#core;
    const id = this.#structs.id(event);
    const count = c.ear_worker_event_files(this.#role, id, 0, 0);
    const size = this.#structs.size('ear_file_info');
    const files = this.#core.allocate(count * size);
    c.ear_worker_event_files(this.#role, id, files, count);
    /** @type {FileInfo[]} */
    const list = Array.from({ length: count }, (_, index) => {
      const file = this.#structs.read('ear_file_info', files + index * size);
      const { path, streams, resident } = file;
      return { path, bytes: Number(file.bytes), streams, resident };
    });
    c.free(files);
    return list;
  }

  #work() {
    if (!this.#buffer) return;
    const bytes = this.#core.c.ear_worker_pack(this.#role);
    this.#chunks.fetchWishes();
    if (bytes > 0) {
      const parcel = this.#core.takeParcel(this.#bridge, bytes, this.#buffer);
      this.#buffer = undefined;
      this.#port.postMessage(parcel, [parcel.buffer]);
    } else if (!this.#chunks.isFetching) {
      this.#onIdle();
    }
  }
}

/** @type {Loader} */
let loader;

/** What the page may ask. @type {Record<string, (argument: any) => unknown>} */
const calls = {
  /** @param {{module: WebAssembly.Module, place: BankPlace, memoryBytes: bigint, port: MessagePort}} start */
  async open({ module, place, memoryBytes, port }) {
    const core = await Core.create(module, host);
    const structs = new Structs(core);
    let ignoresRange = false;
    const source = new Source(place, () => (ignoresRange = true));
    const { role, pieces } = await openBank(core, structs, source, memoryBytes);
    loader = new Loader(core, structs, role, source, port);
    return { pieces, ignoresRange };
  },
  preload: () => loader.preload(),
  isReady: (event) => loader.isReady(event),
  eventFiles: (event) => loader.eventFiles(event),
};

onmessage = async ({ data: { ticket, name, argument } }) => {
  try {
    postMessage({ ticket, answer: await calls[name](argument) });
  } catch (error) {
    postMessage({ ticket, failure: failureOf(error) });
  }
};
