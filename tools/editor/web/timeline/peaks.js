// The song's outline, fetched in tiles as they come into sight.

import { ApiError, call } from '../api.js';
import { clamp } from '../ui/format.js';

const TILE_COLUMNS = 1024;
const MAX_LEVEL = 20;
const MAX_TILES = 600;
const MAX_REQUESTS = 2;

/** Each column is the highest sample, the lowest, the mean above zero and the mean below. */
export const FIELDS = 4;

export class Peaks {
  /** The newest last. @type {Map<number, Float32Array>} */
  #tiles = new Map();
  /** @type {Set<number>} */
  #asked = new Set();
  #hasFailed = false;

  /**
   * @param {import('./song.js').Address} address
   * @param {{sound: string, rate: number, peak: number}} outline
   * @param {() => void} onTile
   */
  constructor(address, outline, onTile) {
    this.address = address;
    this.outline = outline;
    this.onTile = onTile;
  }

  get isLoading() {
    return this.#asked.size > 0;
  }

  /**
   * @param {number} level
   * @param {number} tile
   */
  async #fetch(level, tile) {
    const key = keyOf(level, tile);
    if (this.#tiles.has(key) || this.#asked.has(key)) return;
    if (this.#asked.size >= MAX_REQUESTS || this.#hasFailed) return;
    this.#asked.add(key);
    const ask = () => call('timeline/tile', { sound: this.outline.sound, level, tile });
    try {
      const bytes = await ask().catch(async (error) => {
        if (!(error instanceof ApiError && error.status === 409)) throw error;
        await call('timeline/outline', this.address);
        return ask();
      });
      this.#tiles.set(key, new Float32Array(bytes));
      const [oldest] = this.#tiles.keys();
      if (this.#tiles.size > MAX_TILES) this.#tiles.delete(oldest);
    } catch {
      this.#hasFailed = true;
    }
    this.#asked.delete(key);
    this.onTile();
  }

  /**
   * The tile, or a coarser one that stands in until it has come.
   * @param {number} level
   * @param {number} tile
   */
  #best(level, tile) {
    this.#fetch(level, tile);
    for (let shift = 0; level + shift <= MAX_LEVEL; shift++) {
      const columns = this.#tiles.get(keyOf(level + shift, tile >> shift));
      if (columns) return { columns, shift };
    }
    return null;
  }

  /**
   * A column for each of `count` pixels, on a grid that is fixed to the song, so that the picture
   * does not shimmer as it scrolls.
   * @param {number} from
   * @param {number} pxPerSecond
   * @param {number} count
   */
  read(from, pxPerSecond, count) {
    const framesPerPx = this.outline.rate / pxPerSecond;
    const level = clamp(Math.floor(Math.log2(framesPerPx)), 0, MAX_LEVEL);
    const step = framesPerPx / 2 ** level;
    const firstPx = Math.round(from * pxPerSecond);
    const result = new Float32Array(count * FIELDS);
    let [tile, source] = [-1, /** @type {{columns: Float32Array, shift: number} | null} */ (null)];
    for (let x = 0; x < count; x++) {
      const first = Math.floor((firstPx + x) * step);
      const end = Math.max(Math.floor((firstPx + x + 1) * step), first + 1);
      const to = x * FIELDS;
      for (let column = first; column < end; column++) {
        if (Math.floor(column / TILE_COLUMNS) !== tile) {
          tile = Math.floor(column / TILE_COLUMNS);
          source = this.#best(level, tile);
        }
        if (!source) continue;
        const { columns } = source;
        const at = ((column >> source.shift) % TILE_COLUMNS) * FIELDS;
        result[to] = column > first ? Math.max(result[to], columns[at]) : columns[at];
        result[to + 1] = Math.min(column > first ? result[to + 1] : Infinity, columns[at + 1]);
        result[to + 2] += columns[at + 2] / (end - first);
        result[to + 3] += columns[at + 3] / (end - first);
      }
    }
    this.#fetch(level, tile + 1);
    return result;
  }
}

/**
 * @param {number} level
 * @param {number} tile
 */
const keyOf = (level, tile) => tile * (MAX_LEVEL + 1) + level;
