// Which bytes are fetched, and what comes of a bad server.
/* global kit, audio */

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Project, Server, beginAnswer, pageOpener, tone, until } from './harness.js';

const project = new Project({
  'earshot.yaml': `
settings: {keep: 0s}
switches: {surface: [grass, stone, snow]}
events:
  click: {file: click.wav, preload: true}
  step: {file: "{surface}.wav", loading: on_reference, patience: 60s}
  hasty: {file: hasty.wav, patience: 100ms}
  big: {file: big.wav, stream: false, patience: 60s}
  tune: {file: tune.wav, prefetch: 1s}
  packed: {file: packed.wav, encode: vorbis}
`,
  'click.wav': tone(0.1, 2000),
  'grass.wav': tone(0.4, 300),
  'stone.wav': tone(0.4, 400),
  'snow.wav': tone(0.4, 500),
  'hasty.wav': tone(0.2, 600),
  'big.wav': tone(30, 650),
  'tune.wav': tone(60, 700),
  'packed.wav': tone(1, 800),
});
const openPage = pageOpener(after, project);
const STEP_BYTES = 38400;
const PAGE_BYTES = 16384;
const LEVEL = 8000 / 32768 / Math.SQRT2;

async function openEngine(t, options = {}) {
  const opened = await openPage(t);
  await opened.page.evaluate((options) => kit.start(options).then(() => audio.started), {
    timeoutSeconds: 600,
    ...options,
  });
  return opened;
}

/** Plays a step on grass, and gives how it ended and whether all of it was heard. */
async function step(page) {
  const { reason, frames, peak } = await page.evaluate(async () => {
    audio.set('surface', 'grass');
    await kit.take();
    const { reason } = await audio.play('step').ended;
    const heard = kit.trim(await kit.sound());
    return { reason, frames: heard.length / 2, peak: kit.peak(heard) };
  });
  const isWhole = frames === STEP_BYTES / 2 && Math.abs(peak - LEVEL) < 1e-4;
  return `${reason}, ${isWhole ? 'heard' : peak === 0 ? 'silent' : 'spoilt'}`;
}

test('opening fetches the tables and the preloads, and a load only what is referenced', async (t) => {
  const { page, server } = await openEngine(t);
  const asked = () =>
    ['click', 'grass', 'stone', 'snow', 'hasty', 'big', 'tune'].map((name) =>
      server.bytesAsked(`${name}.wav`),
    );
  assert.deepEqual(asked(), [9600, 0, 0, 0, 0, 0, 0]);
  assert.deepEqual(await page.evaluate(async () => (await audio.report()).resident), ['click.wav']);

  await page.evaluate(() => audio.load('step'));
  assert.deepEqual(asked(), [9600, 0, 0, 0, 0, 0, 0]);

  await page.evaluate(() => audio.load('surface=stone'));
  assert.equal(await step(page), 'finished, heard');
  assert.deepEqual(asked(), [9600, STEP_BYTES, STEP_BYTES, 0, 0, 0, 0]);

  const files = await page.evaluate(async () => {
    audio.unload('surface=stone');
    await kit.until(() => kit.said('unload', 'file').includes('stone.wav'));
    return [
      await audio.isReady('step'),
      await audio.isReady('big'),
      await audio.eventFiles('step'),
    ];
  });
  assert.deepEqual(files.slice(0, 2), [true, false]);
  assert.deepEqual(
    files[2].filter(({ resident }) => resident),
    [{ path: 'grass.wav', bytes: STEP_BYTES, streams: false, resident: true }],
  );
});

test('a stream is fetched as it plays, in few requests, and a seek skips the rest', async (t) => {
  const { page, server } = await openEngine(t);
  await page.evaluate(() => audio.load('tune'));
  assert.equal(server.bytesAsked('tune.wav'), 6 * PAGE_BYTES);
  server.ranges.length = 0;
  const heard = await page.evaluate(async () => {
    const play = audio.play('tune');
    await kit.until(() => play.getPosition('mixed').playSeconds > 2.5);
    const underruns = kit.said('underrun');
    await kit.take();
    play.seek(58);
    await play.ended;
    return { underruns, peak: kit.peak((await kit.take()).slice(-96000)) };
  });
  assert.deepEqual(heard.underruns, []);
  assert.ok(Math.abs(heard.peak - LEVEL) < 1e-4);
  assert.ok(server.bytesAsked('tune.wav') < 20 * 96000, `${server.bytesAsked('tune.wav')}`);
  assert.ok(server.ranges.length <= 10, `${server.ranges.length} requests`);
});

test('media that is slow makes a one-shot late, and holds nothing else up', async (t) => {
  const { page, server } = await openEngine(t);
  const held = [];
  server.onBank = ({ answer }) => held.push(answer);
  const reasons = await page.evaluate(async () => {
    const ends = await Promise.all([audio.play('hasty').ended, audio.play('click').ended]);
    return [...ends.map(({ reason }) => reason), kit.trim(await kit.sound()).length / 2];
  });
  assert.deepEqual(reasons, ['late', 'finished', 4800]);
  await until(() => held.length > 0);
  held[0]();
  await page.evaluate(() => kit.until(() => kit.said('load', 'file').includes('hasty.wav')));
});

test('a play passes a large load, and a load that is taken back stops fetching', async (t) => {
  const { page, server } = await openEngine(t);
  const big = project.spanOf('big.wav');
  const held = [];
  server.onBank = ({ range, answer }) =>
    range.start >= big.start && range.start < big.end ? held.push(answer) : answer();
  await page.evaluate(() => void (window.loading = audio.load('big')));
  await until(() => held.length > 0);
  assert.equal(await step(page), 'finished, heard');
  await page.evaluate(() => (audio.unload('big'), window.loading));
  held.forEach((answer) => answer());
  await page.evaluate(() => audio.load('packed'));
  assert.ok(server.bytesAsked('big.wav') <= 32 * PAGE_BYTES);
});

test('a stream that the network starves keeps time, and comes back', async (t) => {
  const { page, server } = await openEngine(t);
  await page.evaluate(() => audio.load('tune'));
  const held = [];
  server.onBank = ({ answer }) => held.push(answer);
  const gap = await page.evaluate(async () => {
    window.play = audio.play('tune');
    await kit.until(() => kit.said('underrun', 'file').includes('tune.wav'));
    await kit.sound();
    return kit.peak(await kit.sound());
  });
  assert.equal(gap, 0);
  server.onBank = ({ answer }) => answer();
  held.forEach((answer) => answer());
  const position = await page.evaluate(async () => {
    await kit.until(async () => kit.peak(await kit.sound()) > 0.17);
    return window.play.getPosition('mixed').playSeconds;
  });
  assert.ok(position > 1.1);
});

const HICCUPS = {
  'an error 503': ({ response }) => response.writeHead(503).end(),
  'a connection that breaks midway': ({ response, range }) =>
    response.write(beginAnswer(response, project.bank, range).subarray(0, 20000), () =>
      response.destroy(),
    ),
  'a shorter range than was asked for': ({ response, range }) =>
    response.end(
      beginAnswer(response, project.bank, { start: range.start, end: range.start + 999 }),
    ),
  'a request that is never answered': () => {},
};
for (const [name, hiccup] of Object.entries(HICCUPS)) {
  test(`after ${name}, the fetch goes on`, async (t) => {
    const { page, server } = await openEngine(t, { timeoutSeconds: 3 });
    server.onBank = (call) => {
      server.onBank = ({ answer }) => answer();
      hiccup(call);
    };
    assert.equal(await step(page), 'finished, heard');
    assert.deepEqual(await page.evaluate(() => kit.said('error')), []);
  });
}

test('a fetch that fails says why, and the next play tries again', async (t) => {
  const { page, server } = await openEngine(t);
  server.onBank = ({ response }) => response.writeHead(403).end();
  assert.equal(await step(page), 'unreadable, silent');
  const [error] = await page.evaluate(() => kit.said('error', 'reason', 'message'));
  assert.equal(
    error,
    `unreadable grass.wav: ${server.origin}/test.bank cannot be read: the server answered 403`,
  );
  assert.match(
    await page.evaluate(() => kit.failureOf(() => audio.load('packed'))),
    /^EarshotError \| unreadable \| load packed: .* 403$/,
  );
  server.onBank = ({ answer }) => answer();
  assert.equal(await step(page), 'finished, heard');
  await page.evaluate(() => audio.load('packed'));
});

test("damaged media is never heard, nor kept, even by the browser's cache", async (t) => {
  const { page, server } = await openEngine(t);
  server.onBank = ({ response, answer }) => {
    response.setHeader('Cache-Control', 'max-age=3600').setHeader('ETag', '"same"');
    answer();
  };
  server.bank = Buffer.from(project.bank);
  server.bank[project.spanOf('grass.wav').start + 20000] ^= 1;
  assert.equal(await step(page), 'damaged, silent');
  server.bank = project.bank;
  assert.equal(await step(page), 'finished, heard');
});

test("a new bank at an old address is not mixed with the browser's cache of the old", async (t) => {
  const { page, server } = await openPage(t);
  let edition = '"old"';
  server.onBank = ({ response, answer }) => {
    response.setHeader('Cache-Control', 'max-age=3600').setHeader('ETag', edition);
    answer();
  };
  await page.evaluate(() =>
    kit
      .start()
      .then(() => audio.load('hasty'))
      .then(() => audio.close()),
  );
  server.bank = new Project({
    'earshot.yaml': 'events: {fresh: a.wav}',
    'a.wav': tone(2, 90),
  }).bank;
  edition = '"new"';
  await page.evaluate(() => kit.start().then(() => audio.load('fresh')));
  assert.deepEqual(await page.evaluate(() => kit.said('load', 'file')), ['a.wav']);
});

test('a server that ignores Range is asked once, with a warning', async (t) => {
  const { page, server, logs } = await openPage(t);
  server.onBank = ({ response }) => response.end(project.bank);
  await page.evaluate(() => kit.start().then(() => audio.started));
  assert.equal(await step(page), 'finished, heard');
  assert.equal(server.ranges.length, 1);
  assert.ok(logs.some((line) => line.includes('the server ignores Range')));
});

test('a bank may be a Blob', async (t) => {
  const { page, server } = await openPage(t);
  await page.evaluate(async () => {
    await kit.start({ bank: await (await fetch('/test.bank')).blob() });
    await audio.started;
  });
  assert.equal(await step(page), 'finished, heard');
  assert.deepEqual(server.ranges, []);
});

test('a bank may be at another origin, behind a header', async (t) => {
  const store = await new Server(project).start();
  t.after(() => store.stop());
  store.onBank = ({ request, response, answer }) => {
    response.setHeader('Access-Control-Allow-Origin', '*');
    response.setHeader('Access-Control-Allow-Headers', 'X-Player, Range');
    if (request.headers['x-player'] === 'one') answer();
    else response.writeHead(request.method === 'OPTIONS' ? 204 : 401).end();
  };
  const options = { bank: `${store.origin}/test.bank`, headers: { 'X-Player': 'one' } };
  const { page } = await openEngine(t, options);
  assert.equal(await step(page), 'finished, heard');
});

test('a bank that does not open says why', async (t) => {
  const { page, server } = await openPage(t);
  const failure = () => page.evaluate(() => kit.failureOf(() => kit.open({ bank: '/test.bank' })));
  const changed = (at) => Buffer.from(project.bank).fill(0x7f, at, at + 1);
  const banks = [
    [Buffer.from('<!doctype html><p>Not found'), /not_a_bank \| http.*test.bank: the file is not/],
    [Buffer.alloc(0), /\| read \|/],
    [project.bank.subarray(0, -1), /damaged/],
    [project.bank.subarray(0, 100), /damaged/],
    [changed(600), /damaged/],
    [changed(16), /version/],
  ];
  for (const [bank, wanted] of banks) {
    server.bank = bank;
    assert.match(await failure(), wanted);
  }
  server.onBank = ({ response }) => response.writeHead(404).end();
  assert.match(await failure(), /read \| .*test.bank cannot be read: the server answered 404/);
  await until(() => page.workers().length === 0);
});

test('the budget holds, and room that is freed is used again', async (t) => {
  const { page } = await openEngine(t, { memoryBytes: 60000 });
  const failure = await page.evaluate(() => kit.failureOf(() => audio.load('big')));
  assert.match(failure, /budget \| load big: its media does not fit/);
  const seen = await page.evaluate(async () => {
    const peaks = [];
    for (const surface of ['grass', 'stone', 'snow', 'grass']) {
      audio.set('surface', surface);
      await audio.play('step').ended;
      peaks.push(kit.peak(await kit.sound()).toFixed(3));
    }
    return peaks;
  });
  assert.deepEqual(seen, Array(4).fill(LEVEL.toFixed(3)));
});
