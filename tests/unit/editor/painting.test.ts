import { OpenDocument } from '@renderer/editor/open-document.svelte';
import { opaqueHex } from '@shared/pixels/color/css-color';
import { fromHsv, toHsv } from '@shared/pixels/color/hsv';
import { startHistory } from '@shared/document/history';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { photoDocument } from '../../support/documents';

const BEFORE = { hue: 200, saturation: 0.5, value: 0.5 };

test('the picker gives back every colour that it is shown', () => {
  const level = fc.integer({ min: 0, max: 255 }).map((value) => value / 255);
  const returns = (...color) =>
    opaqueHex(fromHsv(toHsv([...color, 1], BEFORE))) === opaqueHex(color);
  fc.assert(fc.property(level, level, level, returns), { seed: 1 });
  expect(opaqueHex(fromHsv({ hue: 30, saturation: 1, value: 1 }))).toBe('#ff8000');
  expect(toHsv([0, 0, 0, 1], BEFORE)).toEqual({ ...BEFORE, value: 0 });
});

test.each(['before', 'after'])(
  'baking %s a save ends leaves the document saved, and redo whole',
  (when) => {
    const named = (name) => (document) => ({
      ...document,
      layers: [{ ...document.layers[0], name }],
    });
    const bake = (document) =>
      document.layers[0].name === 'stroke' ? named('tiles')(document) : document;
    const open = new OpenDocument('photo', startHistory(photoDocument()));
    open.edit('Brush', named('stroke'));
    const written = open.document;
    if (when === 'after') open.markSaved(written);
    open.undo();
    open.amend(bake);
    if (when === 'before') open.markSaved(written);
    open.redo();
    expect([open.layer.name, open.modified, open.history.entries.length]).toEqual([
      'tiles',
      false,
      2,
    ]);
  },
);
