// The Timeline view: a song, its grid and its cues.

import { onEdition, onStatus } from '../project.js';
import { h, setChildren } from '../ui/dom.js';
import { count } from '../ui/format.js';
import { emptyState } from '../ui/widgets.js';
import { createActions, keyHandler } from './actions.js';
import { Controls } from './controls.js';
import { createCalibration, createKeyList, offsetText } from './dialogs.js';
import { createInspector } from './inspector.js';
import { createSongList } from './song_list.js';
import { createStage } from './stage.js';
import { createTempoBar } from './tempo_bar.js';
import { createToolbar } from './toolbar.js';
import { Workspace } from './workspace.js';

/** @param {import('./song.js').Song} song */
function conflictText({ file, conflict }) {
  const clashes = conflict?.clashes
    ? ` ${count(conflict.clashes, 'cue')} changed in both, so both versions are there.`
    : '';
  return `${file.path} has changed on disk since your unsaved edits. They are shown on top of the new version.${clashes}`;
}

/**
 * What must be known or answered before saving.
 * @param {Workspace} work
 * @param {Controls} controls
 */
function createBanner(work, controls) {
  const text = h('span', { class: 'spacer' });
  const answers = [
    controls.button('Keep my edits', () => work.song?.settle(true)),
    controls.button('Discard my edits', () => work.song?.settle(false)),
  ];
  const element = h('div', { class: 'toolbar banner', role: 'alert' }, text, ...answers);
  controls.watch(() => {
    const { song, trouble } = work;
    const risk = song?.isKept === false ? 'The browser has no room to keep these edits. Save.' : '';
    const message = song?.conflict
      ? conflictText(song)
      : trouble || risk || (song?.file.obstacle ?? '');
    if (text.textContent !== message) text.textContent = message;
    element.hidden = !message;
    for (const answer of answers) answer.hidden = !song?.conflict;
  });
  return element;
}

/**
 * @param {Workspace} work
 * @param {Controls} controls
 */
function createFileState(work, controls) {
  const path = h('span', { class: 'clip dim' });
  const cues = h('span', { class: 'badge' });
  const state = h('span', { class: 'badge save-state' });
  controls.watch(() => {
    const { song, chart } = work;
    const edits = (song?.changes?.cues.length ?? 0) + (song?.changes?.tempos ? 1 : 0);
    const clean = song?.file.version ? 'Saved' : 'Saving makes this file';
    path.textContent = song?.file.path ?? '';
    cues.textContent = count(chart.content.cues.length, 'cue');
    state.textContent = edits > 0 ? count(edits, 'unsaved edit') : clean;
    state.classList.toggle('unsaved', edits > 0);
  });
  return [path, cues, state];
}

/**
 * @param {HTMLElement} root
 * @returns {import('../main.js').View}
 */
export function createView(root) {
  const work = new Workspace();
  const actions = createActions(work);
  const controls = new Controls(work);
  const stage = createStage(work);
  const toolbar = createToolbar(work, actions, controls);
  const inspector = createInspector(work, controls);
  const calibration = createCalibration(work.transport);
  const keyList = createKeyList();
  const calibrate = controls.button('Calibrate', calibration.open);
  const help = controls.button('Keys', keyList.open, { kind: 'quiet', keys: '?' });
  const tempoBar = createTempoBar(work, actions, controls, calibrate, help);
  const title = h('strong', { class: 'clip' });
  const hint = h('span', { class: 'dim clip' }, 'While it plays, QWERT, ASDFG and ZXCVB drop cues');
  const heading = h('header', { class: 'toolbar' }, title, ...createFileState(work, controls));
  heading.append(h('span', { class: 'spacer' }), hint);
  const editor = h(
    'div',
    { class: 'song-editor' },
    heading,
    toolbar.element,
    stage.overview,
    stage.element,
    inspector.element,
    tempoBar.element,
  );
  const nothing = emptyState(
    'No song is open',
    'Choose an event to see its waveform, and to tap cues along to it.',
  );
  let folder = '';
  const songs = createSongList(
    (address) => work.open(folder, address),
    () => stage.element.focus(),
  );
  const banner = createBanner(work, controls);
  root.classList.add('timeline');
  setChildren(
    root,
    songs.element,
    h('div', { class: 'panel' }, banner, editor, nothing),
    calibration.element,
    keyList.element,
  );

  work.onUpdate = () => {
    const { offset } = work.transport;
    editor.hidden = !work.song;
    nothing.hidden = !editor.hidden;
    title.textContent = work.song?.address.event ?? '';
    calibrate.textContent = offset ? `Calibrate (${offsetText(offset)})` : 'Calibrate';
    controls.update();
  };
  work.onPaint = (now) => {
    if (root.hidden || !work.song) return;
    stage.paint(now);
    toolbar.paint(now);
  };
  work.onUpdate();

  const more = { KeyH: tempoBar.tap, Enter: inspector.editKey, 'Shift+Slash': keyList.open };
  const handleKey = keyHandler(work, actions, more);
  addEventListener('keydown', (event) => root.hidden || handleKey(event));
  addEventListener('beforeunload', (event) => work.song?.changes && event.preventDefault());
  onStatus((status) => (folder = status.folder));
  onEdition(async () => {
    work.refresh();
    await songs.refresh(!work.song);
  });
  return { show: () => work.update(), hide: () => work.transport.stop() };
}
