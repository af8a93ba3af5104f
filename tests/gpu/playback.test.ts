import { Workspace } from '@renderer/editor/workspace.svelte';
import { SRGB } from '@shared/pixels/color/color-space';
import { withAnimation } from '@shared/document/create';
import { setSteps } from '@shared/document/layer-edits';
import { fit } from '@shared/view/camera';
import { Viewer } from '@shared/view/viewer';
import { expect, onTestFinished, test } from 'vitest';
import { stepOf } from '../support/documents';
import { engine, gpu, sourceOf } from '../support/gpu';
import { randomPixels } from '../support/pictures';

const VIEW = { width: 128, height: 96 };
const FPS = 8;
const PICTURE = `asset:${'1'.repeat(64)}`;

/** Opens the source named "picture", and gives a function that plays frames as the window does. */
function openPlayer(sources) {
  const workspace = new Workspace({
    image: async (reference) => sources[reference] ?? sources.picture,
  });
  workspace.useEngine(engine);
  const open = workspace.openImage({
    name: 'picture',
    reference: PICTURE,
    description: sources.picture,
    fps: FPS,
  });
  const target = gpu.device.createTexture({
    size: VIEW,
    format: 'rgba8unorm',
    usage: GPUTextureUsage.RENDER_ATTACHMENT,
  });
  const errors = [];
  const viewer = new Viewer(engine, {
    space: SRGB,
    target: () => target,
    requestFrame: (draw) => setTimeout(draw),
    onState: () => undefined,
    onError: (error) => errors.push(error),
  });
  onTestFinished(() => viewer.destroy());
  viewer.look(fit(sources.picture, VIEW, 0, 1), VIEW);

  /** Resolves with what the engine did meanwhile. */
  async function play(frames) {
    const before = { ...engine.counts };
    if (!open.playback.playing) open.playback.play();
    for (let frame = 0; frame < frames; frame++) {
      open.playback.advance(1 / FPS);
      await viewer.show(await open.currentPlan(), { moving: open.moving });
    }
    expect(errors).toEqual([]);
    return Object.fromEntries(
      Object.entries(before).map(([name, count]) => [name, engine.counts[name] - count]),
    );
  }
  return { open, play };
}

test('a travelling inset and changing cells play with no upload and no readback', async () => {
  const { open, play } = openPlayer({
    picture: sourceOf(randomPixels(400, 300)),
    ball: sourceOf(randomPixels(30, 30)),
  });
  const steps = [
    stepOf({ op: 'inset', source: 'ball', x: { from: 0, to: 360 } }),
    stepOf({ op: 'color-rotate', width: { from: 8, to: 64 } }),
  ];
  open.edit('Animate', (document) =>
    setSteps(withAnimation(document, { frames: 13, fps: FPS }), open.layer.id, steps),
  );

  expect((await play(1)).tilesUploaded).toBeGreaterThan(0);
  const rest = await play(12);
  expect(rest).toMatchObject({ tilesUploaded: 0, tilesReadBack: 0 });
  expect(rest.tilesComputed).toBeGreaterThanOrEqual(12);
});

test('each frame of an animated source is uploaded once, however often it loops', async () => {
  const frames = [1, 2, 3, 4].map((seed) => sourceOf(randomPixels(40, 30, 'u8', { seed })));
  const picture = {
    ...frames[0],
    frames: frames.length,
    read: (request) => frames[request.frame].read(request),
  };
  const { play } = openPlayer({ picture });

  expect(await play(4)).toMatchObject({ tilesUploaded: 4, tilesReadBack: 0 });
  expect(await play(8)).toMatchObject({ tilesUploaded: 0, tilesReadBack: 0 });
});
