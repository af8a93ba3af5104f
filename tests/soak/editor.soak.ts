import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { COMMANDS } from '@shared/commands/table';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchApp, VIEWPORT } from '../support/app';
import { editorOf } from '../support/editor';
import { temporaryFolder } from '../support/paths';
import { writePicture } from '../support/picture-files';
import { expectPixels, randomPixels, seededRandom } from '../support/pictures';
import { memoryMeter } from './memory';

const ACTIONS = Number(process.env.SOAK_ACTIONS ?? 2000);
const DOCUMENTS = Number(process.env.SOAK_DOCUMENTS ?? 200);
const SEED = Number(process.env.SOAK_SEED ?? 1);
const ACTIONS_A_SITTING = 40;

/** In megabytes. Compiled shaders stay, and a process keeps some of the memory that it has freed. */
const MOST_GROWTH = {
  pageHeap: 30,
  mainHeap: 30,
  gpuBuffers: 50,
  page: 150,
  gpuProcess: 300,
  main: 80,
  worker: 250,
};

/** These leave the window, or end the run. */
const NOT_AT_RANDOM =
  /^(batch\.|help\.(showLog|manual)|kernels\.showFolder|file\.(quit|openSample))/;
const commands = COMMANDS.filter(({ id, menu, list }) => menu && !list && !NOT_AT_RANDOM.test(id));
const KEYS = [
  ...COMMANDS.flatMap(({ id, shortcuts = [] }) => (id.startsWith('tool.') ? shortcuts : [])),
  ...['Enter', 'Escape', 'Delete', 'Tab', 'ArrowLeft', 'ArrowDown', '3'],
].map((key) => (key.length === 1 ? key.toLowerCase() : key.replace('CmdOrCtrl', 'ControlOrMeta')));

const folder = temporaryFolder();
const random = seededRandom(SEED);
const pick = (items) => items[Math.floor(random() * items.length)];
const pixelsOf = (seed, side) => randomPixels(side, side * 0.75, 'u8', { seed, opaque: true });
const newPicture = (seed, side) => writePicture(join(folder, `${seed}.png`), pixelsOf(seed, side));
let app, editor, measure, files;

async function anywhereOn(selector) {
  const boxes = await app.page
    .locator(selector)
    .evaluateAll((elements) =>
      elements.map((one) => one.getBoundingClientRect().toJSON()).filter(({ width }) => width > 0),
    );
  const { x, y, width, height } = pick(boxes) ?? { x: 300, y: 300, width: 1, height: 1 };
  return () => ({ x: x + width * (0.2 + 0.6 * random()), y: y + height * (0.2 + 0.6 * random()) });
}

async function runCommand(candidates) {
  const choice = { ids: candidates.map(({ id }) => id), fraction: random() };
  const answers = { open: [[pick(files)]], save: [pick([files[2], join(folder, 'flat.png')])] };
  return app.electron
    .evaluate(
      ({ Menu }, { ids, fraction, answers }) => {
        Object.assign(globalThis.dialogStubs.answers, answers);
        const items = ids.map((id) => Menu.getApplicationMenu().getMenuItemById(id));
        const enabled = items.filter((item) => item?.enabled);
        const item = enabled[Math.floor(fraction * enabled.length)];
        item?.click();
        return item?.id;
      },
      { ...choice, answers },
    )
    .catch((error) => {
      // Now and then the inspector loses the answer of a call that it has made.
      if (!error.message.includes('garbage collected')) throw error;
      return 'a command';
    });
}

async function dragOn(selector) {
  const point = await anywhereOn(selector);
  await editor.drag(point(), point());
  return `drag on ${selector}`;
}

const MOVES = [
  () => runCommand(commands.filter(({ id }) => id.startsWith('operation.'))),
  () => runCommand(commands.filter(({ id }) => !id.startsWith('operation.'))),
  () => runCommand(commands.filter(({ id }) => /^(layer|mask|select)\./.test(id))),
  () => runCommand([{ id: 'edit.undo' }, { id: 'edit.redo' }]),
  () => dragOn(VIEWPORT),
  () => dragOn(VIEWPORT),
  () => dragOn('[role=slider], [role=listitem], li'),
  async () => {
    const { x, y } = (await anywhereOn('.editor button, .editor input, .editor [role=tab]'))();
    await app.page.mouse.click(x, y);
    return `click at ${Math.round(x)}, ${Math.round(y)}`;
  },
  async () => {
    const key = pick(KEYS);
    await app.page.keyboard.press(key);
    return `press ${key}`;
  },
];

const overlays = () => app.page.locator('[role=dialog], [role=menu]').count();

async function tidy() {
  await expect
    .poll(async () => {
      await app.page.keyboard.press('Escape');
      return overlays();
    })
    .toBe(0);
  await app.electron.evaluate(() =>
    Object.assign(globalThis.dialogStubs.answers, { open: [], save: [] }),
  );
  await app.closeAll();
}

async function act(count) {
  const recent = [];
  for (let action = 0; action < count; action++) {
    if (action % ACTIONS_A_SITTING === 0) await tidy();
    if ((await app.title()) === 'Lozenge') await runCommand([{ id: 'file.open' }]);
    recent.push(await pick(MOVES)());
    if (await overlays()) await app.page.keyboard.press(pick(['Escape', 'Escape', 'Enter']));
    const errors = app.pageErrors.map(({ stack }) => stack);
    expect(errors, `After action ${action}: ${recent.slice(-12).join('; ')}`).toEqual([]);
    if (action % 250 === 249) console.log(`${action + 1} actions`);
  }
  await tidy();
}

async function openAndClose(first, count) {
  for (let seed = first; seed < first + count; seed++) {
    const path = join(folder, `${seed}.png`);
    const background = { r: seed % 256, g: seed >> 8, b: 90 };
    await sharp({ create: { width: 800, height: 600, channels: 3, background } }).toFile(path);
    await app.open(path);
    if (seed % 50 === 49) console.log(`${seed + 1 - first} documents`);
    await app.menu('operation.invert');
    await app.closeAll();
  }
}

async function expectNoLeak(work) {
  const before = await measure();
  await work();
  const after = await measure();
  console.table({ before, after });
  for (const [name, most] of Object.entries(MOST_GROWTH)) {
    expect.soft(after[name] - before[name], name).toBeLessThanOrEqual(most);
  }
  expect(app.pageErrors).toEqual([]);
  expect(app.log()).not.toMatch(/Z main: |stopped \(|TypeError|RangeError|is not valid/);
  await expect.poll(() => readdirSync(join(app.userData, 'recovery'))).toEqual([]);
}

beforeAll(async () => {
  app = await launchApp();
  editor = editorOf(app);
  measure = await memoryMeter(app);
  files = [await newPicture(1, 160), await newPicture(2, 64), join(folder, 'work.lozenge')];
  await app.open(files[0]);
  await app.saveAs(files[2]);
  await openAndClose(10, 5);
});

afterAll(() => app?.quit());

test(`${DOCUMENTS} documents opened, edited and closed leave memory near its start`, () =>
  expectNoLeak(() => openAndClose(100, DOCUMENTS)));

test(`${ACTIONS} random actions raise no uncaught error, and the editor still works`, async () => {
  await expectNoLeak(() => act(ACTIONS));
  await app.open(await newPicture(3, 64));
  // A random command may have switched the warnings on, and they would mark the picture.
  if ((await app.menuItem('view.clipping')).checked) await app.menu('view.clipping');
  expectPixels(await app.picturePixels(pixelsOf(3, 64)), pixelsOf(3, 64));
});
