import { SRGB } from '@shared/pixels/color/color-space';
import { createDocument } from '@shared/document/create';
import { IDENTITY } from '@shared/base/geometry/affine';
import { samplePixels } from '@shared/pixels/pixel-source';
import { maskOfShape } from '@shared/document/marks/mask';
import { planDocument } from '@shared/planning/layers/plan-document';
import { Planner } from '@shared/planning/planner';
import { expect, test } from 'vitest';
import { stepOf } from '../../support/documents';
import {
  createEngine,
  engine,
  expectRender,
  planEdits,
  plannerFor,
  render,
} from '../../support/gpu';
import { drawPixels, expectPixels, pixelAt, seededRandom } from '../../support/pictures';

const op = 'project-stack';
let stacks = 0;

function stackOf(slices) {
  const [{ width, height, format }] = slices;
  return {
    ...{ id: `stack-${stacks++}`, width, height, format, space: SRGB, opaque: true },
    frames: slices.length,
    read: async ({ rect, frame, step }) => samplePixels(slices[frame], rect, step),
  };
}

const range = (length) => Array.from({ length }, (_, index) => index);
const grey = (level, top = 255) => [level, level, level, top];
const drawSlices = (width, height, depth, color, format = 'u8') =>
  range(depth).map((z) => drawPixels(width, height, format, (x, y) => color(x, y, z)));
const random = seededRandom(9);
const level = (top = 255) => Math.floor(random() * (top + 1));
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const highest = (values) => Math.max(...values);

const DEEP = drawSlices(13, 10, 7, () => grey(level(65535), 65535), 'u16');
const COLORED = drawSlices(13, 10, 5, (_x, _y, z) =>
  z === 0 ? grey(9) : [level(), level(), level(), 255],
);

function project(slices, [width, height], along, gather) {
  return drawPixels(width, height, slices[0].format, (u, v) =>
    range(4).map((channel) =>
      Math.round(gather(along(u, v).map(([x, y, z]) => pixelAt(slices[z], x, y)[channel]))),
    ),
  );
}

test.each([
  ['16-bit grey', DEEP],
  ['colour', COLORED],
])('straight projections of a %s stack are exact', async (_, slices) => {
  const depth = slices.length;
  const stack = stackOf(slices);
  const front = (u, v) => range(depth).map((z) => [u, v, z]);
  const side = (u, v) => range(13).map((x) => [x, v, u]);
  const top = (u, v) => range(10).map((y) => [u, y, depth - 1 - v]);
  const max = { op, mode: 'max' };
  await expectRender(stack, [max], project(slices, [13, 10], front, highest));
  await expectRender(stack, [{ ...max, yaw: 90 }], project(slices, [depth, 10], side, highest));
  await expectRender(stack, [{ ...max, pitch: 90 }], project(slices, [13, depth], top, highest));
  await expectRender(stack, [{ op, mode: 'mean' }], project(slices, [13, 10], front, mean), {
    tolerance: 1,
  });
});

test('earlier operations apply to every slice', async () => {
  const mirrored = (u, v) => range(7).map((z) => [12 - u, v, z]);
  const edits = [{ op: 'flip' }, { op, mode: 'max' }];
  await expectRender(stackOf(DEEP), edits, project(DEEP, [13, 10], mirrored, highest));
});

test('a layer of a document keeps all its slices, through a masked step too', async () => {
  const stack = stackOf(DEEP);
  const document = createDocument({ name: 'stack.tif', reference: 'stack', description: stack });
  const shape = maskOfShape({ kind: 'rectangle', rect: { x: 0, y: 0, width: 5, height: 10 } });
  const flipLeft = { ...stepOf({ op: 'flip' }), mask: { shape, placement: IDENTITY } };
  const layers = [{ ...document.layers[0], steps: [flipLeft, stepOf({ op, mode: 'max' })] }];
  const plan = await planDocument(plannerFor(engine, { stack }), { ...document, layers });
  const front = (u, v) => range(7).map((z) => [u < 5 ? 12 - u : u, v, z]);
  expectPixels(await engine.read(plan.at(0)), project(DEEP, [13, 10], front, highest));
});

test('composites from the front through the transfer function', async () => {
  const slices = drawSlices(9, 6, 6, (x, y) =>
    grey(y === 0 ? (x % 2) * 100 + 20 : 20 + level(100)),
  );
  const values = { density: 3, offset: 0.1, scale: 1.5, brightness: 1.2, background: 'lime' };
  for (const yaw of [0, 180]) {
    const expected = drawPixels(9, 6, 'u8', (x, y) => {
      const color = [0, 0, 0];
      let clear = 1;
      for (const slice of yaw ? slices.toReversed() : slices) {
        const value = (pixelAt(slice, yaw ? 8 - x : x, y)[0] - 20) / 100;
        const t = Math.min(1, Math.max(0, (value - 0.1) * 1.5));
        const opacity = 1 - Math.exp(-3 / 6);
        color[0] += clear * opacity * t * 1.2;
        color[2] += clear * opacity * (1 - t) * 1.2;
        clear *= 1 - opacity;
      }
      return [color[0], clear, color[2], 1].map((value) => Math.min(255, Math.round(value * 255)));
    });
    const edit = { op, ...values, yaw, gradient: 'blue/red' };
    await expectRender(stackOf(slices), [edit], expected, { tolerance: 1 });
  }
});

test.each([
  [30, 20],
  [-115, 40],
  [200, -70],
])(
  'a ball lands where geometry puts it, and is round, at yaw %d and pitch %d',
  async (yaw, pitch) => {
    // With slices two pixels apart the volume is a cube of 40, and the ball is off its centre by this.
    const [a, b, c] = [5, -4, 3];
    const glow = (distance) => Math.exp(-((distance / 6) ** 2));
    const slices = drawSlices(40, 40, 20, (x, y, z) =>
      grey(Math.round(255 * glow(Math.hypot(x - 19.5 - a, y - 19.5 - b, 2 * (z - 9.5) - c)))),
    );
    const [turn, tilt] = [yaw, pitch].map((degrees) => (degrees * Math.PI) / 180);
    const across = a * Math.cos(turn) + c * Math.sin(turn);
    const away = c * Math.cos(turn) - a * Math.sin(turn);
    const down = b * Math.cos(tilt) - away * Math.sin(tilt);
    const expected = drawPixels(40, 40, 'u8', (x, y) =>
      grey(Math.round(255 * glow(Math.hypot(x - 19.5 - across, y - 19.5 - down)))),
    );
    const edit = { op, mode: 'max', yaw, pitch, spacing: 2, canvas: 'keep' };
    // The ball is only a few voxels across, so interpolation flattens its peak by up to 6%.
    await expectRender(stackOf(slices), [edit], expected, { tolerance: 15 });
  },
);

test.each([
  ['grey', grey(65535, 65535)],
  ['colour', [65535, 0, 0, 65535]],
])('smoothing spreads one %s voxel as a Gaussian, by the slice spacing', async (_, color) => {
  const spot = (x, y, z) => (x === 5 && y === 6 && z === 4 ? color : grey(0, 65535));
  const bell = (offset, sigma) => Math.exp(-((offset / sigma) ** 2) / 2);
  const weight = (offset, sigma) =>
    bell(offset, sigma) / (21 * mean(range(21).map((tap) => bell(tap - 10, sigma))));
  const stack = stackOf(drawSlices(12, 13, 9, spot, 'u16'));
  const peak = (x, y) => weight(x - 5, 1.2) * weight(y - 6, 1.2) * weight(0, 0.6);
  const expected = drawPixels(12, 13, 'u16', (x, y) =>
    color.map((value, channel) => (channel === 3 ? value : Math.round(value * peak(x, y)))),
  );
  await expectRender(stack, [{ op, mode: 'max', smooth: 1.2, spacing: 2 }], expected, {
    tolerance: 2,
  });
});

test('stretches a dim stack, and keeps the size for every view on request', async () => {
  const slices = drawSlices(4, 3, 2, (x) => grey(1000 + x * 1000, 65535), 'u16');
  expectPixels(
    await render(stackOf(slices), [{ op, mode: 'max', stretch: true }]),
    drawPixels(4, 3, 'u16', (x) => grey(x * 21845, 65535)),
    { tolerance: 1 },
  );
  const plan = await planEdits(stackOf(slices), [{ op, canvas: 'sphere', spacing: 6, yaw: 33 }]);
  expect([plan.width, plan.height]).toEqual([13, 13]);
});

test('a turning view reads the slices once', async () => {
  const on = createEngine();
  const planner = new Planner(on, {});
  const stack = stackOf(DEEP);
  const edits = [{ op, values: { yaw: { from: 0, to: 90 } } }];
  const readBack = [];
  for (const frame of range(3)) {
    const moment = { frame, frames: 3 };
    await planner.stack(planner.source(stack, { moment }), edits, { moment });
    readBack.push(on.counts.tilesReadBack);
  }
  expect(readBack).toEqual([7, 7, 7]);
});
