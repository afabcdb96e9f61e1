// The page's instance of the module: the callers' side of an engine, joined to the worklet.

import { Clock } from './clock.js';
import { EarshotError, errorOf } from './errors.js';
import { COMMANDS } from './fields.js';
import { Listeners } from './listeners.js';
import { Notices } from './notices.js';
import { Structs } from './structs.js';

/** @import { Commands } from './commands.js' */
/** @import { Core } from './core.js' */
/** @import { GameObject } from './handles.js' */
/** @import { LoaderThread } from './loader.js' */
/** @import { Output } from './output.js' */
/** @import { Members } from './structs.js' */

export class Session {
  /** @type {Commands} */
  api = /** @type {any} */ (undefined);
  /** @type {Map<bigint, GameObject>} */
  objects = new Map();
  clock = new Clock(this);
  notices = new Notices(this);
  listeners = new Listeners(
    () => this.clock.seconds('heard'),
    () => this.output.context.state === 'running',
  );
  /** Why it has closed. @type {EarshotError | undefined} */
  #ending;
  /** @type {Promise<void> | undefined} */
  #closed;
  #bridge;
  #isBatchOpen = false;

  /**
   * @param {Core} core
   * @param {Members} config Members of an ear_config.
   * @param {Output} output
   * @param {LoaderThread} loader
   */
  constructor(core, config, output, loader) {
    const structs = new Structs(core);
    const { c } = core;
    this.core = core;
    this.c = c;
    this.structs = structs;
    this.output = output;
    this.loader = loader;
    c.ear_default_config(structs.room('ear_config'));
    /** @type {number} */
    this.role = c.ear_page_open(structs.write('ear_config', config), structs.answer);
    if (!this.role) throw structs.error(core.view.getUint32(structs.answer, true), 'open');
    /** @type {number} */
    this.engine = c.ear_page_engine(this.role);
    this.#bridge = c.ear_page_bridge(this.role);
  }

  get isClosed() {
    return this.#ending !== undefined;
  }

  /**
   * Ends once the worklet has started, and has the `preload` events.
   * @param {AudioWorkletNode} worklet
   * @param {Omit<import('./worklet.js').WorkletStart, 'settings'>} start
   */
  async start(worklet, start) {
    const { pull_rate_hz, objects, commands, seed, simd } = this.structs.read('ear_config');
    const playSlots = this.c.ear_page_play_slots(this.role);
    const settings = [pull_rate_hz, objects, commands, playSlots, seed, simd];
    this.output.post({ start: { ...start, settings } }, [start.workerPort]);
    worklet.port.onmessage = ({ data }) => this.#receive(data);
    worklet.port.onmessageerror = worklet.onprocessorerror = () =>
      this.#crash(new EarshotError('crashed', "Earshot's worklet has failed"));
    this.loader.onCrash = (error) => this.#crash(error);
    this.output.onStateChange(() => this.output.context.state === 'closed' && this.close());
    start.pieces.length = 0;
    if (this.output.context.state === 'closed') this.close();
    // A report's answer comes after all that the loader has sent.
    await this.loader.call('preload');
    this.send('report', {});
    await this.notices.awaitAnswer('report');
  }

  /**
   * Fills in the shared ear_command_data, and returns it.
   * @param {string} command
   * @param {Members} fields
   */
  prepare(command, fields) {
    this.c.ear_default_command(this.structs.room('ear_command_data'), COMMANDS.indexOf(command));
    return this.structs.write('ear_command_data', fields);
  }

  /**
   * Adds a command to the batch, and gives the ear_result. A play's handle is in `structs.answer`.
   * @param {string} command
   * @param {Members} fields
   * @returns {number}
   */
  send(command, fields) {
    this.openBatch();
    return this.c.ear_send(this.engine, this.prepare(command, fields), this.structs.answer);
  }

  /** The batch goes once the code that is running has ended or awaits. */
  openBatch() {
    if (this.#ending) throw new EarshotError('closed', this.#ending.message);
    if (this.#isBatchOpen) return;
    this.#isBatchOpen = true;
    queueMicrotask(() => {
      this.#isBatchOpen = false;
      this.#exchange(false);
    });
  }

  close(error = new EarshotError('closed', 'Earshot has been closed')) {
    if (!this.#ending) {
      this.#ending = error;
      this.loader.close(error);
      this.listeners.close();
      this.notices.close(error, this.#frame());
    }
    return (this.#closed ??= this.output.close());
  }

  #frame() {
    this.c.ear_get_stats(this.structs.room('ear_stats'), this.engine);
    return this.structs.read('ear_stats').frame;
  }

  /** @param {EarshotError} error */
  #crash(error) {
    if (this.#ending) return;
    this.close(error);
    const { message } = error;
    this.listeners.tell({ type: 'error', frame: this.#frame(), reason: 'crashed', message });
  }

  /** @param {any} message */
  #receive({ parcel, pulledFrames, leadFrames, failure }) {
    if (failure) this.#crash(errorOf(failure));
    if (this.#ending) return;
    this.core.giveParcel(this.#bridge, parcel);
    this.c.ear_page_unpack(this.role);
    this.clock.report(pulledFrames, leadFrames);
    this.#exchange(true);
  }

  /** @param {boolean} owesAnswer The worklet sends meters only to a page that is listening. */
  #exchange(owesAnswer) {
    if (this.#ending) return;
    this.c.ear_update(this.engine);
    if (owesAnswer || this.c.ear_bridge_has_news(this.#bridge)) {
      const bytes = this.c.ear_bridge_pack_rings(this.#bridge);
      this.output.post({ parcel: this.core.takeParcel(this.#bridge, bytes) });
    }
    this.notices.tell();
  }
}
