// The audio thread: playback and the mixer.

import { Core, readPieces } from './core.js';
import { EarshotError, failureOf } from './errors.js';

/** @import { Piece } from './core.js' */

/**
 * @typedef {object} WorkletStart
 * @property {WebAssembly.Module} module
 * @property {Piece[]} pieces
 * @property {unknown[]} settings The arguments of ear_worklet_open.
 * @property {MessagePort} workerPort
 */

/**
 * @typedef {object} ToWorklet
 * @property {WorkletStart} [start]
 * @property {Uint8Array} [parcel]
 * @property {boolean} [isStill] The context has stopped.
 * @property {number} [silentFrames] To mix for nobody, before the context has started.
 * @property {boolean} [isClosed]
 */

/**
 * What TypeScript's library lacks of an AudioWorkletGlobalScope.
 * @type {{AudioWorkletProcessor: new () => {port: MessagePort}, registerProcessor: Function,
 *   currentFrame: number, sampleRate: number}}
 */
const scope = /** @type {any} */ (globalThis);

const BLOCK_FRAMES = 128;
const SAMPLE_BYTES = 4;
/** With no records to send, how often the page gets meters, and the loader the time. */
const PAGE_PERIOD_FRAMES = scope.sampleRate / 60;
const WORKER_PERIOD_FRAMES = scope.sampleRate / 10;

class Mixer {
  #core = new Core();
  #role;
  #stereo;
  #page;
  #worker;
  #pulledFrames = 0;
  /** Pulled frames less the context's. @type {number | undefined} */
  #leadFrames;
  #isStill = true;
  #isPageListening = true;

  /**
   * @param {WorkletStart} start
   * @param {MessagePort} pagePort
   */
  constructor({ module, pieces, settings, workerPort }, pagePort) {
    const core = this.#core;
    const imports = core.importsFor(module, { read: (at, bytes) => readPieces(pieces, at, bytes) });
    const { c } = core.start(new WebAssembly.Instance(module, imports));
    const role = (this.#role = c.ear_worklet_open(...settings));
    if (!role) throw new EarshotError('memory', 'There is no memory for the mixer');
    pieces.length = 0;
    this.#stereo = core.allocate(2 * BLOCK_FRAMES * SAMPLE_BYTES);
    this.#page = { port: pagePort, bridge: c.ear_worklet_page_bridge(role), dueFrame: 0 };
    this.#worker = { port: workerPort, bridge: c.ear_worklet_worker_bridge(role), dueFrame: 0 };
  }

  /** @param {Float32Array[]} channels */
  render(channels) {
    // Chromium's currentFrame is now and then a quantum old, which the least of these ignores.
    const leadFrames = this.#pulledFrames - scope.currentFrame;
    this.#leadFrames = Math.min(this.#leadFrames ?? leadFrames, leadFrames);
    this.#isStill = false;
    const left = channels[0];
    const right = channels[1];
    const { view } = this.#core;
    for (let done = 0; done < left.length; done += BLOCK_FRAMES) {
      const frames = this.#pull(left.length - done);
      for (let i = 0, at = this.#stereo; i < frames; i++, at += 2 * SAMPLE_BYTES) {
        left[done + i] = view.getFloat32(at, true);
        right[done + i] = view.getFloat32(at + SAMPLE_BYTES, true);
      }
    }
    this.#send();
  }

  /** @param {ToWorklet} message */
  takeFromPage({ parcel, isStill, silentFrames = 0 }) {
    if (parcel) {
      this.#core.giveParcel(this.#page.bridge, parcel);
      this.#core.c.ear_bridge_unpack_rings(this.#page.bridge);
      this.#isPageListening = true;
    }
    for (let left = this.#leadFrames === undefined ? silentFrames : 0; left > 0;) {
      left -= this.#pull(left);
    }
    this.#isStill ||= isStill === true;
    this.#settle();
  }

  /** @param {Uint8Array<ArrayBuffer>} parcel */
  takeFromWorker(parcel) {
    this.#core.giveParcel(this.#worker.bridge, parcel);
    if (!this.#core.c.ear_worklet_unpack_media(this.#role)) {
      throw new EarshotError('memory', 'The browser has no memory for media: lower memoryBytes');
    }
    this.#sendToWorker(parcel.buffer);
    this.#settle();
  }

  /** @param {number} mostFrames */
  #pull(mostFrames) {
    const frames = Math.min(mostFrames, BLOCK_FRAMES);
    this.#core.c.ear_worklet_pull(this.#role, this.#stereo, frames);
    this.#pulledFrames += frames;
    return frames;
  }

  /** Loads and saves must be answered even while the context is suspended. */
  #settle() {
    if (this.#isStill) {
      this.#core.c.ear_worklet_settle(this.#role);
      this.#send();
    }
  }

  #send() {
    const hasNews = this.#core.c.ear_bridge_has_news;
    if (hasNews(this.#worker.bridge) || this.#pulledFrames >= this.#worker.dueFrame) {
      this.#sendToWorker();
    }
    const isDue = this.#isPageListening && this.#pulledFrames >= this.#page.dueFrame;
    if (isDue || hasNews(this.#page.bridge)) this.#sendToPage();
  }

  #sendToPage() {
    const { port, bridge } = this.#page;
    const parcel = this.#core.takeParcel(
      bridge,
      this.#core.c.ear_worklet_pack_for_page(this.#role),
    );
    port.postMessage({ parcel, pulledFrames: this.#pulledFrames, leadFrames: this.#leadFrames });
    this.#page.dueFrame = this.#pulledFrames + PAGE_PERIOD_FRAMES;
    this.#isPageListening = false;
  }

  /** @param {ArrayBuffer} [spent] */
  #sendToWorker(spent) {
    const { port, bridge } = this.#worker;
    const bytes = this.#core.c.ear_worklet_pack_for_worker(this.#role);
    port.postMessage({ parcel: this.#core.takeParcel(bridge, bytes), spent }, spent ? [spent] : []);
    this.#worker.dueFrame = this.#pulledFrames + WORKER_PERIOD_FRAMES;
  }
}

class Processor extends scope.AudioWorkletProcessor {
  /** @type {Mixer | undefined} */
  #mixer;
  /** @type {MessagePort | undefined} */
  #workerPort;
  #isClosed = false;

  constructor() {
    super();
    this.#listen(this.port, (/** @type {ToWorklet} */ message) => {
      if (message.start) this.#start(message.start);
      else if (message.isClosed) this.#close();
      else this.#mixer?.takeFromPage(message);
    });
  }

  /**
   * @param {Float32Array[][]} _inputs
   * @param {Float32Array[][]} outputs
   */
  process(_inputs, outputs) {
    this.#mixer?.render(outputs[0]);
    return !this.#isClosed;
  }

  /** @param {WorkletStart} start */
  #start(start) {
    this.#mixer = new Mixer(start, this.port);
    this.#workerPort = start.workerPort;
    this.#listen(start.workerPort, (parcel) => this.#mixer?.takeFromWorker(parcel));
    this.#mixer.takeFromPage({});
  }

  #close() {
    this.#mixer = undefined;
    this.#isClosed = true;
    this.#workerPort?.close();
    this.port.close();
  }

  /**
   * The browser reports an exception in `process`, but not one here.
   * @param {MessagePort} port
   * @param {(message: any) => void} take
   */
  #listen(port, take) {
    port.onmessage = ({ data }) => {
      try {
        take(data);
      } catch (error) {
        this.port.postMessage({ failure: failureOf(error) });
        this.#close();
      }
    };
  }
}

scope.registerProcessor('earshot', Processor);
