import { colorInSpace } from '../../pixels/color/css-color';
import { grow, intersect, rectOf, type Rect } from '../../base/geometry/rect';
import { cropOrPad } from '../../imaging/passes/crop-or-pad';
import { contentBounds } from '../../imaging/statistics/content-bounds';
import { defineOperation } from '../declaring/operation';
import { DISTANCE } from './common-parameters';
import { windowMapping } from './window-mapping';

export const trim = defineOperation({
  name: 'trim',
  title: 'Trim',
  group: 'Geometry',
  summary:
    'Crops away a plain or transparent border. A picture with nothing else in it stays as it is.',
  keywords: 'autocrop border margin whitespace',
  headroom: 'keeps',
  parameters: {
    tolerance: {
      type: 'number',
      label: 'Tolerance',
      description: 'How far a channel may differ from the border’s and still count as border.',
      default: 0.04,
      min: 0,
      max: 1,
      slider: [0, 0.5],
    },
    color: {
      type: 'color',
      label: 'Colour',
      description: 'The colour of the border. Without it, that of the top left pixel.',
      optional: true,
    },
    margin: {
      ...DISTANCE,
      of: 'width',
      label: 'Margin',
      description: 'How much of the border to leave.',
      slider: [0, 200],
    },
  },

  analysisReads: ['tolerance', 'color'],
  analyse(input, { tolerance, color }, { engine, signal }): Promise<Rect | undefined> {
    return contentBounds(engine, input, {
      tolerance,
      border: color && colorInSpace(color, input.space),
      signal,
    });
  },

  bounds(input, { margin }, content) {
    return (content && intersect(grow(content, margin), rectOf(input))) ?? rectOf(input);
  },

  mapping: windowMapping,

  passes(input, _values, { level, full }) {
    return cropOrPad(input, full.output, level);
  },
});
