// The Audition view: joins its panels, and keeps them up with the project.

import { call, listen } from '../api.js';
import { onEdition } from '../project.js';
import { step } from './edits.js';
import { createEvents } from './events.js';
import { createGame } from './game.js';
import { createInspector } from './inspector.js';
import { latestOnly } from './latest.js';
import { createMixer } from './mixer.js';
import { createPlayer } from './player.js';
import { titleOf } from './rows.js';
import { createShortcuts } from './shortcuts.js';
import { createSpace } from './space.js';

/**
 * @param {HTMLElement} root
 * @returns {import('../main.js').View}
 */
export function createView(root) {
  let chosenEvent = sessionStorage.getItem('event') ?? '';
  /** @type {string | null} */
  let chosenBus = null;
  let shown = Promise.resolve();

  const inspector = createInspector();
  const space = createSpace();
  const game = createGame();
  const mixer = createMixer(chooseBus);
  const events = createEvents(chooseEvent, play);
  const player = createPlayer((event, row, isChoice) => {
    if (chosenBus && !isChoice) return;
    mixer.mark((chosenBus = null));
    inspector.show({ event, node: row.id }, row.depth === 0 ? event : titleOf(row));
  });
  root.classList.add('audition');
  root.append(...[events, player, inspector, game, mixer, space].map((part) => part.element));

  /** @param {string} bus */
  function chooseBus(bus) {
    mixer.mark((chosenBus = bus));
    inspector.show({ bus }, `bus ${bus}`);
  }

  async function showEvent() {
    const wanted = chosenEvent;
    const event = wanted ? await call('catalogue/event', { event: wanted }) : null;
    if (wanted !== chosenEvent) return;
    player.show(event);
    if (event) space.setReach(event);
  }

  /** @param {string} name */
  function chooseEvent(name) {
    sessionStorage.setItem('event', (chosenEvent = name));
    shown = showEvent();
  }

  /** The tree must be there first, to be lit. */
  async function play() {
    await shown;
    player.play();
  }

  const refreshGame = latestOnly(game.refresh);
  const refresh = latestOnly(async () => {
    const names = await call('catalogue/names');
    const eventNames = events.setEvents(names.events);
    if (!eventNames.includes(chosenEvent)) chosenEvent = eventNames[0] ?? '';
    events.select(chosenEvent);
    game.setNames(names);
    refreshGame(null);
    space.tellEngine();
    call('audition/news');
    await showEvent();
    inspector.setBuses(await mixer.refresh());
    if (chosenBus) chooseBus(chosenBus);
    await inspector.refreshHistory();
  });
  onEdition(refresh);

  listen('audition/news', (/** @type {import('./player.js').News} */ news) => {
    player.hear(news);
    events.setPlaying(news.plays.map((one) => one.event));
    refreshGame(null);
  });

  return createShortcuts({
    ' ': play,
    '/': events.focusSearch,
    p: player.togglePause,
    r: () => player.act('release'),
    s: () => player.act('stop'),
    escape: player.stopAll,
    undo: () => step('undo'),
    redo: () => step('redo'),
  });
}
