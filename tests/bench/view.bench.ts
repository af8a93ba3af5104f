import { SRGB } from '@shared/pixels/color/color-space';
import { fit } from '@shared/view/camera';
import { Viewer } from '@shared/view/viewer';
import { expect, test } from 'vitest';
import { createEngine, gpu, plannerFor, sourceOf } from '../support/gpu';
import { randomPixels } from '../support/pictures';
import { wakeGpu } from './support/gpu-time';
import { photograph } from './support/photograph';
import { figure, median, milliseconds, table } from './support/report';

const VIEW = gpu.description.software
  ? { width: 1280, height: 720 }
  : { width: 2560, height: 1440 };
/** About three seconds of dragging. */
const STEPS = gpu.description.software ? 10 : 200;
const addRow = table(
  `${gpu.description.name}: from a slider step to a drawn frame of ${VIEW.width} × ${VIEW.height}, with five operations`,
  ['Megapixels', 'ms', 'Against 2 megapixels'],
);
let smallest;

test.each([
  [1886, 1061],
  [13_334, 7500],
])('%i × %i', async (width, height) => {
  const engine = createEngine();
  const planner = plannerFor(engine, { logo: randomPixels(400, 200) });
  const source = sourceOf(photograph(width, height), { opaque: true });
  const target = gpu.device.createTexture({
    size: VIEW,
    format: 'rgba8unorm',
    usage: GPUTextureUsage.RENDER_ATTACHMENT,
  });
  const errors = [];
  const frames = [];
  const viewer = new Viewer(engine, {
    space: SRGB,
    target: () => target,
    requestFrame: (draw) => frames.push(draw),
    onState: () => undefined,
    onError: (error) => errors.push(error),
  });
  viewer.look(fit(source, VIEW), VIEW);

  async function step(saturation) {
    const edits = [
      { op: 'flip', values: {} },
      { op: 'hue-saturation', values: { saturation } },
      { op: 'levels', values: { gamma: 1.2 } },
      { op: 'color-rotate', values: {} },
      { op: 'inset', values: { source: 'logo', x: 24, y: 24 } },
    ];
    await viewer.show(await planner.stack(planner.source(source), edits), { moving: true });
    expect(frames).toHaveLength(1);
    frames.pop()();
    await gpu.device.queue.onSubmittedWorkDone();
  }
  await step(0.5);
  await wakeGpu(gpu.device, 1000);
  const times = [];
  for (let index = 0; index < STEPS; index++)
    times.push(await milliseconds(() => step(1 + index / 100)));
  viewer.destroy();
  engine.destroy();

  expect(errors).toEqual([]);
  const time = median(times);
  smallest ??= time;
  addRow(Math.round((width * height) / 1e6), figure(time), `${figure(time / smallest)}×`);
});
