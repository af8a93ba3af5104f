import { matrixOfPrimaries, type Chromaticity } from '@shared/pixels/color/chromaticity';
import { areKnownCodePoints, colorOfCodePoints } from '@shared/pixels/color/cicp';
import { gammaTransfer, SRGB, type ColorSpace } from '@shared/pixels/color/color-space';
import { readIccProfile } from '@shared/pixels/color/icc-read';
import { spaceOf, withTransfer } from '@shared/pixels/color/named-spaces';
import type { DeclaredColor } from '../common/rasters/color-plan';

/** By type. */
type Chunks = ReadonlyMap<string, Buffer>;
type PngColor = Pick<DeclaredColor, 'icc' | 'codePoints' | 'narrowRange' | 'assumed'>;

export const COLOR_CHUNKS = ['cICP', 'sRGB', 'cHRM', 'gAMA'];

const UNIT = 100_000;
/** Programs write 1/2.2, rounded in their own ways, for sRGB. */
const SRGB_GAMMAS = { least: 2.19, most: 2.23 };
const PLAUSIBLE_GAMMAS = { least: 0.1, most: 10 };

function within(value: number, { least, most }: typeof SRGB_GAMMAS): boolean {
  return value >= least && value <= most;
}

function spaceOfChromaticities(chunk: Buffer | undefined): ColorSpace {
  if (chunk?.length !== 32) return SRGB;
  const point = (index: number): Chromaticity => [
    chunk.readUInt32BE(index * 8) / UNIT,
    chunk.readUInt32BE(index * 8 + 4) / UNIT,
  ];
  const toXyz = matrixOfPrimaries([point(1), point(2), point(3), point(0)]);
  return toXyz ? spaceOf('Calibrated RGB', SRGB.transfer, toXyz) : SRGB;
}

/** What either chunk leaves unsaid is as in sRGB. */
function calibratedSpace(chunks: Chunks, grey: boolean): ColorSpace {
  const base = grey ? SRGB : spaceOfChromaticities(chunks.get('cHRM'));
  const stored = chunks.get('gAMA');
  const gamma = stored?.length === 4 ? UNIT / stored.readUInt32BE() : 0;
  if (!within(gamma, PLAUSIBLE_GAMMAS) || (base === SRGB && within(gamma, SRGB_GAMMAS)))
    return base;
  return withTransfer(base, gammaTransfer(gamma), `gamma ${Number(gamma.toFixed(2))}`);
}

/** In the specification's order: cICP, the profile, sRGB, and then cHRM with gAMA. */
export function pngColor(chunks: Chunks, icc: Uint8Array | undefined, grey: boolean): PngColor {
  const [primaries = 0, transfer = 0, , fullRange] = chunks.get('cICP') ?? [];
  const [codePoints, narrowRange] = [{ primaries, transfer }, fullRange === 0];
  const profile = icc && readIccProfile(icc);
  if (areKnownCodePoints(codePoints)) {
    const agrees = profile?.space?.id === colorOfCodePoints(codePoints).space.id;
    return { codePoints, narrowRange, icc: agrees ? icc : undefined };
  }
  const settled = profile !== undefined || chunks.has('sRGB');
  return { icc, narrowRange, assumed: settled ? undefined : calibratedSpace(chunks, grey) };
}
