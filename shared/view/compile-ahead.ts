import type { Engine } from '../engine/engine';
import { sourcePicture } from '../engine/picture';
import { reduce } from '../imaging/passes/reduce';
import type { ColorSpace } from '../pixels/color/color-space';
import { memorySource } from '../pixels/pixel-source';
import { allocatePixels } from '../pixels/pixels';
import { forDisplay } from './display';
import { presentingPipeline } from './presenter';

const SIZE = { width: 4, height: 4 };
/** Higher levels are made from these, by the same shaders. */
const LEVELS = [0, 1, 2];

/** Compiles what the view needs to show a photograph, so that the first one does not wait for it. */
export async function compileViewAhead(
  engine: Engine,
  screen: ColorSpace,
  format: GPUTextureFormat,
): Promise<void> {
  const { device } = engine;
  const photo = sourcePicture(
    memorySource('stand-in', allocatePixels(SIZE, 'u8'), { opaque: true }),
  );
  const compiling = LEVELS.map((level) => engine.compile(forDisplay(reduce(photo, level), screen)));
  for (const samples of [4, 1, 0] as const) presentingPipeline(device, format, samples, true);
  // Moving any tile compiles the shader that moves them all.
  await Promise.all([...compiling, engine.prepare(photo)]);
}
