import { createBlankLayer, createFillLayer } from '@shared/document/create';
import { createEffect } from '@shared/document/effects';
import { stylingSchema } from '@shared/document/effects/styling';
import { createLayerMask } from '@shared/document/mask-edits';
import { maskOfShape } from '@shared/document/marks/mask';
import { resizeImage } from '@shared/editing/canvas-edits';
import { documentOfMerge, mergedBounds, mergingDown, rasterising } from '@shared/editing/merging';
import { gradientThrough } from '@shared/pixels/color/fill';
import { planDocument } from '@shared/planning/layers/plan-document';
import { describe, expect, test } from 'vitest';
import { EVERY_EFFECT, styled } from '../support/effects';
import { crampedEngine, engine, plannerFor } from '../support/gpu';
import { background, documentOf, group, image, IMAGES } from '../support/layers';
import { drawPixels, expectPixels, pixelAt } from '../support/pictures';

const CANVAS = { x: 0, y: 0, width: 40, height: 32 };
const BOX = { x: 12, y: 8, width: 16, height: 12 };
const CLOSE = { tolerance: 1, visibleFrom: 0.01 };
const [GREY, RED, BLUE] = [
  [200, 200, 200, 255],
  [255, 0, 0, 255],
  [0, 0, 255, 255],
];

const paper = createBlankLayer('Paper', CANVAS, '#c8c8c8');
const box = (more) => ({ ...createBlankLayer('Box', BOX, 'red'), ...more });
const inBox = (x, y) => x >= 12 && x < 28 && y >= 8 && y < 20;
const mix = (from, to, share) => from.map((own, at) => Math.round(own + (to[at] - own) * share));
const expected = (color) => drawPixels(40, 32, 'u8', color);
const plan = (document, on = engine, images = IMAGES) =>
  planDocument(plannerFor(on, images), document);

async function draw(layers, { on = engine, level = 0, images, canvas = CANVAS } = {}) {
  return on.read((await plan(documentOf(layers, canvas), on, images)).at(level));
}

/** The box under a tent that reaches `size` pixels. */
function blurredBox(x, y, size) {
  let [sum, total] = [0, 0];
  for (let down = -size; down <= size; down++) {
    for (let across = -size; across <= size; across++) {
      const weight = (size - Math.abs(across)) * (size - Math.abs(down));
      total += weight;
      if (inBox(x + across, y + down)) sum += weight;
    }
  }
  return sum / total;
}

describe('effects', () => {
  test('shadows are the blurred shape, moved away from the light', async () => {
    const cast = { color: 'blue', blend: 'normal', opacity: 0.5, angle: 143, distance: 5, size: 4 };
    const effects = [createEffect('drop-shadow', cast), createEffect('inner-shadow', cast)];
    const wanted = expected((x, y) => {
      const shadow = blurredBox(x - 4, y - 3, 4);
      return inBox(x, y) ? mix(RED, BLUE, (1 - shadow) / 2) : mix(GREY, BLUE, shadow / 2);
    });
    for (const on of [engine, crampedEngine])
      expectPixels(await draw([paper, styled(box(), effects)], { on }), wanted, CLOSE);
  });

  test('strokes have round corners outside, and stay when the fill has gone', async () => {
    const effects = [
      createEffect('stroke', { size: 2, position: 'inside', fill: 'red', opacity: 0.5 }),
      createEffect('stroke', { size: 4, fill: 'blue' }),
    ];
    const wanted = expected((x, y) => {
      const away = Math.hypot(Math.max(12 - x, x - 27, 0), Math.max(8 - y, y - 19, 0));
      if (away > 0) return mix(GREY, BLUE, Math.min(1, Math.max(0, 5 - away)));
      return inBox(x - 2, y - 2) && inBox(x + 2, y + 2) ? GREY : mix(GREY, RED, 0.5);
    });
    expectPixels(await draw([paper, styled(box(), effects, { fillOpacity: 0 })]), wanted, CLOSE);
  });

  test('an overlay covers what is clipped, and opacity fades it all as one', async () => {
    const overlay = createEffect('color-overlay', { color: 'blue', opacity: 0.5 });
    const clipped = { ...createBlankLayer('Clipped', CANVAS, 'black'), clipped: true };
    expectPixels(
      await draw([paper, styled(box({ opacity: 0.5 }), [overlay]), clipped]),
      expected((x, y) => (inBox(x, y) ? [100, 100, 164, 255] : GREY)),
      CLOSE,
    );
  });

  test('fill opacity weakens the colour of a burning mode, where opacity fades its result', async () => {
    const burn = box({ blend: 'linear-burn' });
    const middle = async (layer) => pixelAt(await draw([paper, layer]), 20, 14);
    expect(await middle(styled(burn, [], { fillOpacity: 0.4 }))).toEqual([200, 98, 98, 255]);
    expect(await middle({ ...burn, opacity: 0.4 })).toEqual([200, 120, 120, 255]);
  });

  test('dissolve shows a share of the pixels, whole, at any tile size', async () => {
    const layers = [
      paper,
      { ...createBlankLayer('Red', CANVAS, 'red'), blend: 'dissolve', opacity: 0.25 },
    ];
    const pixels = await draw(layers);
    const greens = pixels.data.filter((_, at) => at % 4 === 1);
    expect(new Set(greens)).toEqual(new Set([0, 200]));
    expect(greens.filter((green) => green === 0).length / greens.length).toBeCloseTo(0.25, 1);
    expectPixels(await draw(layers, { on: crampedEngine }), pixels);
  });

  test('a gradient spans what shows of a layer, and not its clear margin', async () => {
    const images = { spot: expected((x, y) => (inBox(x, y) ? RED : [0, 0, 0, 0])) };
    const gradient = { ...gradientThrough('black', 'white'), angle: 0, smoothness: 0 };
    const layer = styled(image('spot', 0, 0), [createEffect('gradient-overlay', { gradient })]);
    const grey = (x) => mix([0, 0, 0, 255], [255, 255, 255, 255], (x - 12) / 16);
    expectPixels(
      await draw([paper, layer], { images }),
      expected((x, y) => (inBox(x, y) ? grey(x) : GREY)),
      CLOSE,
    );
  });

  test('all of them together are the same at any tile size, and in a group', async () => {
    const layer = styled(image('wide', 9, 9), EVERY_EFFECT);
    const pixels = await draw([background(), layer]);
    expectPixels(await draw([background(), group([layer])], { on: crampedEngine }), pixels, CLOSE);
  });

  test('a preview is the picture, smaller', async () => {
    const shadow = createEffect('drop-shadow', { size: 8, distance: 4, angle: 90 });
    const layers = [paper, styled(box(), [shadow])];
    const full = await draw(layers);
    const halved = drawPixels(20, 16, 'u8', (x, y) => {
      const row = (down) => mix(pixelAt(full, 2 * x, down), pixelAt(full, 2 * x + 1, down), 0.5);
      return mix(row(2 * y), row(2 * y + 1), 0.5);
    });
    expectPixels(await draw(layers, { level: 1 }), halved, { tolerance: 3 });
  });

  test('a group and a merge are large enough for them, and rasterising keeps them', async () => {
    const layer = styled(box(), [createEffect('stroke', { size: 3 })]);
    const lower = createBlankLayer('Clear', BOX);
    const document = documentOf([lower, layer], CANVAS);
    const alone = await draw([layer]);
    expectPixels(await draw([group([layer], { passThrough: false })]), alone);
    const merge = mergingDown(document, layer);
    const bounds = mergedBounds(merge, (await plan(document)).layers);
    expect(bounds).toEqual({ x: 9, y: 5, width: 22, height: 18 });
    expectPixels(await draw(documentOfMerge(document, merge, bounds).layers), alone);
    const { drawn, kept } = rasterising(layer);
    expect([drawn[0].styling, kept.styling]).toEqual([undefined, layer.styling]);
  });

  test('Image Size scales their lengths, and nothing else', () => {
    const document = documentOf([paper, styled(box(), EVERY_EFFECT)], CANVAS);
    const { styling } = resizeImage(document, CANVAS, { width: 100, height: 80 }).layers[1];
    expect(styling.effects[0]).toEqual({ ...EVERY_EFFECT[0], size: 10, distance: 7.5 });
    expect(stylingSchema.parse(JSON.parse(JSON.stringify(styling)))).toEqual(styling);
  });

  test.each([
    ['a size that is too large', [createEffect('stroke', { size: 1e6 })]],
    ['a colour that is none', [createEffect('satin', { color: 'sheen' })]],
    ['two bevels', [createEffect('bevel'), createEffect('bevel')]],
  ])('a project cannot have %s', (_, effects) => {
    expect(stylingSchema.safeParse(styled({}, effects).styling).success).toBe(false);
  });
});

describe('fill layers', () => {
  test.each([
    ['linear', (along) => along / 2 + 0.5],
    ['radial', Math.hypot],
    ['reflected', Math.abs],
    ['diamond', (along, across) => Math.abs(along) + Math.abs(across)],
  ])('a %s gradient spans its box, and covers the canvas', async (style, position) => {
    const fill = { ...gradientThrough('red', 'blue'), style, angle: 0, smoothness: 0 };
    const wanted = expected((x, y) => {
      const share = position((x - 20) / 8, (y - 14) / 8);
      return mix(RED, BLUE, Math.min(1, Math.max(0, share)));
    });
    expectPixels(await draw([createFillLayer('Fill', BOX, fill)]), wanted, CLOSE);
  });

  test('a feather softens a mask evenly about its edge', async () => {
    const layer = createFillLayer('Fill', CANVAS, 'red');
    const images = { half: expected((x) => (x < 20 ? [255, 255, 255, 255] : [0, 0, 0, 255])) };
    const shape = maskOfShape({ kind: 'image', source: 'half', offset: { x: 0, y: 0 } });
    const mask = { ...createLayerMask(layer, shape), feather: 2 };
    const pixels = await draw([{ ...layer, mask }], { images });
    // The normal distribution, at 1.25 and 0.25 deviations on each side.
    [0.894, 0.599, 0.401, 0.106].forEach((share, index) =>
      expect(pixelAt(pixels, [17, 19, 20, 22][index], 16)[3] / 255).toBeCloseTo(share, 1),
    );
  });
});
