import { anchored, ANCHORS, type Anchor } from '../../base/geometry/anchor';
import type { Rect, Size } from '../../base/geometry/rect';
import { MAX_SIDE } from '../../pixels/pixels';
import { overlay } from '../../imaging/passes/overlay';
import { sizeAtLevel } from '../../imaging/passes/reduce';
import { resample } from '../../imaging/passes/resample';
import { checkSize } from '../../imaging/plans/plan';
import { defineOperation } from '../declaring/operation';
import { ANCHOR_OFFSETS } from './anchor-offsets';

export interface InsetPlacement {
  readonly source: Size;
  readonly x: number;
  readonly y: number;
  readonly anchor: Anchor;
  readonly scale: number;
  readonly width: number | undefined;
}

/** Where the inset lands in its target, at full size. */
export function insetRect(
  target: Size,
  { source, x, y, anchor, scale, width }: InsetPlacement,
): Rect {
  const factor = width === undefined ? scale : width / source.width;
  const scaled = (side: number): number => Math.max(1, Math.round(side * factor));
  const size = { width: scaled(source.width), height: scaled(source.height) };
  return { ...anchored(size, target, anchor, { x, y }), ...size };
}

export const inset = defineOperation({
  name: 'inset',
  title: 'Inset',
  group: 'Compose',
  summary: 'Places another picture, such as a logo, in this one.',
  keywords: 'watermark logo overlay stamp picture',
  placesPicture: true,
  draws: true,
  headroom: 'keeps',
  parameters: {
    source: { type: 'image', label: 'Source', description: 'The picture to place.' },
    ...ANCHOR_OFFSETS,
    anchor: {
      type: 'choice',
      label: 'Anchor',
      description: 'The corner, edge or centre that the inset is placed against.',
      choices: ANCHORS,
      default: 'top-left',
    },
    scale: {
      type: 'number',
      label: 'Scale',
      description: 'The size of the inset, as a multiple of its own.',
      default: 1,
      min: 0.0001,
      max: 1000,
      slider: [0.05, 4],
      unit: '×',
    },
    width: {
      type: 'length',
      of: 'width',
      label: 'Width',
      description: 'The width of the inset, in place of a scale. The height follows.',
      optional: true,
      min: 1,
      max: MAX_SIDE,
      slider: [1, 2000],
      unit: 'px',
    },
    opacity: {
      type: 'number',
      label: 'Opacity',
      description: 'From 0, invisible, to 1.',
      default: 1,
      min: 0,
      max: 1,
    },
    mode: {
      type: 'choice',
      label: 'Mode',
      description: 'Over lets transparency show what is behind; replace copies all four channels.',
      choices: ['over', 'replace'],
      default: 'over',
    },
  },

  check({ mode, opacity, scale, width }) {
    if (mode === 'replace' && opacity !== 1) return 'mode=replace needs opacity 1.';
    if (width !== undefined && scale !== 1) return 'give scale or width, not both.';
    return undefined;
  },

  passes(input, values, { level, scale, full }) {
    const { source, mode, opacity } = values;
    const rect = insetRect(full.input, values);
    checkSize(rect, 'The inset');
    // A preview of an enlarged inset needs a finer level of it.
    const enlargement = Math.max(0, Math.ceil(Math.log2(rect.width / source.width)));
    const picture = source.at(Math.max(0, level - enlargement));
    const origin = { x: Math.round(rect.x * scale), y: Math.round(rect.y * scale) };
    const sized = resample(picture, sizeAtLevel(rect, level), 'lanczos');
    return overlay(input, sized, origin, mode === 'replace' ? mode : opacity);
  },
});
