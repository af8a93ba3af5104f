import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { openImage } from '@main/formats';
import { encodeImage } from '@main/jobs/write';
import { sourcePicture } from '@shared/engine/picture';
import { codesOf, isValidTable, optimalTable } from '@shared/imaging/jpeg/huffman';
import { cutOut } from '@shared/imaging/passes/overlay';
import { expect, test } from 'vitest';
import { createEngine, planEdits, sourceOf } from '../../support/gpu';
import { busyPixels, codingEngine, crampedCodingEngine, libjpegPixels } from '../../support/jpeg';
import { hasSharedImages, sharedImages } from '../../support/paths';
import { drawPixels, randomPixels, seededRandom } from '../../support/pictures';

/** A software adapter takes minutes over whole photographs. */
const LONGEST_SIDE = codingEngine.settings.software && !process.env.JPEG_WHOLE ? 93 : Infinity;

const hostEngine = createEngine({ codecPixels: Infinity });

async function encode(engine, picture, options, original) {
  const before = engine.counts.tilesReadBack;
  const { data } = await encodeImage({
    ...{ engine, original, frames: 1, unedited: false },
    picture: async () => picture,
    options: { format: 'jpeg', ...options },
  });
  return { data, onGpu: engine.counts.tilesReadBack === before };
}

async function expectAsLibjpeg(picture, options, { engine = codingEngine, original } = {}) {
  const ours = await encode(engine, picture, options, original);
  const theirs = await encode(hostEngine, picture, options, original);
  expect([ours.onGpu, theirs.onGpu]).toEqual([true, false]);
  const [a, b] = await Promise.all([ours, theirs].map(({ data }) => libjpegPixels(data)));
  expect([a.width, a.height, a.data.equals(b.data)]).toEqual([b.width, b.height, true]);
  // A byte or two of stuffing is chance.
  expect(ours.data.length).toBeLessThanOrEqual(
    Math.max(1.01 * theirs.data.length, theirs.data.length + 4),
  );
}

const pictureOf = (pixels) => sourcePicture(sourceOf(pixels, { opaque: true }));

test.each(['4:2:0', '4:4:4'])('%s decodes as libjpeg’s file does, at any size', async (chroma) => {
  const random = seededRandom(chroma.charCodeAt(2));
  const upTo = (most) => 1 + Math.floor(random() * most);
  for (let seed = 0; seed < 14; seed++) {
    const most = seed < 8 ? 20 : 120;
    const pixels =
      seed === 9
        ? randomPixels(57, 41, 'u8', { opaque: true })
        : busyPixels(upTo(most), upTo(most), seed);
    const quality = [100, upTo(100), 1][seed % 3];
    await expectAsLibjpeg(pictureOf(pixels), { chroma, quality });
  }
});

test('a plain picture, with one symbol to a table', () =>
  expectAsLibjpeg(pictureOf(drawPixels(40, 24, 'u8', () => [128, 128, 128, 255])), {}));

test('an edited picture with transparency, in tiny tiles and short dispatches', async () => {
  const plan = await planEdits(randomPixels(75, 53), [{ op: 'rotate', angle: 7 }]);
  await expectAsLibjpeg(plan.at(0), { quality: 70 }, { engine: crampedCodingEngine });
});

test('a limit on the size is met', async () => {
  const picture = pictureOf(busyPixels(120, 90, 2));
  const { data, onGpu } = await encode(codingEngine, picture, { maxBytes: 2500 });
  expect(onGpu).toBe(true);
  expect(data.length).toBeGreaterThan(2300);
  expect(data.length).toBeLessThanOrEqual(2500);
});

test('a progressive file is left to the host', async () => {
  const picture = pictureOf(busyPixels(30, 20));
  expect((await encode(codingEngine, picture, { progressive: true })).onGpu).toBe(false);
});

test.skipIf(!hasSharedImages)('real photographs, with their metadata', async () => {
  const names = readdirSync(sharedImages, { recursive: true }).filter((name) =>
    /\.jpe?g$/i.test(name),
  );
  let compared = 0;
  for (const name of names) {
    const original = await openImage(join(sharedImages, name)).catch(() => undefined);
    if (!original || original.info.colorModel === 'grey') continue;
    const whole = sourcePicture({ ...original, decoder: undefined });
    const [width, height] = [whole.width, whole.height].map((side) => Math.min(side, LONGEST_SIDE));
    const picture = cutOut(whole, {
      x: whole.width - width,
      y: whole.height - height,
      width,
      height,
    });
    await expectAsLibjpeg(picture, { progressive: false }, { original });
    compared++;
  }
  expect(compared).toBeGreaterThan(25);
});

test('no code is longer than 16 bits, however uneven the counts', () => {
  const counts = Array.from({ length: 40 }, (_, symbol) => Math.round(1.7 ** symbol));
  const table = optimalTable(counts);
  expect(isValidTable(table)).toBe(true);
  expect(codesOf(table).map(({ symbol }) => symbol)).toEqual([...counts.keys()].reverse());
  expect(codesOf(table)[0].length).toBe(1);
});
