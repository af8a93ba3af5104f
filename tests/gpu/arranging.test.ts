import { layerDefaults } from '@shared/document/create';
import { createEffect } from '@shared/document/effects';
import { NO_STYLING } from '@shared/document/effects/styling';
import { maskOfShape } from '@shared/document/marks/mask';
import { createLayerMask } from '@shared/document/mask-edits';
import { boxOf, outlineOf, stretchLayer } from '@shared/editing/transforming';
import { sizeByRule } from '@shared/files/output/output-size';
import { resizedForExport } from '@shared/files/output/resized';
import { planDocument } from '@shared/planning/layers/plan-document';
import { expect, test } from 'vitest';
import { engine, plannerFor } from '../support/gpu';
import { documentOf, group, image, IMAGES } from '../support/layers';
import { expectPixels } from '../support/pictures';

const CANVAS = { x: 0, y: 0, width: 24, height: 18 };
const planOf = (document) => planDocument(plannerFor(engine, IMAGES), document);

/** At a number of times its size. */
const button = (times) => ({
  ...layerDefaults('Button', { x: 3 * times, y: 4 * times }),
  ...{ kind: 'shape', shape: 'rectangle', extent: { x: 12 * times, y: 8 * times } },
  ...{ fill: 'white', stroke: 'red', strokeWidth: 2 * times, radius: 3 * times },
});

test('a group is handled by its layers, without their shadows, and redraws them when it is scaled', async () => {
  const styling = { ...NO_STYLING, effects: [createEffect('drop-shadow')] };
  const buttons = group([group([{ ...button(1), styling }])]);
  const box = boxOf(buttons, await planOf(documentOf([buttons], CANVAS)));
  expect(box.bounds).toEqual({ x: 3, y: 4, width: 12, height: 8 });
  const [scaled] = stretchLayer(box, { about: CANVAS, factor: { x: 2, y: 2 } }).layers[0].layers;
  expect([scaled.offset, scaled.extent, scaled.transform]).toEqual([
    { x: 6, y: 8 },
    { x: 24, y: 16 },
    undefined,
  ]);
});

test('what a mask hides is no part of a layer’s outline', async () => {
  const [photo, rect] = [image('solid', 2, 1), { x: 5, y: 6, width: 7, height: 4 }];
  const mask = createLayerMask(photo, maskOfShape({ kind: 'rectangle', rect }));
  const plan = await planOf(documentOf([{ ...photo, mask }], CANVAS));
  expect(outlineOf({ ...photo, mask }, plan)).toEqual(rect);
  expect(outlineOf({ ...photo, mask: { ...mask, enabled: false } }, plan).width).toBe(24);
});

test('a larger export is the design as if it had been made at that size', async () => {
  const triple = { ...sizeByRule('percent'), percent: 300 };
  const { document, size } = resizedForExport(documentOf([button(1)], CANVAS), CANVAS, triple);
  const made = documentOf([button(3)], { ...CANVAS, width: 72, height: 54 });
  const read = async (one) => engine.read((await planOf(one)).at(0));
  expect(size).toBeUndefined();
  expectPixels(await read(document), await read(made));
  const photo = documentOf([image('solid', 0, 0)], CANVAS);
  expect(resizedForExport(photo, CANVAS, triple)).toEqual({ document: photo, size: triple });
});
