// The page's frame: three tabs, and the state of the build.
//
// A view is a folder whose view.js exports `createView(root)`, with a line in VIEWS below and its
// style sheet in index.html. It fills `root` when its tab is first chosen, and may return `show`
// and `hide`. It builds on:
//
//   api.js      call(ROUTE, {...}) to a feature of the server, and listen(TOPIC, ...) to it
//   project.js  onEdition(...), now and at each new bank; command('play click')
//   ui/dom.js   h(...), which makes elements, and in which a string is always text
//   ui/         buttons, icons, panels, lists, meters, toasts, and the classes in its style sheets

import { connect } from './api.js';
import { createView as audition } from './audition/view.js';
import { createProblems } from './problems.js';
import { createView as profiler } from './profiler/view.js';
import { onStatus } from './project.js';
import { createView as timeline } from './timeline/view.js';
import { h } from './ui/dom.js';
import './ui/toast.js';

/** @typedef {{show?: () => void, hide?: () => void}} View */

/** @type {[string, (root: HTMLElement) => View][]} */
const VIEWS = [
  ['Audition', audition],
  ['Timeline', timeline],
  ['Profiler', profiler],
];

const pages = VIEWS.map(([name, create], index) => ({
  name,
  create,
  view: /** @type {View | null} */ (null),
  root: h('section', {
    class: 'view',
    id: `view-${index}`,
    role: 'tabpanel',
    'aria-label': name,
    hidden: true,
  }),
  tab: h(
    'button',
    {
      class: 'tab',
      role: 'tab',
      title: `Alt+${index + 1}`,
      'aria-controls': `view-${index}`,
      onclick: () => choose(index),
      onkeydown: (event) => stepFrom(index, event),
    },
    name,
  ),
}));

/** @param {number} chosen */
function choose(chosen) {
  pages.forEach((page, index) => {
    page.tab.ariaSelected = String(index === chosen);
    page.tab.tabIndex = index === chosen ? 0 : -1;
    if (index !== chosen && !page.root.hidden) {
      page.root.hidden = true;
      page.view?.hide?.();
    }
  });
  const page = pages[chosen];
  if (page.root.hidden) {
    page.root.hidden = false;
    page.view ??= page.create(page.root);
    page.view.show?.();
  }
  sessionStorage.setItem('view', String(chosen));
}

/**
 * @param {number} index
 * @param {KeyboardEvent} event
 */
function stepFrom(index, event) {
  const step = { ArrowLeft: pages.length - 1, ArrowRight: 1 }[event.key];
  if (step) {
    const next = (index + step) % pages.length;
    event.stopPropagation();
    choose(next);
    pages[next].tab.focus();
  }
}

addEventListener('keydown', (event) => {
  const index = pages.findIndex((_, i) => event.code === `Digit${i + 1}`);
  if (event.altKey && !event.ctrlKey && index >= 0) {
    event.preventDefault();
    pages[index].tab.focus();
    choose(index);
  }
});

const projectName = h('span', { class: 'project-name' });
const problems = createProblems();
document.body.append(
  h(
    'header',
    { class: 'top-bar' },
    h('img', { src: 'icon.svg', alt: '', width: 20, height: 20 }),
    h('h1', {}, 'Earshot'),
    projectName,
    h('nav', { role: 'tablist', 'aria-label': 'Views' }, ...pages.map((page) => page.tab)),
    problems.summary,
  ),
  h('main', {}, ...pages.map((page) => page.root)),
  problems.panel,
);
onStatus((status) => {
  projectName.textContent = status.name;
  projectName.title = status.folder;
  document.title = `${status.name} · Earshot`;
});
choose(Number(sessionStorage.getItem('view')));
connect();
