import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchApp } from '../support/app';
import { userOf } from '../support/gestures';
import { writeJobPicture } from '../support/job-pictures';
import { temporaryFolder } from '../support/paths';
import { readPicture } from '../support/picture-files';
import { pixelAt } from '../support/pictures';

const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">
  <circle cx="10" cy="10" r="10" fill="#12284c"/><path d="M10 3l5 7-5 7-5-7z" fill="#ffd23e"/></svg>`;
const [NAVY, WHITE, YELLOW] = ['18,40,76,255', '255,255,255,255', '255,210,62,255'];
const BUTTONS = ['Rectangle 3', 'Rectangle 2', 'Rectangle 1'];

/** The stretches from `start` up to `end` where something holds, each as its first place and length. */
function runsOf(start, end, holds) {
  const runs = [];
  for (let at = start; at < end; at++) {
    if (!holds(at)) continue;
    if (at > start && holds(at - 1)) runs.at(-1)[1]++;
    else runs.push([at, 1]);
  }
  return runs;
}

test('a poster is made, reopened, and exported in three sizes', async () => {
  const app = await launchApp();
  onTestFinished(() => app.quit());
  const [{ page }, user] = [app, await userOf(app)];
  const [folder, exports] = [temporaryFolder(), temporaryFolder()];
  const expectRows = (names) => expect.poll(() => user.rows('Layers')).toEqual(names);
  async function holding(key, work) {
    await page.keyboard.down(key);
    await work();
    await page.keyboard.up(key);
  }
  /** The left, top and width of each selected layer, from the bottom up. */
  async function outlines() {
    const { x, y } = await user.camera();
    const boxes = await page
      .locator('[data-outline=selected]')
      .evaluateAll((all) =>
        all.map((one) => one.getBBox()).map((box) => [box.x, box.y, box.width]),
      );
    return boxes.map(([left, top, width]) => [left - x, top - y, width].map(Math.round));
  }
  const expectRow = (top, width, ...lefts) =>
    expect.poll(outlines).toEqual(lefts.map((left) => [left, top, width]));

  const photo = await writeJobPicture('harbour', join(folder, 'harbour.png'));
  await app.open(photo);
  await app.menu('view.actualSize');

  // The headline wraps in its box, and its last word is bold.
  await user.press('t');
  await user.enter('Font size', 40);
  await user.enter('Text colour', '#ffffff');
  await user.dragTo([200, 24], [520, 28]);
  await page.keyboard.type('Sail the coast this summer');
  await user.press('ControlOrMeta+Shift+ArrowLeft');
  await user.press('ControlOrMeta+b');
  await user.press('Escape');
  const headline = 'Sail the coast this summer';
  await expectRows([headline, 'harbour']);

  // Three buttons, drawn carelessly, are lined up and spaced.
  await user.press('u');
  await user.enter('Fill colour', '#ffffff');
  await user.enter('Stroke width', 0);
  await user.enter('Corner radius', 10);
  for (const [x, y] of [
    [60, 390],
    [240, 400],
    [480, 410],
  ])
    await user.dragTo([x, y], [x + 160, y + 48]);
  await expectRows([...BUTTONS, headline, 'harbour']);
  await user.press('v');
  await user.dragTo([-20, 380], [260, 420]);
  await holding('Shift', () => user.click([560, 434]));
  await user.button('Align Top Edges').click();
  await user.button('Distribute Horizontally').click();
  await expectRow(390, 160, 60, 270, 480);
  await user.dragTo([350, 414], [358, 424]);
  await expectRow(400, 160, 70, 280, 490);
  await user.dragTo('bottom-right', [70 + 435, 400 + 36]);
  await expectRow(400, 120, 70, 228, 385);
  await user.press('ControlOrMeta+z');
  await user.press('ControlOrMeta+j');
  await expectRows([...BUTTONS.map((name) => `${name} copy`), ...BUTTONS, headline, 'harbour']);
  await user.press('ControlOrMeta+e');
  await expectRows(['Rectangle 3 copy', ...BUTTONS, headline, 'harbour']);
  await user.viewport.press('Delete');
  await expectRows([...BUTTONS, headline, 'harbour']);
  await user.dragTo([360, 424], [364, 424], {
    whileHeld: () =>
      expect.poll(() => page.locator('[data-gap]').allTextContents()).toEqual(['50', '50']),
  });

  // One gets a shadow, and the others its style.
  await page.getByRole('tab', { name: 'Effects' }).click();
  await page.getByLabel('Apply Drop Shadow').click();
  for (const [name, value] of Object.entries({ Opacity: 100, Angle: 90, Distance: 6, Size: 4 }))
    await user.enter(name, value);
  await app.menu('effects.copy');
  await user.button('Rectangle 1').click();
  await user.button('Rectangle 3').click({ modifiers: ['Shift'] });
  await app.menu('effects.paste');
  await user.expectStep('Paste Layer Style');
  await user.press('ControlOrMeta+g');
  await user.expectStep('Group Layers');

  await user.press('t');
  await user.button('Centre').click();
  await user.enter('Font size', 22);
  await user.enter('Text colour', '#12284c');
  for (const [index, label] of ['Routes', 'Times', 'Tickets'].entries()) {
    await user.click([150 + 210 * index, 424]);
    await page.keyboard.type(label);
    await user.press('Escape');
    await expect.poll(() => user.rows('Layers')).toContain(label);
  }

  // A small logo is enlarged, and dragged to a guide.
  writeFileSync(join(folder, 'logo.svg'), LOGO);
  await app.dialogs.open(join(folder, 'logo.svg'));
  await user.button('Add Layer from File…').click();
  await user.expectStep('Add Layer');
  await user.press('Shift+T');
  await user.enter('Layer width', 80);
  await user.press('v');
  await user.press('ControlOrMeta+r');
  await user.drag(await user.within(page.locator('[data-ruler=y]')), await user.pageAt(616, 200));
  await user.button('harbour').click();
  await user.dragTo([390, 270], [659, 64]);
  await user.expectStep('Move Layer');
  await page.getByRole('tab', { name: 'Operations' }).click();
  await user.illustrate('poster');

  const project = join(folder, 'poster.lozenge');
  await app.saveAs(project);
  await app.closeAll();
  await app.open(project);
  expect(await page.locator('[data-guide]').count()).toBe(1);

  await user.press('ControlOrMeta+Shift+E');
  await page.getByRole('radio', { name: 'Several files' }).click();
  await user.button('Add File').click();
  await page.getByRole('combobox', { name: 'Size' }).selectOption('width');
  await user.enter('Width', 360);
  await page.getByRole('combobox', { name: 'Format' }).selectOption('jpeg');
  await user.illustrate('poster-export');
  await app.dialogs.open(exports);
  await user.button('Export 3 Files…').click();
  await page.getByText('Exported 3 files').waitFor();
  const names = ['poster-360x240.jpg', 'poster.png', 'poster@2x.png'];
  expect(readdirSync(exports).sort()).toEqual(names);
  const [small, whole, double] = await Promise.all(
    names.map((name) => readPicture(join(exports, name))),
  );
  const original = await readPicture(photo);
  expect([small.width, whole.width, double.width]).toEqual([360, 720, 1440]);
  expect(Math.min(...pixelAt(small, 42, 212)), 'a button').toBeGreaterThan(240);
  expect(pixelAt(whole, 120, 200), 'the photo').toEqual(pixelAt(original, 120, 200));

  for (const [picture, times] of [
    [whole, 1],
    [double, 2],
  ]) {
    const is = (color, x, y) => `${pixelAt(picture, x, y)}` === color;
    const scaled = (runs) => runs.map((run) => run.map((length) => length * times));
    expect(
      runsOf(0, 720 * times, (x) => is(WHITE, x, 411 * times)),
      'the buttons',
    ).toEqual(
      scaled([
        [70, 160],
        [280, 160],
        [490, 160],
      ]),
    );
    for (const x of [150, 360, 570]) {
      const [shadow, lit] = [449, 396].map((y) => pixelAt(picture, x * times, y * times));
      expect(Math.max(...shadow.slice(0, 3)), 'a shadow').toBeLessThan(12);
      expect(Math.max(...lit.slice(0, 3)), 'above a button').toBeGreaterThan(30);
    }

    // Had it been enlarged, its colours would meet over four pixels or more.
    const row = (color) => runsOf(600 * times, 720 * times, (x) => is(color, x, 64 * times));
    const [[[left, ring]], [[lozenge]]] = [row(NAVY), row(YELLOW)];
    expect(Math.abs(left - 616 * times), 'the logo').toBeLessThanOrEqual(1);
    expect(lozenge - left - ring, 'its edge').toBeLessThanOrEqual(2);

    const inked = (y) => runsOf(200 * times, 520 * times, (x) => is(WHITE, x, y));
    const lines = runsOf(0, 150 * times, (y) => inked(y).length > 0);
    expect(lines, 'the lines of the headline').toHaveLength(2);
    const stems = inked(Math.round(lines[1][0] + lines[1][1] * 0.75));
    const usual = (runs) => runs.map(([, width]) => width).sort((a, b) => a - b)[runs.length >> 1];
    expect(usual(stems.slice(-7)), 'the bold word').toBeGreaterThan(1.4 * usual(stems.slice(0, 4)));
  }
  expect(app.pageErrors).toEqual([]);
});
