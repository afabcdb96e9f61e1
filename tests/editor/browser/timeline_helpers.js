// What the Timeline view's tests share.

import { openEditor, tone, until } from './harness.js';

const GUTTER = 72;

/** Opens a song of `seconds` whose timeline is `chart`. */
export async function openSong(t, chart, seconds = 8) {
  const files = {
    'earshot.yaml': 'events:\n  song: {file: song.wav, timeline: song.yaml}\n',
    'song.wav': tone(seconds),
    'song.yaml': chart,
  };
  const editor = await openEditor(t, { files, view: 'Timeline' });
  const { page } = editor;
  page.on('dialog', (dialog) => dialog.accept());
  const state = (text) => page.locator('.save-state').getByText(text, { exact: true }).waitFor();
  await state('Saved');
  const stage = page.getByRole('application', { name: 'Cues' });

  async function save() {
    await page.keyboard.press('Control+s');
    await state('Saved');
    return editor.read('song.yaml');
  }

  /** Where a time is in one of five lanes, with the whole song in sight. */
  async function spot(time, lane) {
    const { x, y, width, height } = await stage.boundingBox();
    const across = GUTTER + (time / (seconds * 1.01)) * (width - GUTTER);
    return [x + across, y + (lane === 'ruler' ? 10 : height - (4.5 - lane) * 44)];
  }

  async function drag(from, to) {
    await page.mouse.move(...(await spot(...from)));
    await page.mouse.down();
    await page.mouse.move(...(await spot(...to)), { steps: 2 });
    await page.mouse.up();
  }

  return { ...editor, stage, state, save, spot, drag };
}

/** Collects what the engine says of its playing, apart from the page. */
export async function listenToEngine(t, { origin, headers }) {
  const stop = new AbortController();
  t.after(() => stop.abort());
  const { body } = await fetch(`${origin}/api/events`, { headers, signal: stop.signal });
  const reports = [];
  (async () => {
    let rest = '';
    for await (const text of body.pipeThrough(new TextDecoderStream())) {
      const lines = (rest + text).split('\n');
      rest = lines.pop();
      for (const [topic, data] of lines.filter(Boolean).map((line) => JSON.parse(line))) {
        if (topic === 'timeline') reports.push(data);
      }
    }
  })().catch(() => {});
  const reaches = (time) => until(() => reports.at(-1)?.at > time);
  return { reports, reaches, fired: () => reports.flatMap((report) => report.fired) };
}

/** The cues of a saved file, which has them in seconds. */
export function cuesOf(text) {
  const lines = text.matchAll(/^ {2}- \{at: ([\d.]+)s(?:, length: ([\d.]+)s)?, key: (\w)\}$/gm);
  return [...lines].map(([, at, length, key]) => ({ at: +at, length: +(length ?? 0), key }));
}
