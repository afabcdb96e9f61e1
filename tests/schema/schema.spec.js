// The JSON Schemas, under the validator and the YAML parser that yaml-language-server depends on.

import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import Ajv from 'ajv';
import YAML from 'yaml';

const source = fileURLToPath(new URL('../..', import.meta.url));
const program = path.resolve(process.env.EARSHOT_BINARY_DIR ?? 'build', 'earshot');

const project = fs.mkdtempSync(path.join(os.tmpdir(), 'earshot-schema-'));
after(() => fs.rmSync(project, { recursive: true }));
execFileSync(program, ['init', project], { stdio: 'pipe' });

/** @param {...string} parts */
const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

const starter = read(project, 'earshot.yaml');
const schemas = {
  project: read(project, starter.match(/^# yaml-language-server: \$schema=(.+)$/m)[1]),
  timeline: read(project, 'timeline.schema.json'),
};
const ajv = new Ajv({
  strictTypes: false,
  keywords: ['errorMessage', 'patternErrorMessage'],
});
const validators = {
  project: ajv.compile(JSON.parse(schemas.project)),
  timeline: ajv.compile(JSON.parse(schemas.timeline)),
};

/** @param {'project' | 'timeline'} kind @param {string} text */
const passes = (kind, text) => validators[kind](YAML.parse(text, { merge: true }));

/** @param {string} text @param {string} place */
function assertPasses(text, place) {
  const kind = /^(cues|tempo|lead):/m.test(text) ? 'timeline' : 'project';
  assert.ok(passes(kind, text), `${place}: ${ajv.errorsText(validators[kind].errors)}\n${text}`);
}

/** @param {string} folder @returns {string[]} */
function filesBelow(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const at = path.join(folder, entry.name);
    return entry.isDirectory() ? filesBelow(at) : [at];
  });
}

/** Whether `earshot check` passes it. @param {'project' | 'timeline'} kind @param {string} text */
function readerPasses(kind, text) {
  const withTimeline = 'events: {e: {file: ui/click.wav, tempo: 90, timeline: t.yaml}}';
  fs.writeFileSync(path.join(project, 'earshot.yaml'), kind === 'project' ? text : withTimeline);
  fs.writeFileSync(path.join(project, 't.yaml'), text);
  return spawnSync(program, ['check', project]).status === 0;
}

/** @param {'project' | 'timeline'} kind @param {boolean} verdict @param {string[]} texts */
function assertBothSay(kind, verdict, texts) {
  for (const text of texts) {
    assert.equal(passes(kind, text), verdict, `the schema, on ${text}`);
    assert.equal(readerPasses(kind, text), verdict, `the reader, on ${text}`);
  }
}

/** @param {string} keys */
const event = (keys) => `events: {e: {file: ui/click.wav, ${keys}}}`;

test('init writes what the schema command does', () => {
  assert.equal(String(execFileSync(program, ['schema'])), schemas.project);
  assert.equal(String(execFileSync(program, ['schema', '--timeline'])), schemas.timeline);
});

test('the starter and every example project pass', () => {
  assertPasses(starter, 'init');
  const files = filesBelow(path.join(source, 'examples')).filter((at) => at.endsWith('.yaml'));
  assert.ok(files.length >= 17);
  for (const file of files) assertPasses(read(file), file);
});

test('every example in the manual passes', () => {
  const pages = [path.join(source, 'README.md'), ...filesBelow(path.join(source, 'docs'))];
  const blocks = pages
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) => [...read(page).matchAll(/```yaml\n(.*?)```/gs)].map((m) => [m[1], page]));
  assert.ok(blocks.length >= 25);
  for (const [text, page] of blocks) {
    const isExcerpt = text.startsWith(' ');
    assertPasses(isExcerpt ? `events:\n${text}` : text, page);
  }
});

test("every key in the reader's tables is in a schema, with its description", () => {
  const described = new Set();
  for (const schema of Object.values(schemas)) {
    JSON.parse(schema, (key, value) => described.add(`${key}: ${value?.description}`) && value);
  }
  const tables = filesBelow(path.join(source, 'tools/project')).map((file) => read(file));
  const rows = [...tables.join('').matchAll(/\("(\w+)", VALUE_.*?description =\s*"(.*?)"/gs)];
  assert.ok(rows.length >= 100);
  for (const [, key, description] of rows) assert.ok(described.has(`${key}: ${description}`), key);
});

test('what the reader allows passes, however it is spelt', () => {
  assertBothSay('project', true, [
    '',
    'events:\nbuses:\n  music:\ngroups:\n  none:\ninclude:\nlanguages: en',
    event('volume: -6 DB, pitch: [+.5st, 0], lowpass: OFF, delay: "0", fade_in: 1e2ms'),
    event('loop: Yes, stream: off, loading: On_Reference, priority: "7", limit: 3, from: Random'),
    event('loop: 3, tempo: 99.5, meter: 7 / 8, pickup: 1Beat, encode: {vorbis: 2.5}'),
    'switches: {n: [1, 2, true, null]}\nevents: {e: {switch: n, default: 2, cases: {1: silence}}}',
    'events: {a: &a {file: ui/click.wav, volume: -1dB}, b: {<<: *a, pan: -1}}',
    `parameters: {shape: , x: [0, 9]}\n${event('volume: {shape: {0: off, 1: 0dB}, x: {-1: 0}}')}`,
    'buses: {a: {effects: Reverb, duck: [{by: b}]}, b: {effects: [{reverb: }, {lowpass: 1kHz}]}}',
    'buses: {a: {effects: [{eq: {q: 0.1}}, {delay: {ping_pong: on}}, {custom: x, depth: 2}]}}',
    'events: {e: {do: PLAY f, id: 7}, f: ui/click.wav}\nsignals: {"a.*": 7}\ngroups: {g: e}',
  ]);
  assertBothSay('timeline', true, ['', 'cues: {at: 0, length: Open, key: 1, data: }']);
});

test('typical mistakes fail', () => {
  assertBothSay('project', false, [
    'event: {e: ui/click.wav}',
    'events: {my event: ui/click.wav}',
    'events: {e: [ui/click.wav]}',
    'events: {e: }',
    'events: {e: {volume: -6dB}}',
    'events: {e: {random: []}}',
    'events: {e: {scatter: ui/*.wav}}',
    'events: {e: {silence: 1s, stream: true}}',
    'events: {e: {do: plya e}}',
    'events: {e: {layers: [{file: ui/click.wav, weight: 2}]}}',
    'events: {e: {random: [{file: ui/click.wav, priority: 2}]}}',
    ...['volumne: -6dB', 'volume: -6', 'volume: 50%', 'pitch: [1st]', 'delay: -1s'].map(event),
    ...['loop: forever', 'loop: 0', 'pan: 2', 'loading: lazy', 'meter: 4/5'].map(event),
    ...['random: ui/*.wav', 'every: 1s', 'limit: {per: object}', 'encode: mp3'].map(event),
    event('distance: [1m, 9m], cone: {inside: 90deg}'),
    event('volume: {distance: {0: 1}}'),
    'switches: {s: {default: a}}',
    'settings: {memory: 64}',
    'buses: {a: {duck: {volume: -6dB}}}',
    'buses: {a: {effects: [revreb]}}',
    'buses: {a: {effects: [{reverb: {size: 3}}]}}',
    'buses: {a: {effects: [{reverb: {decay: 2beats}}]}}',
    'snapshots: {s: {master: {pitch: 1st}}}',
  ]);
  assertBothSay('timeline', false, ['cues: [{key: A}]', 'cues: [{at: 2}]', 'tempo: 120']);
});
