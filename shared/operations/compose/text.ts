import { applyAffine, rotation, transformedBounds } from '../../base/geometry/affine';
import { anchored, ANCHORS, inward, placeOf } from '../../base/geometry/anchor';
import { cornersOf } from '../../base/geometry/projection';
import { grow, type Point, type Rect, type Size } from '../../base/geometry/rect';
import { CENTRE, pointIn } from '../../base/geometry/stretch';
import { BYTES_PER_PIXEL } from '../../pixels/pixels';
import { MAX_OUTLINE, type Glyphs } from '../../imaging/lettering/lettering';
import { planLettering } from '../../imaging/lettering/plan-lettering';
import { overlay } from '../../imaging/passes/overlay';
import { transformPlan } from '../../imaging/plans/placing';
import { adopt } from '../../imaging/plans/plan';
import { angleGrip, type Grip } from '../declaring/handles';
import { defineOperation } from '../declaring/operation';
import { ANCHOR_OFFSETS } from './anchor-offsets';
import { drawText, LETTERING_PARAMETERS, PARAGRAPH_PARAMETERS } from './text-lettering';

interface Placing extends Point {
  readonly anchor: (typeof ANCHORS)[number];
  readonly angle: number;
  readonly outline: number;
}

/** The rectangle that the text is placed by, and how far it is moved once it has been turned. */
function placing({ frame }: Glyphs, values: Placing, input: Size): { upright: Rect; move: Point } {
  const upright = grow(frame, Math.ceil(values.outline));
  const turned = transformedBounds(rotation(values.angle), upright);
  const { x, y } = anchored(turned, input, values.anchor, values);
  return { upright, move: { x: x - turned.x, y: y - turned.y } };
}

export const text = defineOperation({
  name: 'text',
  title: 'Text',
  group: 'Compose',
  summary: 'Writes a caption or a watermark. Sizes given in % suit a picture of any size.',
  keywords: 'watermark caption label copyright title type wrap paragraph',
  draws: true,
  headroom: 'keeps',
  parameters: {
    ...LETTERING_PARAMETERS,
    outline: {
      type: 'length',
      of: 'height',
      label: 'Outline',
      description: 'How far an outline stands out from the letters.',
      default: 0,
      min: 0,
      max: MAX_OUTLINE,
      slider: [0, 20],
      unit: 'px',
    },
    'outline-color': {
      type: 'color',
      label: 'Outline colour',
      description: 'The colour of the outline.',
      default: 'black',
    },
    anchor: {
      type: 'choice',
      label: 'Anchor',
      description: 'The corner, edge or centre that the text is placed against.',
      choices: ANCHORS,
      default: 'bottom',
    },
    ...ANCHOR_OFFSETS,
    angle: {
      type: 'number',
      label: 'Angle',
      description: 'How far the text is turned, clockwise.',
      default: 0,
      min: -360,
      max: 360,
      slider: [-90, 90],
      unit: '°',
    },
    opacity: {
      type: 'number',
      label: 'Opacity',
      description: 'From 0, invisible, to 1.',
      default: 1,
      min: 0,
      max: 1,
    },
    ...PARAGRAPH_PARAMETERS,
  },

  analysisReads: Object.keys({ ...LETTERING_PARAMETERS, ...PARAGRAPH_PARAMETERS }),
  analysisBytes: ({ width, height, frames }: Glyphs) =>
    width * height * frames * BYTES_PER_PIXEL.u8,
  analyse: (_input, values, { fonts }) => drawText(values, fonts),

  handles(values, { input, analysis, sight }) {
    const { anchor, angle } = values;
    const { upright, move: shift } = placing(analysis, values, input);
    const placed = (point: Point): Point => {
      const { x, y } = applyAffine(rotation(angle), point);
      return { x: x + shift.x, y: y + shift.y };
    };
    const middle = placed(pointIn(upright, CENTRE));
    const still = placed(pointIn(upright, placeOf(anchor)));
    const direction = inward(anchor);
    const move: Grip = {
      name: 'Position handle',
      action: 'Move Text',
      at: still,
      movedTo: ({ x, y }) => ({
        values: {
          x: values.x + Math.round(x - still.x) * direction.x,
          y: values.y + Math.round(y - still.y) * direction.y,
        },
      }),
    };
    // The text grows away from its anchor, so that is the corner which can follow the pointer.
    const far = { x: (1 + direction.x) / 2, y: (1 + direction.y) / 2 };
    const corner = placed(pointIn(upright, far));
    const reach = ({ x, y }: Point): number =>
      (x - still.x) * (corner.x - still.x) + (y - still.y) * (corner.y - still.y);
    const resize: Grip = {
      name: 'Size handle',
      action: 'Resize Text',
      at: corner,
      movedTo(point) {
        const sizes = ['box-width', 'box-height', values.width ? 'width' : 'size'] as const;
        const scaled = sizes.flatMap((name) => {
          const length = values[name];
          return length
            ? [[name, Math.round((length * reach(point)) / reach(corner))] as const]
            : [];
        });
        return { values: Object.fromEntries(scaled) };
      },
    };
    const side = pointIn(upright, { x: 0.5, y: far.y });
    const knob = placed({ x: side.x, y: side.y + (direction.y * sight.radius) / 4 });
    const outline = cornersOf(upright).map(placed);
    return { outlines: [outline], grips: [move, resize, angleGrip(middle, knob, angle)] };
  },

  passes(input, values, { level, scale, full, analysis }) {
    const { angle, opacity } = values;
    const upright = planLettering(analysis, { ...values, outlineColor: values['outline-color'] });
    const turned = transformPlan(upright, rotation(angle));
    const { move } = placing(analysis, values, full.input);
    const [x, y] = [turned.x + move.x, turned.y + move.y];
    const origin = { x: Math.round(x * scale), y: Math.round(y * scale) };
    return overlay(input, adopt(turned.at(level), input), origin, opacity);
  },
});
