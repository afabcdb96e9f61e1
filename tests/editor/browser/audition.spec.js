import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openEditor, tone, until } from './harness.js';

const field = (page, key) => page.getByLabel(key, { exact: true });
const litRows = (page) => page.locator('[role=treeitem][aria-current]');
const strip = (page, bus) => page.locator('.strip', { has: field(page, `Volume of ${bus}`) });
const peak = async (page, bus, side = 0) =>
  parseFloat(
    await strip(page, bus)
      .locator('.meter > div')
      .nth(side)
      .evaluate((bar) => bar.style.getPropertyValue('--peak') || '0'),
  );

async function choose(page, event) {
  await page.getByRole('option', { name: event, exact: true }).click();
  await page.locator('.about strong').getByText(event, { exact: true }).waitFor();
}

async function type(page, key, text) {
  await field(page, key).fill(text);
  await field(page, key).press('Enter');
}

test('on the example level', async (t) => {
  const { page, read, write, call } = await openEditor(t, { example: 'rpg' });

  await t.test(
    'a refusal gives its reason, and a switch picks the branch that lights',
    async () => {
      await choose(page, 'enemy.death');
      await page.getByRole('button', { name: 'Play' }).click();
      await page.getByText('Refused: a switch has no case for its value.').waitFor();
      await field(page, 'creature').selectOption('brute');
      await until(async () => /brute/.test(await (await call('game/state')).text()));
      await page.getByRole('button', { name: 'Play' }).click();
      await litRows(page).first().waitFor();
      assert.match(
        (await litRows(page).allTextContents()).join(' > '),
        /^switchcreature.* > bruterandom > enemies\/brute_death_\d\.wav$/,
      );
    },
  );

  await t.test('the object is heard on the side to which it is dragged', async () => {
    await choose(page, 'wagon');
    await page.getByText('far 90 m').waitFor();
    const { x, y, width, height } = await page.locator('.pad').boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.53, y + height / 2);
    await page.mouse.up();
    await page.getByText(/m, \d+° right/).waitFor();
    await page.keyboard.press('Space');
    await until(async () => (await peak(page, 'world', 1)) > (await peak(page, 'world', 0)) + 15);
    await page.keyboard.press('Escape');
    await page.locator('.lamp.on').first().waitFor({ state: 'detached' });
  });

  await t.test('what an event sets is shown, and Stop all resumes what it paused', async () => {
    await choose(page, 'menu.open');
    await page.keyboard.press('Space');
    await page.getByRole('button', { name: 'paused', pressed: true }).click();
    await until(async () => !/paused/.test(await (await call('game/state')).text()));
    await page.getByRole('button', { name: 'Stop all' }).click();
    await choose(page, 'footstep');
    await page.keyboard.press('Space');
    await litRows(page).getByText('grass', { exact: true }).waitFor();
  });

  await t.test('an edit is a one-line diff, and can be undone and redone', async () => {
    const before = read('events/hero.yaml');
    const after = before.replace('    volume: -3dB\n', '    volume: -7.5dB\n');
    await choose(page, 'gun');
    await type(page, 'volume', '-7.5');
    await page.getByRole('treeitem').getByText('−7.5 dB').waitFor();
    assert.equal(read('events/hero.yaml'), after);
    await page.keyboard.press('Control+z');
    await until(async () => (await field(page, 'volume').inputValue()) === '-3dB');
    assert.equal(read('events/hero.yaml'), before);
    await page.getByRole('button', { name: 'Redo' }).click();
    await until(() => read('events/hero.yaml') === after);
  });

  await t.test('a value that would not build is not saved', async () => {
    const before = read('events/hero.yaml');
    await type(page, 'delay', '2beats');
    await page.getByText(/Not saved: .*tempo/).waitFor();
    assert.equal(read('events/hero.yaml'), before);
    await page.keyboard.press('Escape');
    await page.getByRole('treeitem', { name: 'gun/shot_1.wav' }).click();
    await page.getByText(/comes from a path with \*/).waitFor();
  });

  await t.test('a file that changes under an edit is not overwritten', async () => {
    await choose(page, 'wind');
    await field(page, 'volume').fill('-1');
    const theirs = read('events/world.yaml').replace('volume: -8dB', 'volume: -9dB');
    write('events/world.yaml', theirs);
    await page.getByRole('treeitem').getByText('−9 dB').waitFor();
    await page.keyboard.press('Enter');
    await page.getByText('events/world.yaml has changed on disk').waitFor();
    await page.getByRole('button', { name: 'Reload' }).click();
    assert.equal(await field(page, 'volume').inputValue(), '-9dB');
    assert.equal(read('events/world.yaml'), theirs);
  });

  await t.test('a fader adds master to the file, and what is playing follows', async () => {
    const before = read('earshot.yaml');
    await page.getByRole('button', { name: 'Play' }).click();
    await field(page, 'Volume of master').press('End');
    await until(async () => (await peak(page, 'master')) > (await peak(page, 'sfx')) + 15);
    const last = '  ambience: {parent: world, volume: -6dB}\n';
    assert.equal(read('earshot.yaml'), before.replace(last, `${last}  master: {volume: 12dB}\n`));
  });
});

test('a project with an error opens, shows its place and line, and recovers', async (t) => {
  const yaml = (key) => `events:\n  click: {file: a.wav, ${key}: -3dB}\n`;
  const files = { 'earshot.yaml': yaml('volum'), 'a.wav': tone(0.1) };
  const { page, write } = await openEditor(t, { files });
  const problem = page.getByRole('region', { name: 'Problems' }).getByRole('listitem');
  assert.match(await problem.textContent(), /earshot\.yaml:2:24.*did you mean 'volume'/);
  assert.equal(await problem.locator('mark').textContent(), 'volum');

  write('earshot.yaml', yaml('volume'));
  await page.getByRole('option', { name: 'click' }).waitFor();
  assert.equal(await problem.count(), 0);

  write('earshot.yaml', 'events: [');
  await page.getByText('The last good build plays on.').waitFor();
  await page.getByRole('button', { name: 'Play' }).click();
  await litRows(page).waitFor();
});

test('names that look like markup stay text, and still work', async (t) => {
  const name = '<img/src><b>"x&amp;';
  const yaml = `
switches: {'${name}': ['${name}']}
buses: {'${name}': {}}
snapshots: {'${name}': {master: {volume: -1dB}}}
events: {'${name}': {switch: '${name}', bus: '${name}', cases: {'${name}': '<b>.wav'}}}
`;
  const files = { 'earshot.yaml': yaml, '<b>.wav': tone(0.1) };
  const { page, read, write, call } = await openEditor(t, { files });
  await page.getByRole('combobox', { name }).selectOption(name);
  await until(async () => (await (await call('game/state')).json()).values[1][1] === name);
  await page.getByRole('button', { name: 'Play' }).click();
  await litRows(page).getByText('<b>.wav').waitFor();
  await field(page, `Volume of ${name}`).press('ArrowDown');
  await until(() => read('earshot.yaml') === yaml.replace('{}', '{volume: -0.5dB}'));
  write('earshot.yaml', `'${name}': 1`);
  await page.locator('.problem pre').getByText(name).waitFor();
  assert.equal(await page.locator('b, img:not(.top-bar img)').count(), 0);
});

test('the keyboard alone finds one of 5,000 events, plays it and edits it', async (t) => {
  const crowd = Array.from({ length: 4999 }, (_, i) => `  e${i}: a.wav\n`).join('');
  const yaml = (node) => `events:\n${crowd}  twin:
    loop: true
    sequence:
      - {switch: side, cases: {right: a.wav, left: ${node}}}
switches: {side: {values: [left, right], default: left}}
`;
  const files = { 'earshot.yaml': yaml('a.wav'), 'a.wav': tone(0.2) };
  const { page, read } = await openEditor(t, { files });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = (target) =>
    until(async () => {
      await press('Tab');
      return target.evaluate((element) => element.matches(':focus-visible'));
    });

  await page.getByRole('heading', { name: 'e0' }).waitFor();
  assert.ok((await page.getByRole('listbox').getByRole('option').count()) < 60);
  await press('/', 'T', 'w', 'Enter');
  await page.getByText('1 of 5000').waitFor();
  await litRows(page).first().waitFor();
  assert.equal(await litRows(page).last().textContent(), 'lefta.wav', 'both play the same file');

  await tabTo(page.getByRole('tree'));
  await press('p');
  await page.locator('.play-state').getByText('paused').waitFor();
  await press('p', 'End');
  await page.locator('.about strong').getByText('a.wav').waitFor();
  await tabTo(field(page, 'pitch'));
  await press('ArrowUp', 'ArrowUp');
  await until(() => read('earshot.yaml') === yaml('{file: a.wav, pitch: 1st}'));

  await tabTo(page.getByRole('application'));
  await press('ArrowLeft', 'r');
  await page.getByText(/° left/).waitFor();
  await page.locator('.lamp.on').first().waitFor({ state: 'detached' });
  await press('Alt+3');
  await page.getByRole('tab', { name: 'Profiler', selected: true }).waitFor();
});
