import { copyFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { batch, filesIn, lozenge } from '../support/cli';
import { drawPixels } from '../support/pictures';
import { loadPsd, savePsd } from '../support/psd';

const flat = (width, color) => drawPixels(width, 1, 'u8', () => color);
const path = savePsd('in.psd', {
  width: 2,
  height: 1,
  children: [
    { name: 'Paper', imageData: flat(2, [200, 100, 50, 255]) },
    { name: 'Ink', blendMode: 'multiply', imageData: flat(1, [255, 0, 255, 255]) },
  ],
});
const folder = dirname(path);

test('apply carries layers from PSD to OpenRaster and back, and info counts them', async () => {
  expect(await lozenge(folder, 'apply', 'in.psd', '-o', 'out.ora')).toMatchObject({ status: 0 });
  const { stdout } = await lozenge(folder, 'info', 'out.ora', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ width: 2, height: 1, layers: 2, depth: 8 });
  await lozenge(folder, 'apply', 'out.ora', '-o', 'back.psd');
  const { children } = loadPsd(join(folder, 'back.psd'));
  expect(children).toMatchObject([{ name: 'Paper' }, { name: 'Ink', blendMode: 'multiply' }]);
});

test('a batch edits the composite, and says so when that costs the layers', async () => {
  mkdirSync(join(folder, 'many'));
  copyFileSync(path, join(folder, 'many', 'a.psd'));
  await batch(folder, 'many', '-o', 'done', '--op', 'flip');
  const { files } = await batch(folder, 'many', '-o', 'done', '--op', 'flip', '--format', 'psd');
  expect(filesIn(join(folder, 'done')).filter((name) => !name.startsWith('.'))).toEqual([
    'a.png',
    'a.psd',
  ]);
  const pixels = await sharp(join(folder, 'done', 'a.png'))
    .removeAlpha()
    .raw()
    .toBuffer();
  expect([...pixels]).toEqual([200, 100, 50, 200, 0, 50]);
  expect(JSON.stringify(files)).toContain('The layers were merged');
});

test('live text survives a project, and is reported as lost only where it is', async () => {
  const { width, height, children } = loadPsd(path);
  const title = { name: 'Title', imageData: children[0].imageData, text: { text: 'Hello' } };
  const versionInfo = { hasRealMergedData: true, writerName: '', readerName: '', fileVersion: 1 };
  const source = savePsd('text.psd', {
    ...{ width, height, children: [title] },
    imageResources: { versionInfo },
  });
  const said = async (input, output) =>
    (await lozenge(folder, 'apply', input, '-o', output)).stderr;
  expect(await said(source, 'text.png')).toBe('');
  expect(await said(source, 'text.psd')).toBe('');
  expect(await said(source, 'text.lozenge')).not.toContain('turned into pixels');
  expect(await said('text.lozenge', 'again.psd')).toMatch(/^(.* is not installed\..*\n)?$/);
  expect(loadPsd(join(folder, 'again.psd')).children[0].text.text).toBe('Hello');
});
