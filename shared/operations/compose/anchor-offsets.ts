import { MAX_SIDE } from '../../pixels/pixels';

const OFFSET = {
  type: 'length',
  default: 0,
  min: -MAX_SIDE,
  max: MAX_SIDE,
  slider: [-500, 2000],
  unit: 'px',
} as const;

/** The parameters that move something away from the anchor that it is placed against. */
export const ANCHOR_OFFSETS = {
  x: {
    ...OFFSET,
    of: 'width',
    label: 'X',
    description: 'Inward from the anchor; to the right from a centred one.',
  },
  y: {
    ...OFFSET,
    of: 'height',
    label: 'Y',
    description: 'Inward from the anchor; down from a centred one.',
  },
} as const;
