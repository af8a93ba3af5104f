import thinCode from '@shaders/lib/thin.wgsl?raw';
import code from '@shaders/regions/cut-out.wgsl?raw';
import { colorInSpace, type Rgba } from '../../pixels/color/css-color';
import { ints } from '../../engine/kernel';
import { pass } from '../../engine/picture';
import { grow } from '../../base/geometry/rect';
import { bitMaskPicture, type BitMask } from '../../imaging/regions/bit-mask';
import { borderColor } from '../../imaging/regions/border-color';
import { connectedFill } from '../../imaging/regions/connected-fill';
import { squaredDistanceTo } from '../../imaging/regions/mask-distance';
import { defineOperation } from '../declaring/operation';

interface Backdrop {
  readonly color: Rgba;
  readonly mask: BitMask;
}

export const removeBackground = defineOperation({
  name: 'remove-background',
  title: 'Remove Background',
  group: 'Compose',
  summary:
    'Makes a plain backdrop transparent. Only what connects to the border goes, so a label of the same colour stays.',
  keywords: 'cutout cut out transparent chroma key green screen',
  headroom: 'keeps',
  parameters: {
    tolerance: {
      type: 'number',
      label: 'Tolerance',
      description: 'How far a channel may differ from the backdrop’s and still count as backdrop.',
      default: 0.08,
      min: 0,
      max: 1,
      slider: [0, 0.5],
    },
    feather: {
      type: 'number',
      label: 'Feather',
      description: 'The subject fades out over this distance, inside its edge.',
      default: 0,
      min: 0,
      max: 100,
      slider: [0, 20],
      unit: 'px',
    },
    defringe: {
      type: 'number',
      integer: true,
      label: 'Defringe',
      description:
        'Within this distance of the edge, the backdrop’s colour is taken out of the subject.',
      default: 1,
      min: 0,
      max: 8,
      unit: 'px',
    },
    color: {
      type: 'color',
      label: 'Colour',
      description: 'The colour of the backdrop. Without it, the commonest colour round the border.',
      optional: true,
    },
  },

  analysisReads: ['tolerance', 'color'],
  async analyse(input, { tolerance, color: given }, { engine, signal }): Promise<Backdrop> {
    const color = given
      ? colorInSpace(given, input.space)
      : await borderColor(engine, input, signal);
    const fill = { seed: 'border', color, tolerance, orTransparent: true } as const;
    return { color, mask: await connectedFill(engine, input, fill, signal) };
  },
  analysisBytes: ({ mask }) => mask.words.byteLength,

  passes(picture, { feather, defringe }, { analysis, level, scale }) {
    const [red, green, blue, alpha] = analysis.color;
    // A transparent backdrop has no colour to take out.
    const fringe = alpha > 0 ? Math.round(defringe * scale) : 0;
    const search = fringe + 1;
    const radius = Math.max(fringe, Math.ceil(feather * scale));
    return pass({
      kernel: [
        {
          code,
          params: {
            backdrop: [red, green, blue],
            feather: feather * scale,
            // Half a pixel more takes in the diagonal neighbours.
            fringe_squared: (fringe + 0.5) ** 2,
            search: ints(search),
          },
        },
        { code: thinCode },
      ],
      inputs: {
        source: { picture, needs: (rect) => [grow(rect, search)], taps: 2 },
        squared_distance: squaredDistanceTo(bitMaskPicture(analysis.mask, level), radius),
      },
      result: 'computed',
      opaque: false,
    });
  },
});
