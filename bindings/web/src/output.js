// The AudioContext: the worklet's node, the autoplay rule, and what has been heard.

import { EarshotError } from './errors.js';

/** @import { ToWorklet } from './worklet.js' */

const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'click', 'keydown'];
/** How long a context may take to start: after a gesture, and by itself. */
const GESTURE_START_MS = 1000;
const OWN_START_MS = 250;
const TICK_MS = 20;
/** A hidden page's timers are slow. Its silent clock then falls behind, rather than mix in bursts. */
const LONGEST_TICK_MS = 100;
const CLOSING_FADE_SECONDS = 0.01;

/** @param {number} ms */
const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));

export class Output {
  #ownsContext;
  #closing = new AbortController();
  /** @type {AudioWorkletNode | undefined} */
  #worklet;
  #hasStarted = false;
  #startDueMs;
  #ticker = 0;

  /** @param {AudioContext | undefined} context */
  constructor(context) {
    this.#ownsContext = !context;
    this.context = context ?? new AudioContext();
    this.node = new GainNode(this.context);
    const isActive = navigator.userActivation?.hasBeenActive;
    this.#startDueMs = performance.now() + (isActive ? GESTURE_START_MS : OWN_START_MS);
    /** @type {Promise<void>} */
    this.started = new Promise((resolve) => this.#awaitStart(resolve));
    if (isActive) this.#resume();
  }

  /** @param {AudioNode | null} destination */
  async connect(destination) {
    const { context } = this;
    const url = new URL('worklet.js', import.meta.url);
    await context.audioWorklet.addModule(url).catch((error) => {
      throw new EarshotError('read', `${url} cannot be loaded: ${error.message}`);
    });
    this.#closing.signal.throwIfAborted();
    const options = { numberOfInputs: 0, outputChannelCount: [2] };
    const worklet = (this.#worklet = new AudioWorkletNode(context, 'earshot', options));
    worklet.connect(this.node);
    if (destination) this.node.connect(destination);
    // A node that leads nowhere is not run, and the clock must go on however `node` is routed.
    worklet.connect(new GainNode(context, { gain: 0 })).connect(context.destination);
    this.onStateChange(() => this.post({ isStill: context.state !== 'running' }));
    this.#keepTimeInSilence();
    return worklet;
  }

  /**
   * @param {ToWorklet} message
   * @param {Transferable[]} transfer
   */
  post(message, transfer = []) {
    this.#worklet?.port.postMessage(message, transfer);
  }

  /** @param {() => void} listener */
  onStateChange(listener) {
    this.context.addEventListener('statechange', listener, { signal: this.#closing.signal });
  }

  /** The context's frame that is being heard, and when, or undefined if it cannot tell. */
  heard() {
    const { contextTime, performanceTime } = this.context.getOutputTimestamp();
    return this.context.state === 'running' && contextTime && performanceTime
      ? { frame: contextTime * this.context.sampleRate, atSeconds: performanceTime / 1000 }
      : undefined;
  }

  /** Fades out first, so that it does not click. */
  async close() {
    const { context } = this;
    this.#closing.abort();
    clearInterval(this.#ticker);
    if (this.#worklet && context.state === 'running') {
      this.node.gain.setTargetAtTime(0, context.currentTime, CLOSING_FADE_SECONDS / 3);
      await sleep(1000 * (4 * CLOSING_FADE_SECONDS + 2 * context.baseLatency));
    }
    this.post({ isClosed: true });
    this.#worklet?.disconnect();
    this.node.disconnect();
    if (this.#ownsContext && context.state !== 'closed') await context.close();
  }

  #resume() {
    // It fails only once the context is closed, which `statechange` tells.
    this.context.resume().catch(() => {});
  }

  /** @param {() => void} onStart */
  #awaitStart(onStart) {
    const look = () => {
      this.#hasStarted ||= this.context.state === 'running';
      if (this.#hasStarted) onStart();
    };
    const takeGesture = () => {
      if (this.#hasStarted) return;
      this.#startDueMs = performance.now() + GESTURE_START_MS;
      this.#resume();
    };
    // They capture, so that the sound which the gesture itself asks for is heard from its start.
    const options = { capture: true, passive: true, signal: this.#closing.signal };
    for (const gesture of GESTURES) addEventListener(gesture, takeGesture, options);
    this.onStateChange(look);
    look();
  }

  /** As with no device: else all that is played before the first gesture would sound at once. */
  #keepTimeInSilence() {
    let lastMs = performance.now();
    this.#ticker = setInterval(() => {
      const nowMs = performance.now();
      const seconds = Math.min(nowMs - lastMs, LONGEST_TICK_MS) / 1000;
      lastMs = nowMs;
      if (this.#hasStarted) {
        clearInterval(this.#ticker);
      } else if (nowMs > this.#startDueMs) {
        this.post({ silentFrames: Math.round(seconds * this.context.sampleRate) });
      }
    }, TICK_MS);
  }
}
