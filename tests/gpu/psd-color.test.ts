import { readdirSync, readFileSync } from 'node:fs';
import { openInput } from '@main/jobs/open/input';
import { planDocument } from '@shared/planning/layers/plan-document';
import { describe, expect, test } from 'vitest';
import { builtInProfile, decode, fileOf, hasMagick, magickFile } from '../support/codecs';
import { meanDifference, shared } from '../support/codecs';
import { engine } from '../support/gpu';
import { hasSharedImages } from '../support/paths';
import { drawPixels, pixelAt } from '../support/pictures';
import { loadPsd, savePsd } from '../support/psd';

async function open(path) {
  const input = await openInput(path);
  try {
    const pixels = await engine.read(
      (await planDocument(input.plannerFor(engine), input.document)).at(0),
    );
    return { pixels, notices: input.notices };
  } finally {
    await input.close();
  }
}

describe('adjustments in a grey PSD', () => {
  const REST = { shadowInput: 0, highlightInput: 255, shadowOutput: 0, highlightOutput: 255 };
  const levels = (more) => ({ ...REST, midtoneInput: 1, ...more });
  const line = (from, to) => [
    { input: 0, output: from },
    { input: 255, output: to },
  ];

  test.each([
    [{ type: 'levels', channels: [levels(), levels({ highlightInput: 170 })] }, 150],
    [{ type: 'curves', channels: [[], line(255, 0)] }, 155],
    [{ type: 'curves', channels: [line(0, 51), line(255, 0)] }, 31],
    [{ type: 'posterize', levels: 4 }, 85],
    [{ type: 'exposure', exposure: 2.2, offset: 0, gamma: 1 }, 201],
  ])('%j', async (adjustment, level) => {
    const imageData = drawPixels(2, 2, 'u8', () => [100, 100, 100, 255]);
    const children = [{ imageData }, { adjustment }];
    const bytes = readFileSync(savePsd('grey.psd', { width: 2, height: 2, children }));
    // The library writes only RGB, so the colour mode is set afterwards.
    bytes.writeUInt16BE(1, 24);
    const { pixels } = await open(fileOf(bytes, 'psd'));
    expect(pixelAt(pixels, 0, 0)).toEqual([level, level, level, 255]);
  });

  const features = hasSharedImages ? readdirSync(shared('psd-features')) : [];
  test
    .skipIf(!hasSharedImages)
    .each([
      'everyday/grey-levels.psd',
      ...features
        .filter((name) => /adjustments_(.*grayscale|exposure|huesaturation)/.test(name))
        .map((name) => `psd-features/${name}`),
    ])('%s looks as in Photoshop', async (name) => {
    const { imageData, bitsPerChannel } = loadPsd(shared(name));
    const merged = { ...imageData, format: bitsPerChannel === 16 ? 'u16' : 'u8' };
    expect(meanDifference((await open(shared(name))).pixels, merged)).toBeLessThan(1);
  });
});

describe.skipIf(!hasMagick)('a CMYK PSD', () => {
  const colors = drawPixels(16, 16, 'u8', (x, y) => [x * 16, y * 16, 90, 255]);

  test.each([
    ['8', true],
    ['16', true],
    ['8', false],
  ])(
    'of %s bits looks as the same inks do in a TIFF, with a profile: %s',
    async (depth, tagged) => {
      const profile = tagged ? `-profile ${await builtInProfile('cmyk')}` : '';
      const options = `-alpha off -colorspace CMYK ${profile} -depth ${depth}`;
      const expected = (await decode(magickFile(colors, 'tif', options))).pixels;
      const layered = readFileSync(magickFile(colors, 'psd', options));
      // The same file with an empty section for its layers.
      const resources = 30 + layered.readUInt32BE(26);
      const layers = resources + 4 + layered.readUInt32BE(resources);
      const merged = layered.subarray(layers + 4 + layered.readUInt32BE(layers));
      const flat = Buffer.concat([layered.subarray(0, layers), Buffer.alloc(4), merged]);
      for (const bytes of [layered, flat]) {
        const { pixels, notices } = await open(fileOf(bytes, 'psd'));
        expect(meanDifference(pixels, expected)).toBeLessThan(0.5);
        expect(notices).toEqual([]);
      }
    },
  );
});
