// An event's tree, with the branch that played lit up.

import { h } from '../ui/dom.js';
import { clamp } from '../ui/format.js';
import { rowContent, titleOf } from './rows.js';

/** @typedef {import('./rows.js').Row} Row */

const PLAYS_ALL_CHILDREN = ['layers', 'sequence'];

/** @param {string} id */
const parentOf = (id) => id.slice(0, Math.max(id.lastIndexOf('.'), 0));

/**
 * @param {string} id
 * @param {string} ancestor
 */
const isBelow = (id, ancestor) => id.startsWith(`${ancestor}.`);

/** @param {(row: Row, isChoice: boolean) => void} onSelect also told, as no choice, of new rows */
export function createTree(onSelect) {
  /** @type {Map<string, {row: Row, item: HTMLElement}>} */
  let nodes = new Map();
  let selected = '0';
  /** @type {Set<string>} */
  const folded = new Set();
  /** @type {Set<string>} */
  const lit = new Set();
  const element = h('div', {
    class: 'tree panel-body',
    role: 'tree',
    tabindex: 0,
    'aria-label': 'Nodes',
    onkeydown: handleKey,
  });

  /** @param {Row} row */
  function createItem(row) {
    const item = h(
      'div',
      {
        class: 'row',
        role: 'treeitem',
        id: `node-${row.id}`,
        title: titleOf(row),
        'aria-level': row.depth + 1,
        onclick: () => select(row.id),
      },
      h('span', { class: 'twisty', onclick: () => fold(row.id, !folded.has(row.id)) }),
      ...rowContent(row),
    );
    item.style.setProperty('--depth', String(row.depth));
    return item;
  }

  function paint() {
    for (const [id, { item }] of nodes) {
      const parent = parentOf(id);
      item.hidden = folded.has(parent) || Boolean(nodes.get(parent)?.item.hidden);
      item.ariaSelected = String(id === selected);
      item.ariaExpanded = nodes.has(`${id}.0`) ? String(!folded.has(id)) : null;
      item.ariaCurrent = lit.has(id) ? 'true' : null;
    }
    element.setAttribute('aria-activedescendant', `node-${selected}`);
  }

  /** @param {string} id */
  function select(id) {
    const node = nodes.get(id);
    if (!node) return;
    selected = id;
    paint();
    node.item.scrollIntoView({ block: 'nearest' });
    onSelect(node.row, true);
  }

  /**
   * @param {string} id
   * @param {boolean} isFolded
   */
  function fold(id, isFolded) {
    if (isFolded) folded.add(id);
    else folded.delete(id);
    paint();
  }

  /** @param {KeyboardEvent} event */
  function handleKey(event) {
    const shown = [...nodes.keys()].filter((id) => !nodes.get(id)?.item.hidden);
    const go = (/** @type {number} */ steps) =>
      select(shown[clamp(shown.indexOf(selected) + steps, 0, shown.length - 1)]);
    const isOpen = nodes.has(`${selected}.0`) && !folded.has(selected);
    const act = {
      ArrowUp: () => go(-1),
      ArrowDown: () => go(1),
      Home: () => go(-Infinity),
      End: () => go(Infinity),
      ArrowLeft: () => (isOpen ? fold(selected, true) : select(parentOf(selected))),
      ArrowRight: () => (isOpen ? go(1) : fold(selected, false)),
    }[event.key];
    if (act) {
      event.preventDefault();
      act();
    }
  }

  /**
   * A node that chooses has now chosen this child, so the others go dark.
   * @param {string} leaf
   */
  function light(leaf) {
    for (let id = leaf; id; id = parentOf(id)) {
      const parent = nodes.get(parentOf(id))?.row;
      if (parent && !PLAYS_ALL_CHILDREN.includes(parent.kind)) {
        for (const other of lit) {
          if (isBelow(other, parent.id) && !isBelow(other, id)) lit.delete(other);
        }
      }
      lit.add(id);
    }
  }

  return {
    element,
    /**
     * @param {Row[]} rows
     * @param {boolean} isSameEvent then what is chosen, folded and lit stays so
     */
    setRows(rows, isSameEvent) {
      nodes = new Map(rows.map((row) => [row.id, { row, item: createItem(row) }]));
      if (!isSameEvent) {
        folded.clear();
        lit.clear();
        element.scrollTop = 0;
      }
      if (!isSameEvent || !nodes.has(selected)) selected = '0';
      element.replaceChildren(...[...nodes.values()].map(({ item }) => item));
      paint();
      onSelect(nodes.get(selected)?.row ?? rows[0], !isSameEvent);
    },
    /**
     * Within a `via`, or from a play older than the bank, only the file is known.
     * @param {{file: string | null, bankNode: number}[]} starts
     */
    showStarts(starts) {
      for (const { file, bankNode } of starts) {
        const alike = [...nodes.values()].filter(({ row }) =>
          file ? row.subject === file : row.kind === 'source',
        );
        const exact = alike.filter(({ row }) => row.bankNode === bankNode);
        const [begun] = exact.length > 0 ? exact : alike;
        if (begun) light(begun.row.id);
      }
      paint();
    },
    darken() {
      lit.clear();
      paint();
    },
  };
}
