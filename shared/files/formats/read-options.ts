import { MAX_SIDE } from '../../pixels/pixels';
import type { Option, OptionTable, OptionValues } from '../options/declaration';

export type ReadOption = Option & {
  /** Its field shows only while a recipe sets it. */
  readonly rare?: boolean;
};

const SIDE = { type: 'number', integer: true, min: 1, max: MAX_SIDE, rare: true } as const;

/** How files are read. They travel as one object, and only a reader looks inside. */
export const READ_OPTIONS = {
  svgWidth: {
    ...SIDE,
    label: 'SVG width',
    description: 'The width in pixels at which to render SVG.',
    byDefault: "the drawing's",
  },
  svgHeight: {
    ...SIDE,
    label: 'SVG height',
    description:
      'The height at which to render SVG. With a width too, the drawing fits inside both.',
    byDefault: "the drawing's",
  },
} as const satisfies OptionTable<ReadOption>;

export type ReadOptions = OptionValues<typeof READ_OPTIONS>;
