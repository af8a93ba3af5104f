import boxCode from '@shaders/resample/box.wgsl?raw';
import byFoursCode from '@shaders/resample/by-fours.wgsl?raw';
import byOnesCode from '@shaders/resample/by-ones.wgsl?raw';
import narrowCode from '@shaders/resample/narrow.wgsl?raw';
import sweepCode from '@shaders/resample/sweep.wgsl?raw';
import widenCode from '@shaders/resample/widen.wgsl?raw';
import { ints, type Kernel } from '../../engine/kernel';
import { pass, withStorage, type Picture, type Sweep } from '../../engine/picture';
import { sameSize, type Rect, type Size } from '../../base/geometry/rect';
import { fromLight, toLight } from './light';
import {
  FILTER_SHAPES,
  filterCoefficients,
  type FilterShape,
  type ResampleFilter,
} from './resample-filters';

/** `from` input pixels span the same distance as `to` output pixels, from a common first edge. */
interface AxisScale {
  readonly side: 'width' | 'height';
  readonly from: number;
  readonly to: number;
  /** The output's length. */
  readonly length: number;
  /** Pixels that the shorter side has before that edge. By default, none. */
  readonly margin?: number;
}

const MAX_READS = 4;

interface Method {
  readonly kernel: Kernel;
  readonly sweep?: Sweep;
  /** Of the kernel's read, in the shader. */
  readonly copies: number;
  /** For an output pixel: the first input that it reads, and the kernel's remainder there. */
  start(index: number): readonly [number, number];
  /** One past the last input that it reads. */
  end(index: number): number;
}

function box({ from, to }: AxisScale): Method {
  return {
    kernel: { code: boxCode, params: { input_parts: ints(to), output_parts: ints(from) } },
    copies: 1,
    start: (index) => [Math.floor((index * from) / to), (index * from) % to],
    end: (index) => Math.ceil(((index + 1) * from) / to),
  };
}

/** Inputs are read in straight code, a few at a time: a loop costs SwiftShader more than they do. */
function readsFor(ratio: number): { READS: number; REPEATS: boolean } {
  const turns = Math.ceil(ratio / MAX_READS);
  return { READS: Math.ceil(ratio / turns), REPEATS: turns > 1 };
}

function sweep({ side, from, to, margin = 0 }: AxisScale, shape: FilterShape): Method {
  const { reach } = shape;
  const order = side === 'width' ? 'across' : from < to ? 'down' : 'down-by-fours';
  const common = sweepCode + (order === 'down-by-fours' ? byFoursCode : byOnesCode);
  const constants = { REACH: reach };
  const period = 2 * Math.max(from, to);
  const advance = 2 * Math.min(from, to);
  const params = {
    ...filterCoefficients(shape),
    period: ints(period),
    advance: ints(advance),
    phase_scale: 2 / period,
  };
  // The centre of pixel n of the longer side, in pixels of the shorter, times the period.
  const centre = (n: number): number => n * advance + (advance - period) / 2 + margin * period;
  if (from < to) {
    const before = (index: number): number => Math.floor(centre(index) / period);
    return {
      kernel: { code: common + widenCode, params, constants },
      sweep: order,
      copies: 2,
      start: (index) => [before(index) + 1 - reach, centre(index) - before(index) * period],
      end: (index) => before(index) + 1 + reach,
    };
  }
  const reads = readsFor(from / to);
  const firstFrom = (index: number): number => Math.ceil((index * period - centre(0)) / advance);
  return {
    kernel: { code: common + narrowCode, params, constants: { ...constants, ...reads } },
    sweep: order,
    // Warming up has a copy of its own.
    copies: 2 * reads.READS * (order === 'across' ? 1 : 4),
    start: (index) => [
      firstFrom(index - reach),
      centre(firstFrom(index - reach)) - (index - reach) * period,
    ],
    end: (index) => firstFrom(index + reach),
  };
}

/** Resamples light along one axis, with the edges clamped. */
export function resampleAxis(
  source: Picture,
  scale: AxisScale,
  filter: FilterShape | 'box',
): Picture {
  const { side, from, to, length } = scale;
  const horizontal = side === 'width';
  const axis = horizontal ? 'x' : 'y';
  const method = filter === 'box' ? box(scale) : sweep(scale, filter);
  const starts = new Int32Array(length);
  const remainders = new Int32Array(length);
  for (let index = 0; index < length; index++)
    [starts[index], remainders[index]] = method.start(index);
  const needs = (rect: Rect): Rect[] => {
    const [first] = method.start(rect[axis]);
    return [{ ...rect, [axis]: first, [side]: method.end(rect[axis] + rect[side] - 1) - first }];
  };
  const input = {
    // SwiftShader would compute a fused input again for every pixel of an enlargement.
    picture: from < to ? withStorage(source, 'cached') : source,
    needs,
    taps: from / to,
    copies: method.copies,
    byFours: method.sweep === 'down-by-fours',
  };
  return pass({
    kernel: [
      method.kernel,
      { code: '', constants: { HORIZONTAL: horizontal }, tables: { starts, remainders } },
    ],
    inputs: { source: input },
    size: { width: source.width, height: source.height, [side]: length },
    result: 'intermediate',
    sweep: method.sweep,
  });
}

/** Stretches the whole picture over a new size, in linear light and weighted by alpha. */
export function resample(source: Picture, size: Size, filter: ResampleFilter): Picture {
  if (sameSize(source, size)) return source;
  const shape = filter === 'box' ? filter : FILTER_SHAPES[filter];
  // Columns first: the sweep along rows can then be fused with what follows.
  const light = (['height', 'width'] as const).reduce((picture, side) => {
    const scale = { side, from: source[side], to: size[side], length: size[side] };
    return scale.from === scale.to ? picture : resampleAxis(picture, scale, shape);
  }, toLight(source));
  return fromLight(light);
}
