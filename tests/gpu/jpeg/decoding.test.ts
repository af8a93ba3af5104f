import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openImage } from '@main/formats';
import { sourcePicture } from '@shared/engine/picture';
import { samplePixels } from '@shared/pixels/pixel-source';
import { describe, expect, test } from 'vitest';
import { fileOf, installed, toSharp } from '../../support/codecs';
import { engine as plainEngine } from '../../support/gpu';
import { busyPixels, codingEngine, crampedCodingEngine, libjpegPixels } from '../../support/jpeg';
import { hasSharedImages, sharedImages } from '../../support/paths';
import { drawPixels, expectPixels, seededRandom } from '../../support/pictures';

const hasCjpeg = installed('cjpeg', '-version');

function cjpeg({ width, height, data }, ...options) {
  const rgb = data.filter((_, at) => at % 4 < 3);
  const input = Buffer.concat([Buffer.from(`P6 ${width} ${height} 255\n`), rgb]);
  return execFileSync('cjpeg', options.map(String), { input, stdio: 'pipe' });
}

const jpegOf = (pixels, options) => toSharp(pixels).removeAlpha().jpeg(options).toBuffer();

/** `onGpu` says whether the GPU took it. If so, the host is not asked for pixels. */
async function open(bytes, engine = codingEngine) {
  let onGpu = false;
  const checkOnGpu = async ({ decoder }) => (onGpu = await decoder.check(engine));
  const image = await openImage(fileOf(bytes, 'jpg'), { checkOnGpu });
  const read = () => Promise.reject(new Error('The host was asked for pixels.'));
  return { onGpu, image: onGpu ? { ...image, read } : image };
}

function expectSame(actual, expected) {
  // The slow comparison only serves to say where they differ.
  if (Buffer.compare(actual.data, expected.data) !== 0) expectPixels(actual, expected);
}

async function expectDecoded(bytes, engine = codingEngine) {
  const { onGpu, image } = await open(bytes, engine);
  expect(onGpu).toBe(true);
  expectSame(await engine.read(sourcePicture(image)), await libjpegPixels(bytes));
}

describe('decoding on the GPU gives libjpeg’s pixels', () => {
  test.skipIf(!hasCjpeg).each(['1x1', '2x1', '1x2', '2x2', 'grey'])(
    'for sampling %s, at odd sizes, with and without restarts',
    async (sampling) => {
      const random = seededRandom(sampling.charCodeAt(0) + sampling.charCodeAt(2));
      const upTo = (most) => Math.floor(random() * most);
      for (let seed = 0; seed < 12; seed++) {
        const pixels = busyPixels(5 + upTo(seed < 4 ? 14 : 130), 5 + upTo(90), seed);
        const bytes = cjpeg(
          pixels,
          ...(sampling === 'grey' ? ['-grayscale', '-sample', '2x2'] : ['-sample', sampling]),
          ...['-quality', [100, 20 + upTo(80), 12][seed % 3]],
          ...(seed % 2 ? ['-restart', `${1 + upTo(9)}B`] : []),
          ...(seed % 4 > 1 ? ['-optimize'] : []),
        );
        await expectDecoded(bytes, seed === 5 ? crampedCodingEngine : codingEngine);
      }
    },
  );

  test('in every orientation, in parts and in steps', async () => {
    for (let orientation = 1; orientation <= 8; orientation++) {
      const picture = toSharp(busyPixels(99, 70, orientation)).removeAlpha();
      const bytes = await picture.withMetadata({ orientation }).jpeg().toBuffer();
      const whole = await libjpegPixels(bytes);
      const { image } = await open(bytes, crampedCodingEngine);
      for (const [step, rect] of [
        [1, { x: 31, y: 17, width: 38, height: 50 }],
        [2, { x: 9, y: 0, width: 26, height: 35 }],
        [32, { x: 0, y: 0, width: 3, height: 3 }],
      ] as const) {
        const part = await crampedCodingEngine.read(sourcePicture(image, 0, step), { rect });
        expectSame(part, samplePixels(whole, rect, step));
      }
    }
  });

  test('across a plain area, where readings do not fall into step', async () => {
    const plain = drawPixels(2400, 1600, 'u8', (x, y) => [y < 16 ? x % 251 : 255, 255, 255, 255]);
    await expectDecoded(await jpegOf(plain, { optimiseCoding: false }));
  });

  test('again after the cache has dropped the compressed data', async () => {
    const bytes = await jpegOf(busyPixels(90, 60));
    const { image } = await open(bytes, crampedCodingEngine);
    await crampedCodingEngine.emptyCache();
    expectSame(await crampedCodingEngine.read(sourcePicture(image)), await libjpegPixels(bytes));
    expect(crampedCodingEngine.memory).toBeLessThanOrEqual(crampedCodingEngine.settings.budget);
  });

  test.skipIf(!hasSharedImages)('for every JPEG that other programs made', async () => {
    const taken = [];
    for (const name of readdirSync(sharedImages, { recursive: true }).sort()) {
      if (!/\.jpe?g$/i.test(name)) continue;
      const bytes = readFileSync(join(sharedImages, name));
      const opened = await open(bytes).catch(() => undefined);
      // Values that are converted to another profile on the way in are the host's.
      if (opened?.onGpu && opened.image.decoder) {
        taken.push(name.replace('\\', '/'));
        const onHost = await openImage(join(sharedImages, name));
        const rect = { x: 0, y: 0, width: onHost.width, height: onHost.height };
        const expected = await onHost.read({ rect, frame: 0, step: 1 });
        expectSame(await codingEngine.read(sourcePicture(opened.image)), expected);
      }
    }
    expect(taken.length).toBeGreaterThanOrEqual(24);
    expect(taken).toEqual(
      expect.arrayContaining(['everyday/gain-map.jpg', 'everyday/motion.jpg', 'photos/jolla.jpg']),
    );
    expect(taken).not.toContain('everyday/cmyk.jpg');
  });
});

describe('what the GPU does not take', () => {
  const outcome = (opening, engine) =>
    opening.then(
      async (image) => ({
        notices: image.notices,
        pixels: Buffer.from((await engine.read(sourcePicture(image))).data).toString('base64'),
      }),
      ({ code, message }) => ({ code, reason: message.replace(/\S+\.jpg/, '') }),
    );

  test('a progressive file goes to the host', async () => {
    const bytes = await jpegOf(busyPixels(40, 30), { progressive: true });
    const { onGpu, image } = await open(bytes);
    expect(onGpu).toBe(false);
    expectSame(await codingEngine.read(sourcePicture(image)), await libjpegPixels(bytes));
  });

  test('a file with changed, lost or added bytes opens or fails just as without a GPU', async () => {
    const random = seededRandom(16);
    const upTo = (most) => Math.floor(random() * most);
    const sound = [await jpegOf(busyPixels(70, 50, 3), { quality: 80 })];
    if (hasCjpeg) sound.push(cjpeg(busyPixels(50, 40, 4), '-restart', '2B', '-sample', '2x1'));
    const taken = { true: 0, false: 0 };
    for (let trial = 0; trial < Number(process.env.JPEG_FUZZ_TRIALS ?? 120); trial++) {
      const whole = sound[trial % sound.length];
      const at =
        4 + upTo(trial % 3 === 0 ? whole.indexOf('\xff\xda', 0, 'latin1') + 12 : whole.length - 4);
      const [lost, added] = [
        [1, [upTo(256)]],
        [1, [whole[at] ^ (1 << upTo(8))]],
        [1 + upTo(9), []],
        [0, [upTo(256)]],
        [1, [0xff]],
      ][upTo(5)];
      const bytes = Buffer.concat([
        whole.subarray(0, at),
        Buffer.from(added),
        whole.subarray(at + lost),
      ]);
      const opening = open(bytes).then(({ onGpu, image }) => (taken[onGpu]++, image));
      const withGpu = await outcome(opening, codingEngine);
      const onHost = openImage(fileOf(bytes, 'jpg')).then((image) => ({
        ...image,
        decoder: undefined,
      }));
      expect(withGpu, `trial ${trial}`).toEqual(await outcome(onHost, plainEngine));
    }
    expect(taken.true).toBeGreaterThan(10);
    expect(taken.false).toBeGreaterThan(3);
  });
});
