import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import sharp from 'sharp';
import { expect } from 'vitest';
import { editorOf } from './editor';
import { readPicture } from './picture-files';

/** Adds to `editorOf` what the tools and the command palette need. Points are `[x, y]` on the canvas. */
export async function userOf(app) {
  const { page } = app;
  const editor = editorOf(app);
  const window = await app.electron.browserWindow(page);
  await window.evaluate((shown) => shown.setSize(1280, 720));
  await page.waitForFunction(() => innerWidth === 1280);

  const user = {
    ...editor,
    press: (key) => page.keyboard.press(key),
    handle: (name) => page.locator(`[data-handle=${name}]`),
    lastStep: async () => (await app.menuItem('edit.undo')).label.replace('Undo ', ''),
    expectStep: (label) => expect.poll(user.lastStep).toBe(label),

    async click(point) {
      const { x, y } = await editor.pageAt(...point);
      await page.mouse.click(x, y);
    },

    /** From a point, or from the handle of that name. */
    async dragTo(from, to, options) {
      const start =
        typeof from === 'string' ? editor.within(user.handle(from)) : editor.pageAt(...from);
      await editor.drag(await start, await editor.pageAt(...to), options);
    },

    /** Replaces the text of a field, key by key. */
    async enter(name, text) {
      await editor.field(name).click();
      await user.press('ControlOrMeta+A');
      await page.keyboard.type(String(text));
      await user.press('Enter');
    },

    /** Runs the best match in the command palette. */
    async run(words) {
      await user.press('ControlOrMeta+Shift+P');
      const palette = page.getByRole('dialog', { name: 'Find a Command' });
      await palette.locator('input:focus').waitFor();
      await page.keyboard.type(words);
      await palette.getByRole('option', { selected: true }).waitFor();
      await user.press('Enter');
      await palette.waitFor({ state: 'detached' });
    },

    /** Goes through the Export dialog with the settings that it offers, and reads the file. */
    async exportTo(path) {
      await app.dialogs.save(path);
      await user.press('ControlOrMeta+Shift+E');
      await editor.button('Export…').click();
      await page.getByText(`Exported ${basename(path)}`).waitFor();
      return readPicture(path);
    },

    /** Does nothing unless `npm run docs:guide` is running the test. */
    async illustrate(name, shown = page) {
      const folder = process.env.LOZENGE_SCREENSHOTS;
      if (!folder) return;
      mkdirSync(folder, { recursive: true });
      await app.dismissMessages();
      await expect.poll(() => page.locator('output[aria-busy=true]').count()).toBe(0);
      // A crop that is being set up never comes to rest.
      await Promise.race([app.atRest(), page.waitForTimeout(20_000)]);
      // Thumbnails follow a moment later.
      await page.waitForTimeout(1500);
      const shot = sharp(await shown.screenshot()).resize(1024);
      await shot.webp({ quality: 82, smartSubsample: true }).toFile(join(folder, `${name}.webp`));
    },
  };
  return user;
}
