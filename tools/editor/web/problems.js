// The build's errors and warnings: a summary for the top bar, and a panel under every view.

import { listen } from './api.js';
import { onStatus } from './project.js';
import { h } from './ui/dom.js';
import { count } from './ui/format.js';

/** @param {import('./project.js').Problem} problem */
function problemRow({ isError, file, line, column, message, before, after }) {
  const [, word = '', rest = ''] = /^(.?[^\s,:\]}]*)(.*)$/su.exec(after ?? '') ?? [];
  return h(
    'li',
    { class: `problem ${isError ? 'error' : 'warning'}` },
    h('span', { class: 'badge' }, isError ? 'error' : 'warning'),
    h('span', { class: 'mono dim' }, line ? `${file}:${line}:${column}` : file),
    h('span', {}, message),
    before !== undefined && h('pre', {}, before.trimStart(), h('mark', {}, word || ' '), rest),
  );
}

export function createProblems() {
  const heading = h('h2', {});
  const note = h('span', { class: 'dim' });
  const list = h('ul', { class: 'panel-body', tabindex: 0, 'aria-label': 'Errors and warnings' });
  const panel = h(
    'section',
    { class: 'panel problems', id: 'problems', 'aria-label': 'Problems', hidden: true },
    h('header', {}, heading, note),
    list,
  );
  const summary = h('button', {
    class: 'build-state',
    'aria-controls': 'problems',
    'aria-live': 'polite',
    onclick: () => show(panel.hidden),
  });

  /** @param {boolean} isShown */
  function show(isShown) {
    panel.hidden = !isShown;
    summary.ariaExpanded = String(isShown);
  }

  /**
   * @param {string} state
   * @param {string} text
   * @param {string} detail
   */
  function say(state, text, detail) {
    if (summary.textContent !== text) summary.textContent = heading.textContent = text;
    note.textContent = detail;
    if (summary.dataset.state !== state) show(state === 'error' || state === 'stopped');
    summary.dataset.state = state;
  }

  onStatus(({ edition, errors, warnings, problems }) => {
    list.replaceChildren(...problems.map(problemRow));
    if (errors > 0) {
      const playing = edition > 0 ? 'The last good build plays on.' : 'Nothing can play yet.';
      say('error', count(errors, 'error'), `${playing} Fix the file and save it.`);
    } else if (warnings > 0) {
      say('warning', count(warnings, 'warning'), '');
    } else {
      say('good', 'Up to date', 'There are no errors or warnings.');
    }
  });
  listen('disconnected', (message) => {
    list.replaceChildren();
    say('stopped', 'Not connected', message);
  });
  return { summary, panel };
}
