import { UserError } from '../../base/errors';
import { applyAffine, rotation, transformedBounds } from '../../base/geometry/affine';
import { anchored, ANCHORS, inward, placeOf } from '../../base/geometry/anchor';
import { cornersOf } from '../../base/geometry/projection';
import { clamp, type Point } from '../../base/geometry/rect';
import { CENTRE, pointIn } from '../../base/geometry/stretch';
import type { PixelSource } from '../../pixels/pixel-source';
import { BYTES_PER_PIXEL, MAX_SIDE } from '../../pixels/pixels';
import { ALIGNMENTS, isMissingFont, MAX_OUTLINE } from '../../imaging/lettering/lettering';
import { MAX_TEXT_LENGTH, MAX_TEXT_SIZE } from '../../imaging/lettering/lettering';
import { planLettering } from '../../imaging/lettering/plan-lettering';
import { overlay } from '../../imaging/passes/overlay';
import { transformPlan } from '../../imaging/plans/placing';
import { adopt } from '../../imaging/plans/plan';
import { suggestion } from '../../base/strings/nearest-name';
import { angleGrip, type Grip } from '../declaring/handles';
import { defineOperation } from '../declaring/operation';
import { ANCHOR_OFFSETS } from './anchor-offsets';

/** The size at which text is drawn to find out how wide it is. */
const TRIAL_SIZE = 100;

export const text = defineOperation({
  name: 'text',
  title: 'Text',
  group: 'Compose',
  summary: 'Writes a caption or a watermark. Sizes given in % suit a picture of any size.',
  keywords: 'watermark caption label copyright title type',
  draws: true,
  headroom: 'keeps',
  parameters: {
    text: {
      type: 'text',
      label: 'Text',
      description: 'What to write, in any script, on one line or several.',
      multiline: true,
      format: {
        expected: `text of up to ${MAX_TEXT_LENGTH} characters`,
        accepts: ({ length }) => length <= MAX_TEXT_LENGTH,
      },
    },
    font: {
      type: 'text',
      label: 'Font',
      description: 'An installed family, or sans-serif, serif or monospace.',
      default: 'sans-serif',
    },
    size: {
      type: 'length',
      of: 'height',
      label: 'Size',
      description: 'The size of the font.',
      default: '6%',
      min: 1,
      max: MAX_TEXT_SIZE,
      slider: [6, 400],
      unit: 'px',
    },
    width: {
      type: 'length',
      of: 'width',
      label: 'Width',
      description: 'About how wide the text is to be, in place of a size.',
      optional: true,
      min: 1,
      max: MAX_SIDE,
      slider: [1, 2000],
      unit: 'px',
    },
    bold: { type: 'boolean', label: 'Bold', description: 'Heavier letters.', default: false },
    italic: { type: 'boolean', label: 'Italic', description: 'Slanted letters.', default: false },
    color: {
      type: 'color',
      label: 'Colour',
      description: 'The colour of the letters. Emoji keep their own.',
      default: 'white',
    },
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
    align: {
      type: 'choice',
      label: 'Align',
      description: 'How several lines stand under one another.',
      choices: ALIGNMENTS,
      default: 'center',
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
  },

  analysisReads: ['text', 'font', 'size', 'width', 'bold', 'italic', 'align'],
  analysisBytes: ({ width, height, frames }: PixelSource) =>
    width * height * frames * BYTES_PER_PIXEL.u8,

  async analyse(_input, values, { fonts }) {
    const families = await fonts.families();
    if (isMissingFont(values.font, families)) {
      const nearest = suggestion(values.font, families);
      throw new UserError('font-missing', `The font "${values.font}" is not installed.${nearest}`);
    }
    if (values.width === undefined) return fonts.draw(values);
    const trial = await fonts.draw({ ...values, size: TRIAL_SIZE });
    const size = clamp((TRIAL_SIZE * values.width) / trial.width, 1, MAX_TEXT_SIZE);
    return fonts.draw({ ...values, size });
  },

  handles(values, { input, analysis, sight }) {
    const { anchor, angle, width, size } = values;
    const upright = planLettering(analysis, { ...values, outlineColor: values['outline-color'] });
    const turned = transformedBounds(rotation(angle), upright);
    const origin = anchored(turned, input, anchor, values);
    const placed = (point: Point): Point => {
      const { x, y } = applyAffine(rotation(angle), point);
      return { x: x + origin.x - turned.x, y: y + origin.y - turned.y };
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
        const scaled = Math.round(((width ?? size) * reach(point)) / reach(corner));
        return { values: width === undefined ? { size: scaled } : { width: scaled } };
      },
    };
    const side = pointIn(upright, { x: 0.5, y: far.y });
    const knob = placed({ x: side.x, y: side.y + (direction.y * sight.radius) / 4 });
    const outline = cornersOf(upright).map(placed);
    return { outlines: [outline], grips: [move, resize, angleGrip(middle, knob, angle)] };
  },

  passes(input, values, { level, scale, full, analysis }) {
    const { anchor, angle, opacity } = values;
    const upright = planLettering(analysis, { ...values, outlineColor: values['outline-color'] });
    const turned = transformPlan(upright, rotation(angle));
    const { x, y } = anchored(turned, full.input, anchor, values);
    const origin = { x: Math.round(x * scale), y: Math.round(y * scale) };
    return overlay(input, adopt(turned.at(level), input), origin, opacity);
  },
});
