import { wholePoint } from '@shared/base/geometry/rect';
import { documentSchema } from '@shared/document/schema';
import { withoutAnimation } from '@shared/document/animation-edits';
import { createAdjustment, createGroup } from '@shared/document/create';
import { placeMask } from '@shared/document/layer-geometry';
import { maskOfShape, projectMask } from '@shared/document/marks/mask';
import { createLayerMask } from '@shared/document/mask-edits';
import { movedSpot, replaceSpot } from '@shared/editing/paint/spots';
import { planDocument } from '@shared/planning/layers/plan-document';
import { planMask } from '@shared/planning/marks/plan-mask';
import { maskToDocument, pictureToDocument } from '@shared/planning/point-mapping';
import { describe, expect, test } from 'vitest';
import { flip } from '../reference/core';
import { stepOf } from '../support/documents';
import { createEngine, engine } from '../support/gpu';
import { studioFor } from '../support/painting';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../support/pictures';

const BLACK = { kind: 'color', color: [0, 0, 0, 1] };
const RED = { kind: 'color', color: [1, 0, 0, 1] };
const dab = ({ x, y }, radius) => ({ hardness: 1, points: [[x, y, radius, 1]] });
const square = ({ x, y }, half) =>
  maskOfShape({
    kind: 'rectangle',
    rect: { x: x - half, y: y - half, width: 2 * half, height: 2 * half },
  });
const top = (studio) => studio.document.layers.at(-1);
const toDocument = async (studio) => pictureToDocument(top(studio), await studio.plan());
const append = (studio, step) => studio.changeLayer({ steps: [...top(studio).steps, step] });
const isGeometry = (step) => !step.paint && !step.spots && !step.mask;

/** Puts other steps before the marks. */
function withGeometry(studio, geometry) {
  const { steps, mask } = top(studio);
  const all = [...geometry, ...steps.filter((step) => !isGeometry(step))];
  studio.changeLayer({ steps: all, ...(mask && { mask: { ...mask, stepsBefore: all.length } }) });
}

function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

describe('under any geometry', () => {
  /** Discs on grey. Where each has gone is read from the pixels, and never from a matrix. */
  const FEATURES = {
    paint: { x: 62, y: 50, color: [0, 255, 0] },
    limit: { x: 98, y: 50, color: [0, 0, 255] },
    mask: { x: 62, y: 80, color: [255, 255, 0] },
    clone: { x: 98, y: 80, color: [0, 255, 255] },
    heal: { x: 80, y: 65, color: [255, 0, 255] },
  };
  const photo = drawPixels(160, 130, 'u8', (x, y) => {
    const near = Object.values(FEATURES).find((at) => Math.hypot(x - at.x, y - at.y) < 4);
    return [...(near?.color ?? [128, 128, 128]), 255];
  });
  const like = (color) => (pixel) =>
    pixel[3] > 200 && color.every((value, channel) => Math.abs(pixel[channel] - value) < 60);

  function find(pixels, matches) {
    const found = { x: 0, y: 0, count: 0 };
    for (let y = 0; y < pixels.height; y++) {
      for (let x = 0; x < pixels.width; x++) {
        if (!matches(pixelAt(pixels, x, y), x, y)) continue;
        [found.x, found.y, found.count] = [found.x + x + 0.5, found.y + y + 0.5, found.count + 1];
      }
    }
    return { x: found.x / found.count, y: found.y / found.count, count: found.count };
  }

  function randomStep(random) {
    const between = (low, high) => Math.round(low + random() * (high - low));
    const kinds = [
      () => ({ op: 'flip', axis: ['horizontal', 'vertical', 'both'][between(0, 2)] }),
      () => ({ op: 'shrink', factor: 1.05 + random() / 4 }),
      () => ({ op: 'resize', width: `${between(85, 140)}%`, enlarge: true }),
      () => ({ op: 'crop', x: between(1, 8), y: between(1, 8), width: '90%', height: '90%' }),
      () => ({ op: 'pad', left: between(1, 20), top: between(1, 20) }),
      () => ({ op: 'trim', margin: between(24, 34) }),
      () => ({ op: 'rotate', angle: 90 * between(1, 3) }),
      () => ({ op: 'rotate', angle: between(-40, 40), canvas: random() < 0.5 ? 'keep' : 'expand' }),
      () => ({
        op: 'perspective',
        mode: random() < 0.5 ? 'distort' : 'straighten',
        'top-left-x': `${between(2, 12)}%`,
        'bottom-right-y': `${between(88, 98)}%`,
      }),
    ];
    return stepOf(kinds[Math.floor(random() * kinds.length)]());
  }

  function changedAtRandom(steps, random) {
    const at = Math.floor(random() * steps.length);
    return [
      () => steps.with(at, randomStep(random)),
      () => steps.with(at, { ...steps[at], enabled: !steps[at].enabled }),
      () => [...steps.toSpliced(at, 1), steps[at]].toReversed(),
      () => steps.toSpliced(at, 1),
      () => steps.toSpliced(at, 0, randomStep(random)),
    ][Math.floor(random() * 5)]();
  }

  async function bare(geometry) {
    const studio = studioFor(photo, { opaque: true });
    studio.changeLayer({ steps: geometry });
    const [{ x, y }, pixels] = [await studio.plan(), await studio.read()];
    const places = Object.entries(FEATURES).map(([name, { color }]) => {
      const at = find(pixels, like(color));
      const radius = 2 * Math.sqrt(at.count / Math.PI) + 1;
      return [name, { ...at, radius, inDocument: { x: at.x + x, y: at.y + y } }];
    });
    return { studio, pixels, at: Object.fromEntries(places) };
  }

  test.each([1, 2, 3, 4, 5, 6, 7, 8])('each mark stays on its feature (seed %i)', async (seed) => {
    const random = seeded(seed * 7919);
    const first = [randomStep(random), randomStep(random), randomStep(random)];
    const { studio, at } = await bare(first);
    const over = (name) => dab(at[name].inDocument, at[name].radius);
    // Both copy from where there is only grey.
    const away = wholePoint({
      x: (at.clone.x - at.heal.x) * 0.8,
      y: (at.clone.y - at.heal.y) * 0.8,
    });
    await studio.stroke({ ink: { kind: 'clone', offset: away }, path: over('clone') });
    const between = wholePoint({
      x: (at.paint.x + at.limit.x) / 2 - at.heal.x,
      y: (at.paint.y + at.limit.y) / 2 - at.heal.y,
    });
    await studio.stroke({ ink: { kind: 'heal', offset: between }, path: over('heal') });
    await studio.stroke({ ink: RED, path: over('paint') });
    // Odd seeds place the limit by its steps alone, as a project of version 1 does.
    const known = seed % 2 === 0 ? await toDocument(studio) : undefined;
    const limit = placeMask(top(studio), square(at.limit.inDocument, at.limit.radius), known);
    append(studio, { ...stepOf({ op: 'fill', color: 'white' }), mask: limit });
    studio.changeLayer({ mask: createLayerMask(top(studio), undefined, known) });
    await studio.stroke({ onMask: true, ink: BLACK, path: over('mask') });
    await studio.bake();
    const drawn = await studio.read();

    const second = changedAtRandom(changedAtRandom(first, random), random);
    withGeometry(studio, second);
    const [plain, marked] = [await bare(second), await studio.read()];
    expect([marked.width, marked.height]).toEqual([plain.pixels.width, plain.pixels.height]);
    const hidden = (pixel, x, y) => pixel[3] < 128 && pixelAt(plain.pixels, x, y)[3] > 250;
    const marks = { paint: like([255, 0, 0]), limit: like([255, 255, 255]), mask: hidden };
    for (const [name, matches] of Object.entries(marks)) {
      const [mark, feature] = [find(marked, matches), plain.at[name]];
      expect(Math.hypot(mark.x - feature.x, mark.y - feature.y), name).toBeLessThan(1);
    }
    for (const [name, { color }] of Object.entries(FEATURES)) {
      expect(find(marked, like(color)).count, name).toBe(0);
    }

    withGeometry(studio, first);
    expectPixels(await studio.read(), drawn);
    const saved = JSON.parse(JSON.stringify(studio.document));
    expect(documentSchema.parse(saved)).toEqual(studio.document);
  });
});

const noise = randomPixels(44, 30, 'u8', { opaque: true });
const soft = {
  hardness: 0.3,
  points: [
    [9, 8, 4, 1],
    [30, 20, 6, 0.8],
  ],
};
const PERSPECTIVE = { op: 'perspective', 'top-left-x': 12, 'top-right-x': 34, 'top-right-y': 4 };

async function markedUnder(geometry) {
  const studio = studioFor(noise, { opaque: true });
  studio.changeLayer({ steps: geometry.map(stepOf) });
  await studio.stroke({ ink: RED, path: soft });
  await studio.stroke({ ink: { kind: 'erase' }, path: dab({ x: 30, y: 8 }, 4), opacity: 0.5 });
  await studio.stroke({
    ink: { kind: 'clone', offset: { x: 20, y: -3 } },
    path: dab({ x: 8, y: 22 }, 4),
  });
  const limit = placeMask(top(studio), square({ x: 20.5, y: 9 }, 5), await toDocument(studio));
  append(studio, { ...stepOf({ op: 'invert' }), mask: limit });
  studio.changeLayer({ mask: createLayerMask(top(studio), undefined, await toDocument(studio)) });
  await studio.stroke({ onMask: true, ink: BLACK, path: dab({ x: 38, y: 24 }, 3) });
  await studio.bake();
  return studio;
}

test.each([
  [{ op: 'flip', axis: 'both' }],
  [{ op: 'rotate', angle: 90 }],
  [{ op: 'crop', x: 3, y: 5, width: 18, height: 22 }],
])('%j before the marks gives, bit for bit, what it gives after them', async (edit) => {
  const studio = await markedUnder([]);
  const { document } = studio;
  append(studio, stepOf(edit));
  const after = await studio.read();
  studio.document = document;
  withGeometry(studio, [stepOf(edit)]);
  expectPixels(await studio.read(), after);
});

test('a fill still reaches the edges at another size', async () => {
  const studio = studioFor(noise, { opaque: true });
  studio.changeLayer({ steps: [stepOf({ op: 'shrink', factor: 3 })] });
  await studio.stroke({ ink: RED });
  withGeometry(studio, []);
  expectPixels(
    await studio.read(),
    drawPixels(44, 30, 'u8', () => [255, 0, 0, 255]),
  );
});

test('paint beyond the layer does not undo a crop, and comes back without it', async () => {
  const studio = studioFor(noise, { opaque: true });
  studio.document = { ...studio.document, canvas: { x: 0, y: 0, width: 60, height: 30 } };
  await studio.stroke({ ink: RED, path: dab({ x: 44, y: 15 }, 8) });
  const drawn = await studio.read();
  withGeometry(studio, [stepOf({ op: 'crop', width: 20 })]);
  expect((await studio.plan()).layers.get(top(studio).id)).toMatchObject({ x: 0, width: 20 });
  withGeometry(studio, []);
  expectPixels(await studio.read(), drawn);
});

test.each([false, true])(
  'what is painted after a change is sharp (on a mask: %s)',
  async (onMask) => {
    const start = async (geometry) => {
      const studio = studioFor(noise, { opaque: true });
      studio.changeLayer({ steps: geometry });
      if (onMask)
        studio.changeLayer({
          mask: createLayerMask(top(studio), undefined, await toDocument(studio)),
        });
      return studio;
    };
    const shrink = [stepOf({ op: 'shrink', factor: 4 })];
    const [changed, fresh] = [await start(shrink), await start([])];
    await changed.stroke({ onMask, ink: BLACK, path: dab({ x: 1, y: 1 }, 1) });
    const small = await changed.read();
    withGeometry(changed, []);
    for (const studio of [changed, fresh]) {
      await studio.stroke({ onMask, ink: BLACK, path: dab({ x: 38, y: 25 }, 2.5) });
      await studio.bake();
    }
    const rows = ({ width, data }, from, to) => data.subarray(from * width * 4, to * width * 4);
    expect(rows(await changed.read(), 22, 30)).toEqual(rows(await fresh.read(), 22, 30));
    withGeometry(changed, shrink);
    expect(rows(await changed.read(), 0, 2)).toEqual(rows(small, 0, 2));
  },
);

test('a mask is painted under the pointer through a perspective, and selects what it hides', async () => {
  const studio = studioFor(noise, { opaque: true });
  studio.changeLayer({ mask: createLayerMask(top(studio)), steps: [stepOf(PERSPECTIVE)] });
  const limit = square({ x: 17, y: 14 }, 8);
  await studio.stroke({ onMask: true, ink: BLACK, path: dab({ x: 24, y: 14 }, 6), limit });
  await studio.bake();
  const [plan, pixels] = [await studio.plan(), await studio.read()];
  const area = await planMask(
    studio.planner,
    projectMask(top(studio).mask.shape, maskToDocument(top(studio), plan)),
    plan,
    studio.document,
  );
  const selected = await engine.read(area.at(0), { format: 'u8' });
  const probes = [
    [20, 13],
    [22, 10],
    [22, 17],
    [16, 14],
    [22, 22],
    [27, 14],
  ];
  const shown = (picture, channel) =>
    probes.map((at) => Math.round(pixelAt(picture, ...at)[channel] / 255));
  expect(shown(pixels, 3)).toEqual([0, 0, 0, 1, 1, 1]);
  expect(shown(selected, 0)).toEqual([0, 0, 0, 1, 1, 1]);
});

test.each(['group', 'adjustment'])('marks follow the geometry of their own %s', async (kind) => {
  const studio = studioFor(noise, { opaque: true });
  const { layers } = studio.document;
  const steps = [stepOf({ op: 'flip' })];
  studio.document = {
    ...studio.document,
    canvas: { x: 0, y: 0, width: 44, height: 30 },
    layers:
      kind === 'group'
        ? [{ ...createGroup('Group', layers), steps }]
        : [...layers, createAdjustment('Flip', steps)],
  };
  const limit = placeMask(top(studio), square({ x: 10, y: 9 }, 5), await toDocument(studio));
  append(studio, { ...stepOf({ op: 'invert' }), mask: limit });
  if (kind === 'group')
    studio.changeLayer({ mask: createLayerMask(top(studio), square({ x: 14, y: 14 }, 12)) });
  const drawn = await studio.read();
  withGeometry(studio, []);
  expectPixels(await studio.read(), flip(drawn));
  if (kind !== 'group') return;
  // With no steps left, the group passes through.
  studio.changeLayer({ steps: [], mask: { ...top(studio).mask, stepsBefore: 0 } });
  const passed = await studio.read();
  expect([pixelAt(passed, 40, 14)[3], pixelAt(passed, 4, 14)[3]]).toEqual([255, 0]);
});

test('a mark that is tied to animated steps stays put, also once they are held still', async () => {
  const studio = studioFor(noise, { opaque: true });
  studio.changeLayer({ steps: [stepOf({ op: 'rotate', angle: { from: 0, to: 180 } })] });
  studio.changeLayer({ mask: createLayerMask(top(studio), square({ x: 8, y: 8 }, 4)) });
  const moment = { frame: 1, frames: 2 };
  const last = await engine.read(
    (await planDocument(studio.planner, studio.document, { moment })).at(0),
  );
  expect([pixelAt(last, 8, 8)[3], pixelAt(last, 36, 22)[3]]).toEqual([255, 0]);
  studio.document = withoutAnimation(studio.document, moment);
  expectPixels(await studio.read(), last);
});

describe('spots', () => {
  const cloning = { ink: { kind: 'clone', offset: { x: 20, y: 0 } }, path: dab({ x: 8, y: 8 }, 4) };

  test('follow a change of colour below them', async () => {
    const studio = studioFor(noise, { opaque: true });
    await studio.stroke(cloning);
    withGeometry(studio, [stepOf({ op: 'invert' })]);
    const [red, green, blue] = pixelAt(noise, 28, 8);
    expect(pixelAt(await studio.read(), 8, 8)).toEqual([255 - red, 255 - green, 255 - blue, 255]);
  });

  test('go on copying from a source that is cropped away', async () => {
    const studio = studioFor(noise, { opaque: true });
    await studio.stroke(cloning);
    withGeometry(studio, [{ op: 'crop', width: 16 }, { op: 'flip' }, { op: 'invert' }].map(stepOf));
    const [red, green, blue] = pixelAt(noise, 28, 8);
    expect(pixelAt(await studio.read(), 7, 8)).toEqual([255 - red, 255 - green, 255 - blue, 255]);
  });

  test('have two ends that move apart, and go with their step', async () => {
    const studio = studioFor(noise, { opaque: true });
    await studio.stroke(cloning);
    withGeometry(studio, [stepOf({ op: 'flip' })]);
    const step = () => top(studio).steps.at(-1);
    const address = { layerId: top(studio).id, stepId: step().id, spotId: step().spots[0].id };
    const move = async (end, to) => {
      const spot = movedSpot(step().spots[0], end, to, await toDocument(studio));
      studio.document = replaceSpot(studio.document, address, spot);
      return studio.read();
    };
    const flipped = flip(noise);
    const moved = await move('target', { x: 30, y: 20 });
    expect(pixelAt(moved, 30, 20)).toEqual(pixelAt(flipped, 16, 8));
    expect(pixelAt(moved, 36, 8)).toEqual(pixelAt(flipped, 36, 8));
    expect(pixelAt(await move('source', { x: 6, y: 22 }), 30, 20)).toEqual(pixelAt(flipped, 6, 22));
    studio.document = replaceSpot(studio.document, address, undefined);
    expect(top(studio).steps.map(({ op }) => op)).toEqual(['flip']);
  });

  test('share a step, and moving one redraws only that one', async () => {
    const workFor = async (count) => {
      const on = createEngine({ tileSize: 32 });
      const studio = studioFor(randomPixels(32 * 12, 32, 'u8', { opaque: true }), {
        on,
        opaque: true,
      });
      for (let index = 0; index < count; index++) {
        const path = dab({ x: 32 * index + 16, y: 10 }, 2);
        await studio.stroke({ ink: { kind: 'heal', offset: { x: 0, y: 12 } }, path });
      }
      await on.prepare((await studio.plan()).at(0));
      const [step, ...others] = top(studio).steps;
      expect([step.op, step.spots.length, others]).toEqual(['heal', count, []]);
      const spot = movedSpot(step.spots[0], 'target', { x: 14, y: 10 }, await toDocument(studio));
      studio.changeLayer({ steps: [{ ...step, spots: step.spots.with(0, spot) }] });
      const before = on.counts.tilesComputed;
      await on.prepare((await studio.plan()).at(0));
      on.destroy();
      return on.counts.tilesComputed - before;
    };
    expect(await workFor(12)).toBe(await workFor(1));
  });
});
