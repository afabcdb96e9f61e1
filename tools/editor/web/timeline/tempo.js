// Between seconds and the beats and bars of a tempo map, which is never empty.

/**
 * @typedef {object} Tempo
 * @property {number} at in seconds
 * @property {number} bpm quarter notes a minute
 * @property {number} beats in a bar
 * @property {number} unit the meter's lower number
 * @property {number} beat how many have passed at `at`
 * @property {number} bar likewise
 */

const SLACK = 1e-6;

/** @param {Tempo} tempo */
export const beatSeconds = (tempo) => 240 / (tempo.bpm * tempo.unit);

/**
 * The index of the last that has begun by then, or else of the first.
 * @param {Tempo[]} tempos
 * @param {'at' | 'beat'} scale
 * @param {number} position
 */
function indexAt(tempos, scale, position) {
  let low = 0;
  for (let high = tempos.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (tempos[middle][scale] <= position) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * @param {Tempo[]} tempos
 * @param {number} time
 */
export const tempoAt = (tempos, time) => tempos[indexAt(tempos, 'at', time + SLACK)];

/**
 * @param {Tempo[]} tempos
 * @param {number} time
 */
export function beatAt(tempos, time) {
  const tempo = tempoAt(tempos, time);
  return tempo.beat + (time - tempo.at) / beatSeconds(tempo);
}

/**
 * @param {Tempo[]} tempos
 * @param {number} beat
 */
export function timeOfBeat(tempos, beat) {
  const index = indexAt(tempos, 'beat', beat);
  const tempo = tempos[index];
  // A change of meter may cut the last beat short.
  const end = tempos[index + 1]?.at ?? Infinity;
  return Math.min(tempo.at + (beat - tempo.beat) * beatSeconds(tempo), end);
}

/**
 * Both count from 1.
 * @param {Tempo[]} tempos
 * @param {number} time
 */
export function placeAt(tempos, time) {
  const tempo = tempoAt(tempos, time);
  const beats = Math.floor(
    tempo.bar * tempo.beats + (time - tempo.at) / beatSeconds(tempo) + SLACK,
  );
  const bar = Math.floor(beats / tempo.beats);
  return { bar: bar + 1, beat: beats - bar * tempo.beats + 1 };
}

/**
 * The line of the grid that is nearest, or so many lines after that.
 * @param {Tempo[]} tempos
 * @param {number} time
 * @param {number} division lines in a beat
 */
export function snap(tempos, time, division, steps = 0) {
  const line = Math.round(beatAt(tempos, time) * division) + steps;
  const found = timeOfBeat(tempos, line / division);
  const first = Math.ceil(beatAt(tempos, 0) * division - SLACK);
  return found >= 0 ? found : Math.max(timeOfBeat(tempos, first / division), 0);
}

/**
 * The times of the lines between two times.
 * @param {Tempo[]} tempos
 * @param {number} from
 * @param {number} to
 * @param {number} division
 */
export function gridTimes(tempos, from, to, division) {
  const first = Math.ceil(beatAt(tempos, from) * division - SLACK);
  const length = Math.floor(beatAt(tempos, to) * division) - first + 1;
  return Array.from({ length }, (_, i) => timeOfBeat(tempos, (first + i) / division));
}

/**
 * Every `every`th bar line between two times, as [TIME, NUMBER].
 * @param {Tempo[]} tempos
 * @param {number} from
 * @param {number} to
 * @param {number} every
 */
export function barLines(tempos, from, to, every) {
  /** @type {[number, number][]} */
  const lines = [];
  for (let i = indexAt(tempos, 'at', from); i < tempos.length && tempos[i].at <= to; i++) {
    const tempo = tempos[i];
    const seconds = beatSeconds(tempo) * tempo.beats;
    const end = Math.min(to, (tempos[i + 1]?.at ?? Infinity) - SLACK);
    const start = tempo.bar + Math.max(from - tempo.at, 0) / seconds;
    for (let bar = Math.ceil(start / every - SLACK) * every; ; bar += every) {
      const time = tempo.at + (bar - tempo.bar) * seconds;
      if (time > end) break;
      lines.push([time, bar + 1]);
    }
  }
  return lines;
}

/**
 * The steady beat that best fits two or more taps, of which some may have been missed.
 * @param {number[]} taps rising
 */
export function fitBeat(taps) {
  const gaps = taps.slice(1).map((tap, i) => tap - taps[i]);
  const usual = gaps.toSorted((a, b) => a - b)[(gaps.length - 1) >> 1];
  const counts = [0];
  gaps.forEach((gap, i) => counts.push(counts[i] + Math.round(gap / usual)));
  const mean = (/** @type {number[]} */ all) => all.reduce((a, b) => a + b) / all.length;
  const [count, time] = [mean(counts), mean(taps)];
  const period =
    mean(counts.map((n, i) => (n - count) * (taps[i] - time))) /
    mean(counts.map((n) => (n - count) ** 2));
  return { period, onBeat: time + (Math.round(count) - count) * period };
}
