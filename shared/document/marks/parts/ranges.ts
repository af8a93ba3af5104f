import colorCode from '@shaders/masks/color-range.wgsl?raw';
import luminanceCode from '@shaders/masks/luminance-range.wgsl?raw';
import { EVERYWHERE } from '../../../base/geometry/projecting';
import type { NumberParameter } from '../../../operations/declaring/parameters';
import { oklabKernels, toneKernels } from '../../../operations/develop/color-kernels';
import { colorInSpace, parseCssColor } from '../../../pixels/color/css-color';
import { cssColorSchema, fractionSchema } from '../../value-schemas';
import type { ShapeKind } from './declaration';

export interface LuminanceShape {
  readonly kind: 'luminance';
  readonly low: number;
  readonly high: number;
  readonly softness: number;
}

export interface ColorShape {
  readonly kind: 'color';
  readonly color: string;
  readonly tolerance: number;
  readonly softness: number;
}

/** A range is about colours, wherever they are. */
const PLACELESS = {
  readsPicture: () => true,
  bounds: () => EVERYWHERE,
  moved: <Shape>(shape: Shape): Shape => shape,
  carried: <Shape>(shape: Shape): Shape => shape,
};

function fraction(label: string, description: string, initial: number): NumberParameter {
  return { type: 'number', label, description, default: initial, min: 0, max: 1 };
}

export const luminance: ShapeKind<LuminanceShape> = {
  ...PLACELESS,
  title: 'Luminance Range',
  summary: 'What is between two lightnesses. Black is 0, middle grey 0.5 and white 1.',
  fields: { low: fractionSchema, high: fractionSchema, softness: fractionSchema },
  parameters: {
    low: fraction('Darkest', 'The darkest that is wholly in the range.', 0.6),
    high: fraction('Lightest', 'The lightest that is wholly in the range.', 1),
    softness: fraction('Softness', 'How far beyond each end it fades out.', 0.2),
  },
  settings: ['low', 'high', 'softness'],
  coverage({ low, high, softness }, drawing) {
    const guide = drawing.guide();
    const params = { low: Math.min(low, high), high: Math.max(low, high), softness };
    return {
      kernel: [{ code: luminanceCode, params }, ...toneKernels(guide)],
      inputs: { guide },
    };
  },
};

export const color: ShapeKind<ColorShape> = {
  ...PLACELESS,
  title: 'Colour Range',
  summary: 'What is like one colour, in light or in shade.',
  fields: { color: cssColorSchema, tolerance: fractionSchema, softness: fractionSchema },
  parameters: {
    color: {
      type: 'color',
      label: 'Colour',
      description: 'The colour in the middle of the range.',
      pickable: true,
      default: '#6f9fd8',
    },
    tolerance: fraction('Range', 'How far a colour may differ and be wholly in the range.', 0.1),
    softness: fraction('Softness', 'How far beyond that it fades out.', 0.12),
  },
  settings: ['color', 'tolerance', 'softness'],
  coverage({ color: text, tolerance, softness }, drawing) {
    const guide = drawing.guide();
    const wanted = colorInSpace(parseCssColor(text) ?? [0, 0, 0, 1], guide.space);
    const params = { wanted, tolerance, softness };
    return {
      kernel: [{ code: colorCode, params }, ...oklabKernels(guide)],
      inputs: { guide },
    };
  },
};
