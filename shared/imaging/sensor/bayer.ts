// Gradient-based threshold-free interpolation, after Pekkucuksen and Altunbasak (ICIP 2010), with a
// step that settles the differences. It works on cells of four sites, so that no lane of a pixel is wasted.

import armsCode from '@shaders/raw/bayer-arms.wgsl?raw';
import axisCode from '@shaders/raw/bayer-axis.wgsl?raw';
import cellsCode from '@shaders/raw/bayer-cells.wgsl?raw';
import colorsCode from '@shaders/raw/bayer-colors.wgsl?raw';
import differencesCode from '@shaders/raw/bayer-differences.wgsl?raw';
import oppositeCode from '@shaders/raw/bayer-opposite.wgsl?raw';
import ownCode from '@shaders/raw/bayer-own.wgsl?raw';
import roughnessCode from '@shaders/raw/bayer-roughness.wgsl?raw';
import settleCode from '@shaders/raw/bayer-settle.wgsl?raw';
import weightsCode from '@shaders/raw/bayer-weights.wgsl?raw';
import evenedCode from '@shaders/raw/evened.wgsl?raw';
import { fromEdges, grow, type Point, type Rect } from '../../base/geometry/rect';
import { ints, type Kernel } from '../../engine/kernel';
import { pass, withStorage, type Input, type Pass, type Picture } from '../../engine/picture';
import type { Sensor } from '../../pixels/sensor';
import { around, blocksOf } from './blocks';
import { sitesKernel, storedInput, upright } from './sites';

/** In cells: how far all the passes together read. */
const REACH = 8;

/** By their colours, with where red is among the first four sites. */
const ARRANGEMENTS: Readonly<Record<string, Point>> = {
  '0112': { x: 0, y: 0 },
  '1021': { x: 1, y: 0 },
  '1201': { x: 0, y: 1 },
  '2110': { x: 1, y: 1 },
};

/** Undefined unless it is a Bayer sensor. */
export function firstRedOf({ pattern }: Sensor): Point | undefined {
  if (!pattern) return undefined;
  const { width, colors } = pattern;
  const first = [0, 1, width, width + 1].map((index) => colors[index]);
  const repeats = colors.every(
    (color, index) => color === first[(Math.floor(index / width) % 2) * 2 + (index % 2)],
  );
  return repeats ? ARRANGEMENTS[first.join('')] : undefined;
}

function stage(kernel: Pass['kernel'], inputs: Pass['inputs']): Picture {
  return pass({ kernel, inputs, result: 'intermediate' });
}

function armsAlong(cells: Picture, horizontal: boolean): { sums: Picture; weights: Picture } {
  const axis: Kernel = { code: axisCode, constants: { HORIZONTAL: horizontal } };
  const line = (picture: Picture, reach: number): Input =>
    around(picture, horizontal ? reach : 0, horizontal ? 0 : reach, 2 * reach + 1);
  const differences = stage([{ code: differencesCode }, axis], { cells: line(cells, 1) });
  const roughness = stage([{ code: roughnessCode }, axis], {
    differences: around(differences, 1, 1, 9),
  });
  const weights = withStorage(
    stage([{ code: weightsCode }, axis], { roughness: line(roughness, 2) }),
    'cached',
  );
  const sums = stage([{ code: armsCode }, axis], { differences: line(differences, 2), weights });
  return { sums, weights };
}

/** Green less red and green less blue, at each cell's red site and at its blue one. */
function differencesOf(cells: Picture): Picture {
  const [across, down] = [armsAlong(cells, true), armsAlong(cells, false)];
  const own = stage({ code: ownCode }, { across: across.sums, down: down.sums });
  const settled = stage(
    { code: settleCode },
    { own: around(own, 1, 1, 5), across: across.weights, down: down.weights },
  );
  return stage({ code: oppositeCode }, { own: around(settled, 2, 2, 25) });
}

/** The camera's colours at full size, upright. */
export function demosaicBayer(stored: Picture, sensor: Sensor, red: Point): Picture {
  const { area, asShot: gains } = sensor;
  const evened: Kernel = { code: evenedCode, params: { gains } };
  const cellCount = {
    width: Math.ceil((area.width + red.x) / 2),
    height: Math.ceil((area.height + red.y) / 2),
  };
  const blocks = blocksOf(cellCount, REACH);
  const sitesRead = (rect: Rect): Rect[] =>
    blocks.outOf(rect).map(({ x, y, width, height }) => ({
      x: 2 * x - red.x,
      y: 2 * y - red.y,
      width: 2 * width,
      height: 2 * height,
    }));
  const cells = withStorage(
    pass({
      kernel: [
        { code: cellsCode, params: { shift: ints(red.x, red.y) } },
        ...[sitesKernel(sensor), blocks.kernel, evened],
      ],
      inputs: { stored: storedInput(stored, sensor, 4, sitesRead) },
      size: blocks.size,
      result: 'intermediate',
    }),
    'cached',
  );

  const { size, kernel, sitesOf } = upright(sensor, 0, red);
  const needs = (rect: Rect): Rect[] => {
    const { x, y, width, height } = sitesOf(rect);
    const own = fromEdges(x >> 1, y >> 1, (x + width + 1) >> 1, (y + height + 1) >> 1);
    return blocks.into(own).map((piece) => grow(piece, 1));
  };
  return pass({
    kernel: [{ code: colorsCode }, kernel, blocks.kernel, evened],
    inputs: {
      cells: { picture: cells, needs },
      differences: { picture: withStorage(differencesOf(cells), 'cached'), needs, taps: 3 },
    },
    size,
    result: 'intermediate',
  });
}
