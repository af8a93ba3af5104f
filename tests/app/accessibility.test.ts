import { join } from 'node:path';
import axe from 'axe-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchApp } from '../support/app';
import { tourCanvas } from '../support/canvas-screens';
import { editorOf, writePicture } from '../support/editor';
import { temporaryFolder } from '../support/paths';
import { randomPixels } from '../support/pictures';
import { tourScreens } from '../support/screens';

let app;

beforeAll(async () => {
  app = await launchApp({ env: { LOZENGE_CACHE: temporaryFolder() } });
});
afterAll(() => app?.quit());

/** Runs in the page. */
async function seriousViolations({ part, rules }) {
  const { violations } = await globalThis.axe.run(part ?? document, {
    resultTypes: ['violations'],
    ...(rules && { runOnly: rules }),
  });
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)} ${failureSummary}`),
    );
}

test('a picture is edited by keyboard alone, and a dialog gives the focus back', async () => {
  const { keyboard } = app.page;
  const editor = editorOf(app);
  const focused = () => app.page.evaluate(() => document.activeElement.ariaLabel);
  async function tabTo(label) {
    for (let presses = 0; presses < 80 && (await focused()) !== label; presses++)
      await keyboard.press('Tab');
    expect(await focused()).toBe(label);
  }

  await app.dialogs.open(await writePicture('keys.png', randomPixels(8, 8, 'u8')));
  await keyboard.press('ControlOrMeta+o');
  await app.atRest();
  await keyboard.press('/');
  await app.page.locator('[placeholder="Search operations"]:focus').waitFor();
  await keyboard.type('shrink');
  await app.page.getByRole('option', { name: 'Shrink', selected: true }).waitFor();
  await keyboard.press('Enter');
  await expect.poll(editor.status).toContain('4 × 4 px');
  await tabTo('Apply Shrink');
  await keyboard.press('Space');
  await expect.poll(editor.status).toContain('8 × 8 px');

  await keyboard.press('ControlOrMeta+Alt+i');
  await expect.poll(focused).toBe('Width');
  await keyboard.type('16');
  await keyboard.press('Enter');
  await expect.poll(editor.status).toContain('16 × 16 px');
  await expect.poll(focused).toBe('Apply Shrink');
  await app.closeAll();
});

test('keys in an open list belong to the list, and Enter in a field answers the dialog', async () => {
  const { keyboard } = app.page;
  const editor = editorOf(app);
  const preset = app.page.getByRole('combobox', { name: 'Preset' });
  async function pressInList(...keys) {
    await preset.press('Space');
    await app.page.locator('option:focus').waitFor();
    for (const key of keys) await keyboard.press(key);
    await app.page.locator('select:open').waitFor({ state: 'detached' });
  }

  await app.menu('file.new');
  await pressInList('Escape');
  await pressInList('End', 'Enter');
  expect(await preset.inputValue()).toBe('Icon');
  await editor.field('Width').press('Enter');
  await expect.poll(editor.status).toContain('256 × 256 px');
  await app.closeAll();
});

test('a message waits while a dialog is open, and Escape dismisses it', async () => {
  const [message, dialog] = [app.page.getByRole('alert'), app.page.getByRole('dialog')];
  await app.dialogs.open(join(temporaryFolder(), 'missing.png'));
  await app.menu('file.open');
  await message.waitFor();
  await app.menu('help.shortcuts');
  await message.waitFor({ state: 'detached' });
  await dialog.press('Escape');
  await dialog.waitFor({ state: 'detached' });
  expect(await message.innerText()).toContain('Check that it has not moved');
  await app.page.keyboard.press('Escape');
  await message.waitFor({ state: 'detached' });
});

test('axe finds no serious violation on any screen, in either theme', async () => {
  const prepared = new Set();
  const found = [];
  async function check(screen, page, part) {
    if (!prepared.has(page)) await page.evaluate(axe.source);
    prepared.add(page);
    // A theme changes nothing but colours.
    for (const [colorScheme, rules] of [['light'], ['dark', ['color-contrast']]]) {
      await page.emulateMedia({ colorScheme });
      const violations = await page.evaluate(seriousViolations, { part, rules });
      found.push(...violations.map((violation) => `${screen}, ${colorScheme}: ${violation}`));
    }
  }
  await tourCanvas(app, check);
  await tourScreens(app, check);
  expect(found).toEqual([]);
  expect(app.pageErrors).toEqual([]);
}, 300_000);
