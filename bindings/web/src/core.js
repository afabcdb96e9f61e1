// An instance of the WebAssembly module. This file also runs in the worklet, which has no
// TextDecoder, so texts and structs are in structs.js.

import { EarshotError } from './errors.js';

/**
 * The imports of core/host.h that a role uses.
 * @typedef {object} Host
 * @property {(offsetBytes: number, bytes: number) => Uint8Array | undefined} read
 * @property {(offsetBytes: number, bytes: number, isUrgent: boolean) => boolean} [hasArrived]
 * @property {(offsetBytes: number) => void} [reject]
 */

/**
 * A part of the bank that opening it reads.
 * @typedef {{offsetBytes: number, data: Uint8Array}} Piece
 */

/**
 * @param {Piece[]} pieces
 * @param {number} offsetBytes
 * @param {number} bytes
 */
export function readPieces(pieces, offsetBytes, bytes) {
  for (const piece of pieces) {
    const start = offsetBytes - piece.offsetBytes;
    if (start >= 0 && start + bytes <= piece.data.length) {
      return piece.data.subarray(start, start + bytes);
    }
  }
  return undefined;
}

export class Core {
  /** The module's exports: see core/roles.h and exports.txt. @type {Record<string, (...values: any[]) => any>} */
  c = {};
  /** These two are replaced whenever the memory grows. */
  bytes = new Uint8Array();
  view = new DataView(this.bytes.buffer);

  /**
   * The rest of the module's imports are for files and threads, which no role uses.
   * @param {WebAssembly.Module} module
   * @param {Host} host
   */
  importsFor(module, host) {
    /** @type {Record<string, Record<string, Function>>} */
    const imports = {};
    for (const { module: owner, name } of WebAssembly.Module.imports(module)) {
      (imports[owner] ??= {})[name] = () => {
        throw new EarshotError('crashed', `earshot.wasm called ${name}`);
      };
    }
    imports.env.emscripten_notify_memory_growth = () => this.#look();
    imports.host = this.#hooks(host);
    return imports;
  }

  /** @param {WebAssembly.Instance} instance */
  start(instance) {
    this.c = /** @type {any} */ (instance.exports);
    this.#look();
    this.c._initialize();
    return this;
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {Host} host
   */
  static async create(module, host) {
    const core = new Core();
    return core.start(await WebAssembly.instantiate(module, core.importsFor(module, host)));
  }

  /** @param {number} bytes @returns {number} */
  allocate(bytes) {
    const pointer = bytes < 2 ** 31 ? this.c.malloc(Math.max(bytes, 1)) : 0;
    if (!pointer) throw new EarshotError('memory', 'out of memory');
    return pointer;
  }

  /**
   * A copy of the parcel that has just been packed.
   * @param {number} bridge
   * @param {number} bytes
   * @param {ArrayBuffer} [spare] Used if it is large enough.
   */
  takeParcel(bridge, bytes, spare) {
    const start = this.c.ear_bridge_parcel(bridge);
    const buffer = spare && spare.byteLength >= bytes ? spare : new ArrayBuffer(bytes);
    const parcel = new Uint8Array(buffer, 0, bytes);
    parcel.set(this.bytes.subarray(start, start + bytes));
    return parcel;
  }

  /**
   * @param {number} bridge
   * @param {Uint8Array} parcel
   */
  giveParcel(bridge, parcel) {
    this.bytes.set(parcel, this.c.ear_bridge_parcel(bridge));
  }

  #look() {
    const { buffer } = /** @type {WebAssembly.Memory} */ (/** @type {unknown} */ (this.c.memory));
    this.bytes = new Uint8Array(buffer);
    this.view = new DataView(buffer);
  }

  /**
   * @param {Host} host
   * @returns {Record<string, (user: number, offset: bigint, ...rest: number[]) => unknown>}
   */
  #hooks(host) {
    return {
      now: () => performance.now() / 1000,
      read: (_user, offset, into, bytes) => {
        const data = host.read(Number(offset), bytes);
        if (data) this.bytes.set(data, into);
        return data !== undefined;
      },
      hasArrived: (_user, offset, bytes, isUrgent) =>
        host.hasArrived?.(Number(offset), bytes, isUrgent !== 0),
      reject: (_user, offset) => host.reject?.(Number(offset)),
    };
  }
}
