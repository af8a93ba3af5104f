import { rectOf } from '../../base/geometry/rect';
import { findSkew } from '../../imaging/scans/find-skew';
import { defineOperation } from '../declaring/operation';
import { CANVAS, EDGE, rotatedBounds, turned, turnMapping } from './rotate';

export const deskew = defineOperation({
  name: 'deskew',
  title: 'Straighten Scan',
  group: 'Geometry',
  summary:
    'Turns a scanned page until its text is level. A straight page, or a picture with no lines, stays as it is.',
  keywords: 'deskew skew crooked tilt document page scan auto',
  headroom: 'keeps',
  parameters: {
    limit: {
      type: 'number',
      label: 'At most',
      description: 'A page that is further from level than this stays as it is.',
      default: 20,
      min: 1,
      max: 44,
      unit: '°',
    },
    edge: { ...EDGE, default: 'clamp' },
    canvas: { ...CANVAS, default: 'keep' },
  },

  analysisReads: ['limit'],
  /** The turn that puts it right. */
  async analyse(input, { limit }, { engine, signal }): Promise<number> {
    return 0 - ((await findSkew(engine, input, limit, signal)) ?? 0);
  },

  bounds: (input, { canvas }, angle) =>
    canvas === 'keep' ? rectOf(input) : rotatedBounds(input, angle),

  mapping: (input, _values, output, angle) => turnMapping(input, angle, output),

  passes: (input, values, context) =>
    turned(input, { ...values, angle: context.analysis, filter: 'cubic' }, context),
});
