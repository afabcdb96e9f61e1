// Which engine to look at: the editor's own, or a game's.

import { call } from '../api.js';
import { h, setChildren } from '../ui/dom.js';

/** @typedef {{port: number, name: string, token?: string}} Game */

const EDITOR = 'editor';
const BY_HAND = 'by-hand';

/** @param {() => void} onChoose */
export function createPicker(onChoose) {
  /** @type {Game[]} */
  let games = [];
  /** @type {Game | null} */
  let chosen = JSON.parse(sessionStorage.getItem('profiled') ?? 'null');
  /** Ports of games that ran beside the chosen one, and so are not its return. */
  let rivals = new Set();
  let listing = '';

  const select = h('select', { class: 'field', 'aria-label': 'Source', onchange: pick });
  const port = field('Port', { type: 'number', min: 1, max: 65535 });
  const token = field('Token', { pattern: '[\\w\\-]{16,64}', autocomplete: 'off' });
  const form = h(
    'form',
    { hidden: true, onsubmit: attachByHand },
    port,
    token,
    h('button', { class: 'button' }, 'Attach'),
  );

  /**
   * @param {string} label
   * @param {Record<string, unknown>} attributes
   */
  function field(label, attributes) {
    const common = { class: 'field', required: true, 'aria-label': label, placeholder: label };
    return h('input', { ...common, ...attributes });
  }

  const isListed = () => games.some((game) => game.port === chosen?.port);

  function draw() {
    /** @type {[string, string][]} */
    const options = [[EDITOR, 'This editor']];
    for (const game of games) {
      const hasTwin = games.some((other) => other !== game && other.name === game.name);
      options.push([String(game.port), hasTwin ? `${game.name} (${game.port})` : game.name]);
    }
    if (chosen && !isListed()) {
      options.push([String(chosen.port), chosen.token ? chosen.name : `${chosen.name} (gone)`]);
    }
    options.push([BY_HAND, 'Port and token…']);
    // Filling it again would close its menu.
    if (listing !== String(options)) {
      listing = String(options);
      setChildren(select, ...options.map(([value, name]) => h('option', { value }, name)));
    }
    select.value = form.hidden ? String(chosen?.port ?? EDITOR) : BY_HAND;
  }

  /** @param {Game | null} game */
  function choose(game) {
    chosen = game;
    rivals = new Set(games.map((other) => other.port));
    sessionStorage.setItem('profiled', JSON.stringify(game));
    draw();
  }

  function pick() {
    form.hidden = select.value !== BY_HAND;
    const game = games.find((other) => String(other.port) === select.value);
    if (game || select.value === EDITOR) {
      choose(game ?? null);
      onChoose();
    }
  }

  /** @param {SubmitEvent} event */
  function attachByHand(event) {
    event.preventDefault();
    form.hidden = true;
    choose({ port: port.valueAsNumber, name: `Port ${port.value}`, token: token.value });
    select.focus();
    onChoose();
  }

  draw();
  return {
    element: h('div', { class: 'picker' }, select, form),
    chosen: () => chosen,
    /** Lists the games again, and follows the chosen one if it has started anew. */
    async refresh() {
      const before = JSON.stringify(games);
      games = await call('profiler/games');
      if (JSON.stringify(games) === before) return;
      const heir = games.find((game) => game.name === chosen?.name && !rivals.has(game.port));
      if (isListed()) choose(chosen);
      else if (heir && !chosen?.token) choose(heir);
      else draw();
    },
  };
}
