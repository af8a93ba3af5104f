import { project } from '../../base/geometry/projection';
import type { Rect } from '../../base/geometry/rect';
import { correctLens, frameOfPhoto, type LensFrame } from '../../imaging/passes/correct-lens';
import { fromLight, toLight } from '../../imaging/passes/light';
import { PERFECT_LENS, product, type LensProfile } from '../../pixels/lens-profile';
import { defineOperation, type Origin } from '../declaring/operation';

const AMOUNT = { type: 'number', default: 0, min: -1, max: 1 } as const;
/** What an amount of 1 does at the corners: shares of their distance, and stops. */
const FULL = { distortion: 0.2, fringe: 0.003, vignetting: 2 };

/** A crop or a turn that came earlier has moved the middle of the lens. */
function frameIn(input: Rect, { source, mapping }: Origin): LensFrame | undefined {
  const middle = { x: source.x + source.width / 2, y: source.y + source.height / 2 };
  const [centre, corner] = [project(mapping, middle), project(mapping, source)];
  if (!centre || !corner) return undefined;
  return {
    centre: { x: centre.x - input.x, y: centre.y - input.y },
    radius: Math.hypot(corner.x - centre.x, corner.y - centre.y),
  };
}

export const lens = defineOperation({
  name: 'lens',
  title: 'Lens Correction',
  group: 'Filters',
  summary: 'Straightens bent lines, and removes colour fringes and dark corners.',
  keywords: 'distortion barrel pincushion chromatic aberration fringing lensfun profile',
  headroom: 'uses',
  bends: true,
  parameters: {
    profile: {
      type: 'boolean',
      label: 'Known lens',
      description:
        'Uses what is known of the photo’s lens, unless its RAW look has done so. The rest adds to that.',
      default: true,
      suits: (photo) => photo.lens() !== undefined,
    },
    distortion: {
      ...AMOUNT,
      label: 'Distortion',
      description: 'Above 0 straightens lines that bow outward; below 0, those that bow inward.',
    },
    red: {
      ...AMOUNT,
      label: 'Red fringes',
      description: 'Above 0 draws red towards the centre, to remove red and cyan fringes.',
    },
    blue: {
      ...AMOUNT,
      label: 'Blue fringes',
      description: 'Above 0 draws blue towards the centre, to remove blue and yellow fringes.',
    },
    vignetting: {
      ...AMOUNT,
      label: 'Vignetting',
      description: 'Above 0 brightens the corners, by up to two stops; below 0 darkens them.',
    },
  },

  passes(input, { profile, distortion, red, blue, vignetting }, { scale, full, origin }) {
    const known = profile ? origin?.source.photo?.lens() : undefined;
    if (!known && [distortion, red, blue, vignetting].every((amount) => amount === 0)) return input;
    const { landing, gain, falloff } = known ?? PERFECT_LENS;
    const bend = distortion === 0 ? [1] : [1, 0, -distortion * FULL.distortion];
    const landed = (color: 0 | 1 | 2, fringe: number): readonly number[] =>
      product(product(landing[color], bend), [1 + fringe * FULL.fringe]);
    const corners = [1, 0, 2 ** (Math.abs(vignetting) * FULL.vignetting) - 1];
    const whole: LensProfile = {
      landing: [landed(0, red), landed(1, 0), landed(2, blue)],
      gain: vignetting > 0 ? product(gain, corners) : gain,
      falloff: vignetting < 0 ? product(falloff, corners) : falloff,
    };
    const frame = (origin && frameIn(full.input, origin)) ?? frameOfPhoto(full.input);
    return fromLight(correctLens(toLight(input), whole, { size: full.input, frame, scale }));
  },
});
