import { Hasher } from '../../base/hash';
import { DISPLAY_P3, gammaTransfer, LINEAR_SRGB, SRGB, SRGB_TRANSFER } from './color-space';
import type { ColorSpace, Transfer } from './color-space';
import type { Matrix3 } from '../../base/geometry/matrix';
import { toLinear, type Channel } from './transfer';

export const CHANNELS: readonly Channel[] = [0, 1, 2];

export const ADOBE_RGB: ColorSpace = {
  id: 'adobe-rgb',
  name: 'Adobe RGB (1998)',
  transfer: gammaTransfer(563 / 256),
  toXyz: [
    [0.60974, 0.20528, 0.14919],
    [0.31111, 0.62567, 0.06322],
    [0.01947, 0.06087, 0.74457],
  ],
};

/** The primaries of HDR television, with the curve of sRGB. */
export const REC_2020: ColorSpace = {
  id: 'rec-2020',
  name: 'Rec. 2020',
  transfer: SRGB_TRANSFER,
  toXyz: [
    [0.673459, 0.165661, 0.1251],
    [0.279033, 0.675338, 0.045629],
    [-0.001931, 0.029979, 0.797162],
  ],
};

/** Profiles of one space differ by this much from maker to maker. */
const PRIMARY_TOLERANCE = 0.002;
const CURVE_TOLERANCE = 0.5 / 255;

function samePrimaries(a: Matrix3, b: Matrix3): boolean {
  return CHANNELS.every((row) =>
    CHANNELS.every((column) => Math.abs(a[row][column] - b[row][column]) < PRIMARY_TOLERANCE),
  );
}

/** Whether every 8-bit level is within half a level of the reference. */
export function followsCurve(transfer: Transfer, reference: Transfer): boolean {
  const follows = (encoded: number, channel: Channel): boolean => {
    const linear = toLinear(transfer, encoded, channel);
    const low = toLinear(reference, Math.max(encoded - CURVE_TOLERANCE, 0), channel);
    return linear >= low && linear <= toLinear(reference, encoded + CURVE_TOLERANCE, channel);
  };
  const levels = Array.from({ length: 256 }, (_, level) => level / 255);
  return CHANNELS.every((channel) => levels.every((encoded) => follows(encoded, channel)));
}

export function isLinear({ transfer }: ColorSpace): boolean {
  return followsCurve(transfer, LINEAR_SRGB.transfer);
}

/** A built-in space if these numbers describe one, so that no needless conversion is made. */
export function spaceOf(name: string, transfer: Transfer, toXyz: Matrix3): ColorSpace {
  const known = [SRGB, DISPLAY_P3, LINEAR_SRGB, ADOBE_RGB, REC_2020].find(
    (space) => samePrimaries(toXyz, space.toXyz) && followsCurve(transfer, space.transfer),
  );
  if (known) return known;
  const id = new Hasher().text(JSON.stringify([transfer, toXyz])).digest();
  return { id: `rgb-${id}`, name, transfer, toXyz };
}

/** The same primaries with another curve. */
export function withTransfer(space: ColorSpace, transfer: Transfer, curveName: string): ColorSpace {
  return spaceOf(`${space.name} (${curveName})`, transfer, space.toXyz);
}
