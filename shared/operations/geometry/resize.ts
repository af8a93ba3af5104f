import { chain, translation } from '../../base/geometry/affine';
import { anchored, type Anchor } from '../../base/geometry/anchor';
import { scaling } from '../../base/geometry/projection';
import { rectOf, sizeOf, type Rect, type Size } from '../../base/geometry/rect';
import { pick } from '../../imaging/passes/pick';
import { sizeAtLevel } from '../../imaging/passes/reduce';
import { cropOrPad } from '../../imaging/passes/crop-or-pad';
import { resample } from '../../imaging/passes/resample';
import { defineOperation } from '../declaring/operation';
import { ANCHOR, HEIGHT, WIDTH, describeSides } from './common-parameters';

const FITS = ['inside', 'cover', 'pad', 'stretch'] as const;

interface Wanted {
  readonly width: number | undefined;
  readonly height: number | undefined;
  readonly fit: (typeof FITS)[number];
  readonly enlarge: boolean;
  readonly anchor: Anchor;
}

function scaledSize(input: Size, { width, height, fit, enlarge }: Wanted): Size {
  const across =
    width === undefined ? (height ?? input.height) / input.height : width / input.width;
  const down = height === undefined ? across : height / input.height;
  const even = fit === 'cover' ? Math.max(across, down) : Math.min(across, down);
  const side = (length: number, own: number): number => {
    const factor = Math.min(fit === 'stretch' ? own : even, enlarge ? Infinity : 1);
    return Math.max(1, Math.round(length * factor + 1e-9));
  };
  return { width: side(input.width, across), height: side(input.height, down) };
}

/** The part of the scaled picture that the result shows. */
function windowOn(
  scaled: Size,
  { width = scaled.width, height = scaled.height, fit, anchor }: Wanted,
): Rect {
  if (fit === 'pad') {
    const { x, y } = anchored(scaled, { width, height }, anchor);
    return { x: -x, y: -y, width, height };
  }
  if (fit !== 'cover') return rectOf(scaled);
  const size = { width: Math.min(width, scaled.width), height: Math.min(height, scaled.height) };
  return { ...anchored(size, scaled, anchor), ...size };
}

export const resize = defineOperation({
  name: 'resize',
  title: 'Resize',
  group: 'Geometry',
  summary: 'Scales the picture to a width, a height or both.',
  keywords: 'scale size dimensions enlarge upscale downscale smaller bigger fit thumbnail',
  headroom: 'keeps',
  parameters: {
    width: { ...WIDTH, description: 'The new width. Without it, the width follows the height.' },
    height: { ...HEIGHT, description: 'The new height. Without it, the height follows the width.' },
    fit: {
      type: 'choice',
      label: 'Fit',
      description:
        'With both sides given: inside fits within them, cover fills them and crops, pad fits and adds a border, and stretch distorts.',
      choices: FITS,
      default: 'inside',
    },
    enlarge: {
      type: 'boolean',
      label: 'Enlarge',
      description: 'Whether a picture that is too small is made larger.',
      default: false,
    },
    filter: {
      type: 'choice',
      label: 'Resampling',
      description:
        'Lanczos is the sharpest, box averages by area, and nearest (or pick) copies single pixels.',
      choices: ['lanczos', 'cubic', 'linear', 'box', 'nearest'],
      labels: { box: 'Average' },
      synonyms: { pick: 'nearest' },
      default: 'lanczos',
    },
    anchor: {
      ...ANCHOR,
      description: 'The part that is kept, or where the picture stands in its border.',
      when: { fit: ['cover', 'pad'] },
    },
    color: {
      type: 'color',
      label: 'Colour',
      description: 'The colour of the border.',
      default: 'transparent',
      when: { fit: ['pad'] },
    },
  },

  check({ width, height }) {
    return width === undefined && height === undefined
      ? 'give a width, a height or both.'
      : undefined;
  },

  outline(values) {
    const within = values.fit === 'inside' && 'width' in values && 'height' in values;
    const sides = describeSides(values);
    return within ? `Within ${sides}` : sides;
  },

  bounds(input, values) {
    return sizeOf(windowOn(scaledSize(input, values), values));
  },

  mapping(input, values) {
    const scaled = scaledSize(input, values);
    const { x, y } = windowOn(scaled, values);
    return chain(
      scaling(scaled.width / input.width, scaled.height / input.height),
      translation(-x, -y),
    );
  },

  passes(_input, values, { level, full }) {
    const scaled = scaledSize(full.input, values);
    const size = sizeAtLevel(scaled, level);
    // A preview of an enlargement needs a finer level of the input.
    const enlargement = Math.max(
      scaled.width / full.input.width,
      scaled.height / full.input.height,
      1,
    );
    const source = full.input.at(Math.max(0, level - Math.ceil(Math.log2(enlargement))));
    const resized =
      values.filter === 'nearest'
        ? pick(source, size, { x: source.width / size.width, y: source.height / size.height })
        : resample(source, size, values.filter);
    return cropOrPad(resized, windowOn(scaled, values), level, values.color);
  },
});
