import primariesCode from '@shaders/passes/change-primaries.wgsl?raw';
import encodeCode from '@shaders/passes/encode.wgsl?raw';
import { conversionMatrix, type ColorSpace } from '../../pixels/color/color-space';
import type { Vector3 } from '../../base/geometry/matrix';
import { pass, type Picture } from '../../engine/picture';
import { transferKernel } from './light';

/** Profiles round their matrices; this keeps white and the greys exactly neutral. */
function neutral([a, b, c]: Vector3): Vector3 {
  const sum = a + b + c;
  return [a / sum, b / sum, c / sum];
}

/** The same colours as values of another space. Those beyond it are clipped, except in float. */
export function convertSpace(source: Picture, space: ColorSpace): Picture {
  if (source.space.id === space.id) return source;
  const [red, green, blue] = conversionMatrix(source.space, space);
  const params = { red: neutral(red), green: neutral(green), blue: neutral(blue) };
  const linear = pass({
    kernel: [{ code: primariesCode, params }, transferKernel(source.space, source.depth)],
    inputs: { source },
    result: 'intermediate',
  });
  return pass({
    kernel: [{ code: encodeCode }, transferKernel(space, source.depth)],
    inputs: { source: linear },
    space,
    result: 'computed',
  });
}
