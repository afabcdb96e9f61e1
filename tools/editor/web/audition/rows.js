// What a row of an event's tree shows.

import { h } from '../ui/dom.js';
import { count } from '../ui/format.js';
import { icon } from '../ui/widgets.js';

/**
 * @typedef {object} Row
 * @property {string} id the way to it, as in '0.2.1'
 * @property {number} depth
 * @property {string} kind
 * @property {string} subject its file, switch, event or source
 * @property {string | null} role the value that it is the case for, or 'via'
 * @property {number} bankNode
 * @property {number[] | null} volume
 * @property {number[] | null} pitch
 * @property {string[]} parameters that its curves follow
 * @property {boolean} loops
 * @property {number} commands
 */

export const OFF_DB = -1000;

/** @param {number} amount */
export function signed(amount) {
  const rounded = Number(amount.toFixed(2));
  return rounded > 0 ? `+${rounded}` : String(rounded).replace('-', '−');
}

/**
 * @param {number[] | null} range
 * @param {string} unit
 */
function amounts(range, unit) {
  if (!range) return null;
  const ends = [...new Set(range)].map((end) => (end <= OFF_DB ? '−∞' : signed(end)));
  return h('span', { class: 'badge' }, `${ends.join(' to ')} ${unit}`);
}

/** @param {Row} row */
export function titleOf(row) {
  return row.kind === 'file' ? row.subject : `${row.kind} ${row.subject}`.trim();
}

/**
 * @param {Row} row
 * @returns {import('../ui/dom.js').Child[]}
 */
export function rowContent(row) {
  const nameAt = row.subject.lastIndexOf('/') + 1;
  return [
    row.role && h('span', { class: 'case clip' }, row.role),
    row.kind !== 'file' && h('span', { class: `kind ${row.kind}` }, row.kind),
    h(
      'span',
      { class: 'clip subject' },
      h('span', { class: 'folder' }, row.subject.slice(0, nameAt)),
      row.kind === 'do' ? count(row.commands, 'command') : row.subject.slice(nameAt),
    ),
    row.loops && h('span', { class: 'loops', role: 'img', 'aria-label': 'loops' }, icon('loop')),
    amounts(row.volume, 'dB'),
    amounts(row.pitch, 'st'),
    ...[...new Set(row.parameters)].map((name) =>
      h('span', { class: 'badge curve', title: 'A curve follows this parameter' }, name),
    ),
  ];
}
