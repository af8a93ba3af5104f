import type { Notice } from '@shared/base/notices';
import { colorOfCodePoints, type CodePoints } from '@shared/pixels/color/cicp';
import {
  LINEAR_SRGB,
  SRGB,
  type ColorSpace,
  type Transfer,
  type ColorModel,
} from '@shared/pixels/color/color-space';
import { readIccProfile } from '@shared/pixels/color/icc-read';
import { followsCurve, withTransfer } from '@shared/pixels/color/named-spaces';
import { toEncoded, toLinear } from '@shared/pixels/color/transfer';
import type { SampleFormat } from '@shared/pixels/pixels';
import { mapSamples, type SampleMapping } from './map-samples';
import { closeAll, moveToDisk, type Raster } from './raster';
import { decodeWithVips } from './vips-decode';

/** What a file says of its colour. */
export interface DeclaredColor {
  readonly colorModel: ColorModel;
  readonly format: SampleFormat;
  /** For samples that fill only their top bits. */
  readonly bits?: number | undefined;
  readonly icc?: Uint8Array | undefined;
  readonly codePoints?: CodePoints | undefined;
  /** Whether black and white are at 16 and 235 of 255, as in video. */
  readonly narrowRange?: boolean | undefined;
  /** The space when there is neither. By default sRGB, which is linear for floats. */
  readonly assumed?: ColorSpace | undefined;
}

/** How decoded values become values of an RGB space. */
export interface ColorPlan {
  readonly space: ColorSpace;
  readonly format: SampleFormat;
  readonly profileName: string | null;
  /** The embedded profile, if it describes the result. */
  readonly icc?: Uint8Array | undefined;
  /** The name of the embedded profile, if the values were converted from it to sRGB. */
  readonly convertedFrom?: string | undefined;
  readonly notices: readonly Notice[];
  /** Takes over the raster, and returns it or its replacement. */
  apply(raster: Raster, signal: AbortSignal | undefined): Promise<Raster>;
}

/** Converts to sRGB through a profile. For CMYK, the raster's four channels are the inks. */
export async function throughProfile(
  raster: Raster,
  colorModel: 'rgb' | 'cmyk',
  icc: Uint8Array | undefined,
  signal: AbortSignal | undefined,
): Promise<Raster> {
  const onDisk = await moveToDisk(raster);
  try {
    const path = await onDisk.finish({ 'icc-profile-data': icc }, colorModel);
    const { width, height, format, frames } = raster;
    const decoding = { width, height, format, frames, colorModel, applyProfile: icc !== undefined };
    return await decodeWithVips(path, decoding, signal);
  } finally {
    await closeAll([...new Set([onDisk, raster])]);
  }
}

function greyToSrgb(curve: Transfer): SampleMapping['curve'] {
  if (followsCurve(curve, SRGB.transfer)) return undefined;
  return (value) => toEncoded(SRGB.transfer, toLinear(curve, value, 0), 0);
}

/** RGB values are left untouched where their profile allows it, unless `toSrgb` is set. */
export function planColor(declared: DeclaredColor, toSrgb = false): ColorPlan {
  const { colorModel, format, bits, icc, codePoints, narrowRange, assumed } = declared;
  const mapping = (curve?: SampleMapping['curve'], to = format): ColorPlan['apply'] =>
    curve || bits || narrowRange
      ? (raster, signal) => mapSamples(raster, { format: to, curve, bits, narrowRange }, signal)
      : (raster) => Promise.resolve(raster);
  const profile = icc && readIccProfile(icc);
  const plain: ColorPlan = {
    space: assumed ?? (format === 'f32' ? LINEAR_SRGB : SRGB),
    format,
    profileName: profile?.description ?? (assumed && assumed !== SRGB ? assumed.name : null),
    notices: [],
    apply: mapping(),
  };

  const coded = codePoints && colorOfCodePoints(codePoints);
  if (coded?.toLight) {
    const { space, name, toLight } = coded;
    return { ...plain, space, format: 'f32', profileName: name, apply: mapping(toLight, 'f32') };
  }
  if (!icc) {
    return coded && coded.space !== SRGB
      ? { ...plain, space: coded.space, profileName: coded.name }
      : plain;
  }
  // The decoder converts these itself.
  if (colorModel === 'lab' || (colorModel === 'cmyk' && profile?.model === 'cmyk')) return plain;

  const integers = format !== 'f32';
  if (profile?.model === 'rgb' && colorModel !== 'cmyk') {
    if (profile.space && !(toSrgb && integers)) return { ...plain, space: profile.space, icc };
    if (integers && (profile.space || profile.hasTable)) {
      return {
        ...plain,
        convertedFrom: profile.description,
        notices: [
          {
            code: 'color-changed',
            message: `Its colours were converted from “${profile.description}” to sRGB.`,
          },
        ],
        apply: async (raster, signal) =>
          throughProfile(await plain.apply(raster, signal), 'rgb', icc, signal),
      };
    }
  }
  if (profile?.greyCurve && colorModel === 'grey') {
    const curve = greyToSrgb(profile.greyCurve);
    if (integers)
      return { ...plain, convertedFrom: curve && profile.description, apply: mapping(curve) };
    return { ...plain, space: withTransfer(SRGB, profile.greyCurve, profile.description) };
  }
  const notices: Notice[] = [
    {
      code: 'color-changed',
      message: 'Its colour profile is damaged or does not fit the picture, and was ignored.',
    },
  ];
  return { ...plain, profileName: null, notices };
}
