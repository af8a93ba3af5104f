import { UserError } from '../../base/errors';
import { anchored, BOX_PLACES } from '../../base/geometry/anchor';
import { withAspect } from '../../base/geometry/aspect';
import { cornersOf } from '../../base/geometry/projection';
import { clamp, intersect, rectOf, translate, type Point } from '../../base/geometry/rect';
import { pointIn } from '../../base/geometry/stretch';
import { cropOrPad } from '../../imaging/passes/crop-or-pad';
import { gripName, type HandleMove } from '../declaring/handles';
import { defineOperation } from '../declaring/operation';
import { ANCHOR, ASPECT, DISTANCE, HEIGHT, WIDTH, describeSides } from './common-parameters';
import { windowMapping } from './window-mapping';

/** The start and length of one side of a frame, once its grip at `place` has moved by `distance`. */
function movedSide(
  start: number,
  length: number,
  place: number,
  distance: number,
  room: number,
): [number, number] {
  if (place === 0.5) return [start, length];
  const end = start + length;
  if (place === 1) return [start, clamp(end + distance, start + 1, room) - start];
  const moved = clamp(start + distance, 0, end - 1);
  return [moved, end - moved];
}

export const crop = defineOperation({
  name: 'crop',
  title: 'Crop',
  group: 'Geometry',
  summary: 'Keeps a rectangle of the picture. A rectangle that overhangs stops at the edge.',
  keywords: 'cut aspect ratio square',
  headroom: 'keeps',
  parameters: {
    x: {
      ...DISTANCE,
      of: 'width',
      label: 'X',
      description: 'How far the rectangle is moved in from the anchor, across.',
    },
    y: {
      ...DISTANCE,
      of: 'height',
      label: 'Y',
      description: 'How far the rectangle is moved in from the anchor, up or down.',
    },
    width: { ...WIDTH, description: 'The width to keep. Without it, all that is left.' },
    height: { ...HEIGHT, description: 'The height to keep. Without it, all that is left.' },
    aspect: { ...ASPECT, description: 'Narrows the rectangle to this shape, such as 1:1 or 16:9.' },
    anchor: {
      ...ANCHOR,
      default: 'top-left',
      description: 'The corner, edge or centre that the rectangle is placed against.',
    },
  },

  outline: (values) => (values.aspect ? `To ${String(values.aspect)}` : describeSides(values)),

  suitsOthers({ x, y, width, height, anchor }) {
    const inPixels = (length: unknown): boolean => typeof length === 'number' && length !== 0;
    // A size in pixels that is given an anchor is a format. Without one, it is a frame that was drawn.
    return ![x, y, ...(anchor === 'top-left' ? [width, height] : [])].some(inPixels);
  },

  bounds(input, { x, y, width = input.width - x, height = input.height - y, aspect, anchor }) {
    const size = withAspect({ width, height }, aspect, 'within');
    const kept = intersect({ ...anchored(size, input, anchor, { x, y }), ...size }, rectOf(input));
    if (kept) return kept;
    throw new UserError(
      'cannot-apply',
      `The crop at ${x}, ${y} lies outside the picture, which is ${input.width} × ${input.height}.`,
    );
  },

  mapping: windowMapping,

  handles(_values, { input, output }) {
    const frame = rectOf(output);
    const grips = BOX_PLACES.map(({ name, place }) => {
      const at = pointIn(frame, place);
      const movedTo = (point: Point): HandleMove => {
        const [across, down] = [Math.round(point.x - at.x), Math.round(point.y - at.y)];
        const [x, width] = movedSide(output.x, output.width, place.x, across, input.width);
        const [y, height] = movedSide(output.y, output.height, place.y, down, input.height);
        const kept = { x, y, width, height };
        const outline = cornersOf(translate(kept, -output.x, -output.y));
        return { values: { anchor: undefined, aspect: undefined, ...kept }, outline };
      };
      return { name: gripName(name), action: 'Change Crop', at, movedTo };
    });
    return { outlines: [cornersOf(frame)], grips };
  },

  passes(input, _values, { level, full }) {
    return cropOrPad(input, full.output, level);
  },
});
