import code from '@shaders/objects/enlarge-cells.wgsl?raw';
import { Hasher } from '../../base/hash';
import { translate } from '../../base/geometry/rect';
import { pass, sourcePicture, type Picture } from '../../engine/picture';
import { memorySource } from '../../pixels/pixel-source';
import { cellsInput } from '../passes/cells';
import { sizeAtLevel } from '../passes/reduce';
import { cropOrPadPlan } from '../plans/placing';
import { createPlan, type Plan } from '../plans/plan';
import { refinedEdge } from '../regions/refine-edge';
import type { FoundObject } from './find-object';

/** How far the outline can be from the true edge, in cells. */
const SLACK = 2;

/** The object as a grey mask, with its edge fitted to the full-size picture that it was found in. */
export function objectMatte(found: FoundObject, guide: Plan): Plan {
  const { width, height, cells } = found;
  const words = Int32Array.from(cells, (cell) => -cell);
  const id = new Hasher().text(`object ${width}`).words(words).digest();
  const source = memorySource(id, {
    width,
    height,
    format: 'u8',
    data: new Uint8Array(words.buffer),
  });
  const region = translate(found.region, guide.x, guide.y);
  const seen = cropOrPadPlan(guide, region);
  return createPlan(region, (level): Picture => {
    const side = 2 ** (found.level - level);
    const { depth } = seen.at(level);
    const outline = pass({
      kernel: { code, params: { side } },
      inputs: { cells: cellsInput(sourcePicture(source), side) },
      size: sizeAtLevel(region, level),
      depth,
      result: depth,
      opaque: true,
    });
    return refinedEdge(outline, seen.at(level), SLACK * side);
  });
}
