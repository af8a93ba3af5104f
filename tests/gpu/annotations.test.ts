import { layerDefaults } from '@shared/document/create';
import { copyOfLayer, removeLayer } from '@shared/document/layer-edits';
import { closingUp, countingOn, markerName } from '@shared/document/markers';
import { nextMarkerNumber, withMarkerNumber } from '@shared/document/markers';
import { planDocument } from '@shared/planning/layers/plan-document';
import { describe, expect, test } from 'vitest';
import { crampedEngine, engine, plannerFor } from '../support/gpu';
import { documentOf, group, image } from '../support/layers';
import { drawPixels, expectPixels, pixelAt } from '../support/pictures';

const CANVAS = { x: 0, y: 0, width: 48, height: 48 };
const [WHITE, INK] = [
  [255, 255, 255, 255],
  [20, 20, 20, 255],
];
const page = drawPixels(48, 48, 'u8', (x) => (x % 4 === 0 ? INK : WHITE));

async function shown(layer, on = engine) {
  const document = documentOf([image('page', 0, 0), layer], CANVAS);
  return on.read((await planDocument(plannerFor(on, { page }), document)).at(0));
}

const marker = (number, more = {}) => ({
  ...layerDefaults(markerName(number), { x: 24, y: 24 }),
  ...{ kind: 'marker', number, size: 40, color: '#0000ff', ...more },
});

const highlight = (...points) => ({
  ...layerDefaults('Highlight', { x: 8, y: 20 }),
  ...{ kind: 'highlight', blend: 'multiply', color: '#ffff00', width: 16 },
  points: points.map(([x, y]) => ({ x, y })),
});

test('a highlight is the track of its nib, in one coat that leaves dark text dark', async () => {
  const there = highlight([0, 0], [30, 0]);
  const within = (x, y) => Math.hypot(4 * Math.max(8 - x, x - 38, 0), y - 20) <= 8;
  const samples = Array.from({ length: 256 }, (_, at) => [(at % 16) + 0.5, (at >> 4) + 0.5]);
  const expected = drawPixels(48, 48, 'u8', (x, y) => {
    const covered = samples.filter(([dx, dy]) => within(x + dx / 16, y + dy / 16)).length / 256;
    const [red, green, blue] = pixelAt(page, x, y);
    return [red, green, Math.round(blue * (1 - covered)), 255];
  });
  const once = await shown(there);
  expectPixels(once, expected, { tolerance: 40 });
  expect([pixelAt(once, 20, 20), pixelAt(once, 21, 12), pixelAt(once, 21, 11)]).toEqual([
    [20, 20, 0, 255],
    [255, 255, 0, 255],
    WHITE,
  ]);
  expectPixels(await shown(highlight([0, 0], [25, 0], [5, 0], [30, 0]), crampedEngine), once, {
    tolerance: 1,
  });
});

test.each([8, 88, 888, 8888])('the number %i is in the middle of its disc', async (number) => {
  const pixels = await shown(marker(number));
  const lettered = [];
  for (let y = 0; y < 48; y++) {
    for (let x = 0; x < 48; x++) {
      const distance = Math.hypot(x - 23.5, y - 23.5);
      if (distance > 21) expect(pixelAt(pixels, x, y)).toEqual(pixelAt(page, x, y));
      else if (distance < 16.5 && pixelAt(pixels, x, y)[0] > 100) lettered.push([x, y, distance]);
    }
  }
  for (const axis of [0, 1]) {
    const places = lettered.map((point) => point[axis]);
    expect(Math.abs((Math.min(...places) + Math.max(...places)) / 2 - 23.5)).toBeLessThan(1.6);
  }
  expect(pixelAt(pixels, 24, 9)).toEqual([0, 0, 255, 255]);
});

describe('markers count', () => {
  const layers = [marker(1), marker(2), marker(3, { name: 'Save' }), marker(4)];
  const document = documentOf(layers);
  const listed = (list) => list.map(({ number, name }) => `${number} ${name}`);

  test('on from the highest, for a new one and for copies', () => {
    expect([nextMarkerNumber(documentOf([])), nextMarkerNumber(document)]).toEqual([1, 5]);
    const [copy] = countingOn(document, [copyOfLayer(group([layers[3], layers[1]]))]);
    expect(listed(copy.layers)).toEqual(['6 Marker 6', '5 Marker 5']);
    expect(countingOn(document, [layers[0]])).toMatchObject([
      { number: 5, offset: { x: 64, y: 24 } },
    ]);
  });

  test('without a gap after a deletion, from wherever they began', () => {
    const rest = closingUp(document, removeLayer(document, layers[1].id));
    expect(listed(rest.layers)).toEqual(['1 Marker 1', '2 Save', '3 Marker 3']);
    const later = documentOf([marker(7), marker(8), marker(9)]);
    const left = closingUp(later, removeLayer(later, later.layers[0].id));
    expect(listed(left.layers)).toEqual(['7 Marker 7', '8 Marker 8']);
  });

  test('around one that is given the number of another', () => {
    const numbers = (from, to) =>
      withMarkerNumber(document, layers[from - 1], to).layers.map(({ number }) => number);
    expect([numbers(4, 2), numbers(1, 3), numbers(2, 10)]).toEqual([
      [1, 3, 4, 2],
      [3, 1, 2, 4],
      [1, 10, 3, 4],
    ]);
  });
});
