// A report, from its lines to objects. It may come from any program, so nothing in it is trusted.

const MAX_TEXT = 256;
const MAX_LINES = { bus: 1024, entry: 4096, voice: 32768, file: 100000 };
const MAX_HOLDERS = 16;
const CLOCK_HZ = 48000;

/** @param {string} line */
function fieldsOf(line) {
  const fields = line.split('\t', 5 + 3 * MAX_HOLDERS);
  let at = 0;
  const text = () => (fields[at++] ?? '').slice(0, MAX_TEXT);
  const number = (scale = 1) => {
    const value = Number(text());
    return Number.isFinite(value) ? value / scale : 0;
  };
  return { text, number };
}

/** @typedef {ReturnType<typeof fieldsOf>} Fields */

/** @param {Fields} next */
const readCause = ({ text, number }) => ({
  reason: text(),
  name: text(),
  amount: number(),
  isPerObject: number() > 0,
});

/** @param {Fields} next */
const readTotals = ({ number }) => ({
  seconds: number(CLOCK_HZ),
  instances: number(),
  instanceLimit: number(),
  real: number(),
  virtual: number(),
  voiceLimit: number(),
  bytes: number(),
  budgetBytes: number(),
  lacksDevice: number() > 0,
  dropped: number(),
});

/** @param {Fields} next */
function readBus({ text, number }) {
  const [name, parent] = [text(), number()];
  const levels = [number(1e6), number(1e6), number(1e6), number(1e6)];
  return { name, parent, peak: [levels[0], levels[2]], rms: [levels[1], levels[3]] };
}

/** @param {Fields} next */
const readEntry = (next) => ({
  seconds: next.number(CLOCK_HZ),
  count: next.number(),
  type: next.text(),
  subject: next.text(),
  object: next.text(),
  file: next.text(),
  cause: readCause(next),
});

/** @param {Fields} next */
const readVoice = (next) => ({
  instance: next.text(),
  event: next.text(),
  object: next.text(),
  file: next.text(),
  bus: next.text(),
  gain: next.number(1e6),
  metres: next.number(100),
  farMetres: next.number(100),
  priority: next.number(),
  state: next.text(),
  cause: readCause(next),
});

/**
 * `holderCount` is -1 if the file is held, but this report does not say by what.
 * @param {Fields} next
 */
function readFile({ text, number }) {
  const file = { path: text(), bytes: number(), streams: number() > 0, holderCount: number() };
  const holders = Array.from({ length: Math.min(file.holderCount, MAX_HOLDERS) }, () => ({
    type: text(),
    what: text(),
    count: number(),
  }));
  return { ...file, holders };
}

/**
 * @typedef {ReturnType<typeof readCause>} Cause
 * @typedef {ReturnType<typeof readTotals>} Totals
 * @typedef {ReturnType<typeof readBus>} Bus
 * @typedef {ReturnType<typeof readEntry>} Entry
 * @typedef {ReturnType<typeof readVoice>} Voice
 * @typedef {ReturnType<typeof readFile>} ResidentFile
 * @typedef {ReturnType<typeof parseReport>} Report
 */

/**
 * A place in the log or among the files, which goes back with the next look.
 * @param {Fields} next
 */
function placeOf({ number }) {
  const place = number();
  return Number.isSafeInteger(place) ? place : 0;
}

/** @param {ArrayBuffer} bytes */
export function parseReport(bytes) {
  /** @type {Map<string, string[]>} */
  const lines = new Map(
    ['earshot', 'totals', 'load', 'log', 'voices', 'files', ...Object.keys(MAX_LINES)].map(
      (kind) => [kind, []],
    ),
  );
  for (const line of new TextDecoder().decode(bytes).split('\n', 150000)) {
    const tab = line.indexOf('\t');
    lines.get(line.slice(0, tab))?.push(line.slice(tab + 1));
  }
  const has = (/** @type {string} */ kind) => Boolean(lines.get(kind)?.length);
  const one = (/** @type {string} */ kind) => fieldsOf(lines.get(kind)?.[0] ?? '');
  const all = (/** @type {keyof MAX_LINES} */ kind) =>
    (lines.get(kind) ?? []).slice(0, MAX_LINES[kind]).map(fieldsOf);
  const [head, load, log] = [one('earshot'), one('load'), one('log')];
  return {
    version: head.number(),
    run: head.text(),
    totals: readTotals(one('totals')),
    load: has('load') ? { mean: load.number(1e6), worst: load.number(1e6) } : null,
    buses: all('bus').map(readBus),
    entries: all('entry').map(readEntry),
    nextEntry: placeOf(log),
    lostEntries: log.number(),
    voices: has('voices') ? all('voice').map(readVoice) : null,
    voiceCount: one('voices').number(),
    files: has('files') ? all('file').map(readFile) : null,
    nextFile: placeOf(one('files')),
  };
}
