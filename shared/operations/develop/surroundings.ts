import detailCode from '@shaders/develop/detail.wgsl?raw';
import gatherCode from '@shaders/develop/gather-tones.wgsl?raw';
import guideCode from '@shaders/develop/guide.wgsl?raw';
import hazeCode from '@shaders/develop/least-haze.wgsl?raw';
import spreadCode from '@shaders/develop/spread-tones.wgsl?raw';
import { clamp, rectOf, type Size } from '../../base/geometry/rect';
import { ints, type Kernel } from '../../engine/kernel';
import { pass, withStorage, type Input, type Picture } from '../../engine/picture';
import { resampleAxis } from '../../imaging/passes/resample';
import { toneKernels } from './color-kernels';

/** Along the longer side, so that a picture is developed alike at any size. */
const CELLS = 64;
const LEAST_CELL_SIDE = 4;
const GUIDE_PIXELS_A_CELL = 8;
/** In cells. */
const REACH = 3;
/** Each covers three steps of tone. Together they reach five times white. */
const PLANES = 10;
const TONE_STEP = 0.05;
/** Added to light before it is inverted, in the search for the darkest. */
const DARKEST = 0.005;

interface Surroundings {
  /** Defines `detail_at`, which reads `grid` as the input `surroundings`. */
  readonly kernel: Kernel;
  readonly grid: Input;
  /** One pixel: the light that haze adds even to the darkest things. */
  readonly leastHaze: Input;
}

function whole(picture: Picture, taps: number): Input {
  return { picture: withStorage(picture, 'protected'), needs: () => [rectOf(picture)], taps };
}

function guideOf(source: Picture, size: Size): Picture {
  const kernel = [{ code: guideCode }, ...toneKernels(source)];
  return (['height', 'width'] as const).reduce(
    (picture, side) =>
      resampleAxis(
        picture,
        { side, from: source[side], to: size[side], length: size[side] },
        'box',
      ),
    pass({ kernel, inputs: { source }, result: 'intermediate' }),
  );
}

/**
 * A coarse grid that says, for each place and each tone, how a pixel there stands against its
 * neighbours. It is an unnormalised bilateral filter, which does not steepen edges as the ordinary
 * one does. It depends on no slider, so a drag finds it in the cache.
 */
export function surroundingsOf(source: Picture, full: Size): Surroundings {
  const cellSide = Math.max(LEAST_CELL_SIDE, Math.max(full.width, full.height) / CELLS);
  const width = Math.max(1, Math.round(full.width / cellSide));
  const height = Math.max(1, Math.round(full.height / cellSide));
  const side = clamp(Math.round(source.width / width), 1, GUIDE_PIXELS_A_CELL);
  const guide = guideOf(source, { width: width * side, height: height * side });
  const constants = { PLANES };
  const cells = pass({
    kernel: [
      {
        code: gatherCode,
        constants,
        params: { side: ints(side), tone_step: TONE_STEP, darkest: DARKEST },
      },
      ...toneKernels(source),
    ],
    inputs: { guide: whole(guide, side * side) },
    size: { width, height: height * (PLANES + 1) },
    result: 'intermediate',
  });
  const grid = pass({
    kernel: { code: spreadCode, constants: { ...constants, REACH } },
    inputs: { cells: whole(cells, 2 * (2 * REACH + 1) ** 2) },
    size: { width, height: height * PLANES },
    result: 'intermediate',
  });
  const leastHaze = pass({
    kernel: { code: hazeCode, constants, params: { darkest: DARKEST } },
    inputs: { cells: whole(cells, width * height) },
    size: { width: 1, height: 1 },
    result: 'intermediate',
  });
  return {
    kernel: { code: detailCode, constants, params: { tone_step: TONE_STEP } },
    grid: whole(grid, 4),
    leastHaze: whole(leastHaze, 1),
  };
}
