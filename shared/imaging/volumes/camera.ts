import { vectorOf, type Vector3 } from '../../base/geometry/matrix';
import { ints, type Uniform } from '../../engine/kernel';
import { cosineAndSine } from '../../base/geometry/angle';
import type { Size } from '../../base/geometry/rect';

/** A view with parallel rays. At no yaw or pitch it looks at the first slice, as it is stored. */
interface View {
  /** Degrees. */
  readonly yaw: number;
  readonly pitch: number;
  /** From one slice to the next, in pixels. */
  readonly spacing: number;
}

function directions({ yaw, pitch }: View): Record<'right' | 'down' | 'forward', Vector3> {
  // Quarter turns are exact, so those views fall on the centres of voxels.
  const [cosYaw, sinYaw] = cosineAndSine(yaw);
  const [cosPitch, sinPitch] = cosineAndSine(pitch);
  return {
    right: [cosYaw, 0, sinYaw],
    down: [sinYaw * sinPitch, cosPitch, -cosYaw * sinPitch],
    forward: [-sinYaw * cosPitch, sinPitch, cosYaw * cosPitch],
  };
}

/** The volume's sides in pixels. */
export function physicalSize([width, height, slices]: Vector3, { spacing }: View): Vector3 {
  return [width, height, slices * spacing];
}

/** The smallest picture that shows all of the volume. */
export function outline(extent: Vector3, view: View): Size {
  const sides = physicalSize(extent, view);
  const span = (direction: Vector3): number => {
    const [x, y, z] = vectorOf((axis) => Math.abs(direction[axis]) * sides[axis]);
    return Math.max(1, Math.ceil(x + y + z - 1e-9));
  };
  const { right, down } = directions(view);
  return { width: span(right), height: span(down) };
}

interface Rays {
  /** For `shaders/volumes/march.wgsl`, in voxels. */
  readonly params: Readonly<Record<string, Uniform>>;
  /** From one sample to the next, in pixels. */
  readonly stride: number;
  readonly samples: number;
}

/** The rays of a picture of `canvas` pixels, centred on the volume, taken `step` pixels apart. */
export function castRays(extent: Vector3, view: View, canvas: Size, step: number): Rays {
  const inVoxels = ([x, y, z]: Vector3): Vector3 => [x, y, z / view.spacing];
  const world = directions(view);
  const [right, down, forward] = [
    inVoxels(world.right),
    inVoxels(world.down),
    inVoxels(world.forward),
  ];
  const main = ([0, 1, 2] as const).reduce((best, axis) =>
    Math.abs(forward[axis]) >= Math.abs(forward[best]) ? axis : best,
  );
  const stride = 1 / Math.abs(forward[main]);
  const advance = vectorOf((axis) => forward[axis] / Math.abs(forward[main]));
  /** Moves a point along its ray until it is on the given layer. */
  const slide = (point: Vector3, layer: number): Vector3 =>
    vectorOf((axis) =>
      axis === main ? layer : point[axis] + (layer - point[main]) * advance[main] * advance[axis],
    );
  const firstPixel = vectorOf(
    (axis) =>
      (extent[axis] -
        1 +
        (step - canvas.width) * right[axis] +
        (step - canvas.height) * down[axis]) /
      2,
  );
  const perPixel = (direction: Vector3): Vector3 =>
    slide(
      vectorOf((axis) => direction[axis] * step),
      0,
    );
  const unit = (turns: number): Uniform =>
    ints(...vectorOf((axis) => Number(axis === (main + turns) % 3)));
  const params = {
    origin: slide(firstPixel, advance[main] > 0 ? 0 : extent[main] - 1),
    across: perPixel(right),
    down: perPixel(down),
    advance,
    layers: ints(extent[main]),
    u: unit(1),
    v: unit(2),
  };
  return { params, stride, samples: extent[main] };
}
