import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openEditor, tone } from './harness.js';

test('a project with an error opens, shows its place and line, and recovers', async (t) => {
  const yaml = (key) => `events:\n  click: {file: a.wav, ${key}: -3dB}\n`;
  const files = { 'earshot.yaml': yaml('volum'), 'a.wav': tone(0.1) };
  const { page, write } = await openEditor(t, { files });
  const problem = page.getByRole('region', { name: 'Problems' }).getByRole('listitem');
  assert.match(await problem.textContent(), /earshot\.yaml:2:24.*did you mean 'volume'/);
  assert.equal(await problem.locator('mark').textContent(), 'volum');

  write('earshot.yaml', yaml('volume'));
  await page.getByRole('button', { name: 'Up to date' }).waitFor();
  assert.equal(await problem.count(), 0);
});
