import { installedFonts } from '@main/system/fonts/installed-fonts';
import { createBlankDocument, layerDefaults } from '@shared/document/create';
import { documentSchema } from '@shared/document/schema';
import { rectOf } from '@shared/base/geometry/rect';
import { planLettering } from '@shared/imaging/lettering/plan-lettering';
import { planDocument } from '@shared/planning/layers/plan-document';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { coverageOf } from '../reference/drawing';
import { crampedEngine, engine, plannerFor, render, sourceOf } from '../support/gpu';
import { drawPixels, expectPixels, pixelAt } from '../support/pictures';

const PLAIN = {
  font: 'sans-serif',
  size: 24,
  bold: false,
  italic: false,
  align: 'left',
  color: 'black',
};
const families = await installedFonts.families();
const black = (width, height) => drawPixels(width, height, 'u8', () => [0, 0, 0, 255]);

async function glyphs(text, style = {}) {
  const source = await installedFonts.draw({ ...PLAIN, text, ...style });
  return source.read({ rect: rectOf(source), frame: 0, step: 1 });
}

/** The edges of the pixels in which a channel is over half. */
function inkOf(pixels, channel = 3, rows = [0, pixels.height]) {
  const [across, down] = [[], []];
  for (let y = Math.floor(rows[0]); y < rows[1]; y++) {
    for (let x = 0; x < pixels.width; x++) {
      if (pixelAt(pixels, x, y)[channel] < 128) continue;
      across.push(x);
      down.push(y);
    }
  }
  const [left, right] = [Math.min(...across), Math.max(...across) + 1];
  return { left, right, width: right - left, top: down[0], bottom: down.at(-1) + 1 };
}

test.each([1, 4, 6.5])(
  'an outline of %f stands that far from the edge, smoothly',
  async (outline) => {
    const disc = (radius) => (x, y) => Math.hypot(x - 12.3, y - 11.6) <= radius;
    const dot = drawPixels(24, 24, 'u8', (x, y) => [0, 0, 0, 255 * coverageOf(disc(9), x, y)]);
    const ink = { color: [0, 1, 0, 1], outline, outlineColor: [1, 0, 0, 1] };
    const plan = planLettering({ ...sourceOf(dot), x: 0, y: 0 }, ink);
    const expected = drawPixels(plan.width, plan.height, 'u8', (x, y) => {
      const [inner, outer] = [9, 9 + outline].map((r) =>
        coverageOf(disc(r), x + plan.x, y + plan.y),
      );
      const alpha = inner + outer * (1 - inner);
      return [255 - (255 * inner) / alpha, (255 * inner) / alpha, 0, 255 * alpha];
    });
    const drawn = await engine.read(plan.at(0));
    // The edge is within a third of a pixel of where it should be.
    expectPixels(drawn, expected, { tolerance: 85, visibleFrom: 0.01 });
    expectPixels(await crampedEngine.read(plan.at(0)), drawn);
  },
);

test('markup in the text is drawn as it was typed', async () => {
  const text = '&lt;b&gt;1 &amp; 2&lt;/b&gt;';
  const { info } = await sharp({ text: { text, font: 'sans-serif 24', dpi: 72, rgba: true } })
    .raw()
    .toBuffer({ resolveWithObject: true });
  expect(Math.abs(inkOf(await glyphs('<b>1 & 2</b>')).width - info.width)).toBeLessThan(3);
  expectPixels(await glyphs('a\u0000b\ud800'), await glyphs('ab'));
  expect(inkOf(await glyphs('a', { font: 'No "such" <font>' })).width).toBeGreaterThan(5);
});

test('a line keeps its place as taller and deeper letters are typed', async () => {
  const [short, tall] = [await glyphs('xa'), await glyphs('xaHg')];
  const start = (pixels) => drawPixels(12, pixels.height, 'u8', (x, y) => pixelAt(pixels, x, y));
  expectPixels(start(tall), start(short));
  expect((await glyphs('')).data.some(Boolean)).toBe(false);
});

test.each(['i\nlonger', 'א\nשלום שלום'])(
  '%j is aligned to the side that is named',
  async (text) => {
    const firstLine = async (align) => {
      const pixels = await glyphs(text, { align });
      const { left, right } = inkOf(pixels, 3, [0, pixels.height / 2]);
      return (left + right) / 2 / pixels.width;
    };
    expect(await firstLine('left')).toBeLessThan(0.2);
    expect(await firstLine('center')).toBeCloseTo(0.5, 1);
    expect(await firstLine('right')).toBeGreaterThan(0.8);
  },
);

test.skipIf(!families.includes('Noto Color Emoji'))('emoji keep their colours', async () => {
  const write = (color) =>
    render(black(90, 50), [{ op: 'text', text: '😀 l', size: 32, bold: true, color }]);
  const [red, blue] = [await write('red'), await write('blue')];
  const { left, right, top, bottom } = inkOf(red, 0);
  const [face, letter] = [left + 18, right - 2].map((x) => [x, (top + bottom) >> 1]);
  expect(pixelAt(blue, ...face)).toEqual(pixelAt(red, ...face));
  expect(pixelAt(blue, ...face)[0]).toBeGreaterThan(200);
  expect(pixelAt(red, ...letter)).toEqual([255, 0, 0, 255]);
  expect(pixelAt(blue, ...letter)).toEqual([0, 0, 255, 255]);
});

test('a text layer and the operation give the same pixels', async () => {
  const style = { ...PLAIN, text: 'Ωмир\nمرحبا 😀', color: 'gold', outline: 2 };
  const layer = { ...layerDefaults('Text', { x: 7, y: 5 }), kind: 'text', outlineColor: 'red' };
  const blank = createBlankDocument({ width: 120, height: 90 }, 'black', 'u8');
  const document = documentSchema.parse({
    ...blank,
    layers: [...blank.layers, { ...layer, ...style }],
  });
  const edit = { op: 'text', ...style, 'outline-color': 'red', anchor: 'top-left', x: 5, y: 3 };
  const written = await render(black(120, 90), [edit]);
  expectPixels(
    await engine.read((await planDocument(plannerFor(engine), document)).at(0)),
    written,
  );
  expect(inkOf(written, 0).width).toBeGreaterThan(50);
});

test('one watermark takes the same share of any picture', async () => {
  const edit = { op: 'text', text: 'HELD', width: '50%', anchor: 'bottom-right', x: '10%' };
  for (const [width, height] of [
    [120, 200],
    [300, 90],
  ]) {
    const { left, right } = inkOf(await render(black(width, height), [edit]), 0);
    expect(left / width).toBeCloseTo(0.4, 1);
    expect(right / width).toBeCloseTo(0.9, 1);
  }
  const turned = inkOf(await render(black(120, 200), [{ ...edit, angle: 90 }]), 0);
  expect(Math.abs(turned.bottom - turned.top - 60)).toBeLessThan(6);
});

test('text that cannot be drawn says why', async () => {
  const write = (values) => render(black(8, 8), [{ op: 'text', text: 'a', ...values }]);
  await expect(write({ text: 'wide '.repeat(50), size: 4000 })).rejects.toThrow(
    'too large to draw',
  );
  if (families.length === 0) return;
  await expect(write({ font: `${families[0]}x` })).rejects.toThrow(/not installed\. Did you mean/);
});

test('the operation wraps, shrinks and colours words within its box', async () => {
  const edit = {
    op: 'text',
    text: 'a rather long caption',
    size: 60,
    color: 'lime',
    runs: 'long: color=red',
  };
  const box = { 'box-width': '50%', 'box-height': 50, shrink: true, anchor: 'bottom-right', x: 10 };
  const written = await render(black(160, 80), [{ ...edit, ...box }]);
  const [green, red] = [inkOf(written, 1), inkOf(written, 0)];
  for (const { left, right, top } of [green, red])
    expect([left >= 70, right <= 150, top >= 30]).toEqual([true, true, true]);
  expect(green.bottom - green.top).toBeGreaterThan(25);
  expect(red.width).toSatisfy((width) => width > 15 && width < 40);
  await expect(render(black(8, 8), [{ ...edit, shrink: true }])).rejects.toThrow('needs box-width');
});
