// CPU, voices and memory over the last minute.

import { h, token } from '../ui/dom.js';
import { panel } from '../ui/widgets.js';
import { percent, size, whole } from './units.js';

const SPAN_MS = 60000;
const LONGEST_GAP_MS = 3000;

/**
 * @typedef {import('./report.js').Report} Report
 * @typedef {{values: number[], labels: string[], limit: number, limitLabel: string}} Reading
 * @typedef {{atMs: number, values: number[]}} Sample
 */

/**
 * The stretches between gaps, in which no one was looking.
 * @param {Sample[]} samples
 */
function stretchesOf(samples) {
  /** @type {Sample[][]} */
  const stretches = [];
  samples.forEach((sample, i) => {
    if (i === 0 || sample.atMs - samples[i - 1].atMs > LONGEST_GAP_MS) stretches.push([]);
    stretches[stretches.length - 1].push(sample);
  });
  return stretches;
}

/**
 * @param {string} title
 * @param {string[]} tones a token for each series. The first is filled, and drawn on top
 * @param {(value: number) => string} format
 * @param {(report: Report) => Reading | null} read
 * @returns {import('./view.js').Part}
 */
function createGraph(title, tones, format, read) {
  /** @type {Sample[]} */
  let samples = [];
  const colours = tones.map(token);
  const canvas = h('canvas', { role: 'img', 'aria-label': `${title} over the last minute` });
  const labels = tones.map(() => h('span', { class: 'series' }));
  const limitLabel = h('span', { class: 'dim clip' });
  const scaleLabel = h('span', { class: 'scale' });
  labels.forEach((label, i) => label.style.setProperty('--tone', colours[i]));

  /** @param {number} limit */
  function paint(limit) {
    const width = (canvas.width = canvas.clientWidth * devicePixelRatio);
    const height = (canvas.height = canvas.clientHeight * devicePixelRatio);
    const context = canvas.getContext('2d');
    const highest = Math.max(0, ...samples.flatMap((sample) => sample.values));
    // The limit is in the picture once it is near enough to matter.
    const top = highest > limit / 4 ? Math.max(highest, limit) : highest * 1.5;
    scaleLabel.textContent = top > 0 ? format(top) : '';
    if (!context || width === 0 || samples.length === 0) return;
    const endMs = samples[samples.length - 1].atMs;
    const x = (/** @type {Sample} */ { atMs }) => width * (1 - (endMs - atMs) / SPAN_MS);
    const y = (/** @type {number} */ value) => height - 1 - (height - 4) * (value / (top || 1));
    context.lineWidth = devicePixelRatio;
    context.fillStyle = `${colours[0]}30`;
    for (const stretch of stretchesOf(samples)) {
      for (let series = colours.length - 1; series >= 0; series--) {
        context.beginPath();
        stretch.forEach((sample) => context.lineTo(x(sample), y(sample.values[series])));
        context.strokeStyle = colours[series];
        context.stroke();
      }
      context.lineTo(x(stretch[stretch.length - 1]), height);
      context.lineTo(x(stretch[0]), height);
      context.fill();
    }
    context.setLineDash([4, 4]);
    context.strokeStyle = `${token('--error')}90`;
    if (top >= limit) context.strokeRect(-2, y(limit), width + 4, 0);
  }

  return {
    element: panel(
      title,
      { class: 'graph', tools: [...labels, h('span', { class: 'spacer' }), limitLabel] },
      h('div', { class: 'plot' }, canvas, scaleLabel),
    ),
    take(report) {
      const reading = read(report);
      if (!reading) return;
      const atMs = performance.now();
      samples = samples.filter((sample) => atMs - sample.atMs < SPAN_MS);
      samples.push({ atMs, values: reading.values });
      labels.forEach((label, i) => (label.textContent = reading.labels[i]));
      limitLabel.textContent = reading.limitLabel;
      paint(reading.limit);
    },
    reset() {
      samples = [];
      [...labels, limitLabel].forEach((label) => (label.textContent = ''));
      paint(1);
    },
  };
}

/** @param {Report} report */
function readLoad({ load }) {
  return (
    load && {
      values: [load.mean, load.worst],
      labels: [`${percent(load.mean)} mean`, `${percent(load.worst)} worst step`],
      limit: 1,
      limitLabel: 'of real time',
    }
  );
}

/** @param {Report} report */
function readVoices({ totals }) {
  return {
    values: [totals.real, totals.virtual],
    labels: [
      `${whole(totals.real)} of ${whole(totals.voiceLimit)} real`,
      `${whole(totals.virtual)} virtual`,
    ],
    limit: totals.voiceLimit,
    limitLabel: `${whole(totals.instances)} of ${whole(totals.instanceLimit)} plays`,
  };
}

/** @param {Report} report */
function readMemory({ totals }) {
  return {
    values: [totals.bytes],
    labels: [`${size(totals.bytes)} of ${size(totals.budgetBytes)}`],
    limit: totals.budgetBytes,
    limitLabel: percent(totals.bytes / (totals.budgetBytes || 1)),
  };
}

export function createGraphs() {
  return [
    createGraph('CPU', ['--accent', '--text-faint'], percent, readLoad),
    createGraph('Mixing', ['--live', '--violet'], (top) => whole(Math.round(top)), readVoices),
    createGraph('Media', ['--blue'], size, readMemory),
  ];
}
