import primariesCode from '@shaders/passes/change-primaries.wgsl?raw';
import encodeCode from '@shaders/passes/encode.wgsl?raw';
import { conversionMatrix, keepingWhite, type ColorSpace } from '../../pixels/color/color-space';
import { pass, type Picture } from '../../engine/picture';
import { transferKernel } from './light';

/** The same colours as values of another space. Those beyond it are clipped, except in float. */
export function convertSpace(source: Picture, space: ColorSpace): Picture {
  if (source.space.id === space.id) return source;
  const [red, green, blue] = keepingWhite(conversionMatrix(source.space, space));
  const params = { red, green, blue };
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
