import { getCompositeImageData, getLayerImageData, type Layer, type Psd } from 'ag-psd';
import { readIccProfile } from '@shared/pixels/color/icc-read';
import { clamp, rectOf } from '@shared/base/geometry/rect';
import type { Pixels } from '@shared/pixels/pixels';
import { throughProfile } from '../common/rasters/color-plan';
import { TOP_LEVEL } from '../common/rasters/map-samples';
import { memoryRaster } from '../common/rasters/raster';
import { MODE } from './color-modes';
import { parsing, pixelsOf } from './parse';

/** The profile of a CMYK file. Without one, its inks are taken for those of coated paper. */
export interface Inks {
  readonly icc?: Uint8Array | undefined;
  readonly name?: string;
}

/** The format's numbers for channels. */
const [TRANSPARENCY, BLACK] = [-1, 3];
const WHITE_IN_INKS = [1, 1, 1, 1];
const WHITE_IN_LAB = [1, 128 / 255, 128 / 255];

export function inksOf({ imageResources }: Psd): Inks {
  const icc = imageResources?.iccProfile;
  const profile = icc && readIccProfile(icc);
  return profile?.model === 'cmyk' ? { icc, name: profile.description } : {};
}

/** `stored` has the four inks, each as what it leaves of white, and is used up. */
export async function fromInks(
  stored: Pixels,
  alpha: Pixels | undefined,
  { icc }: Inks,
): Promise<Pixels> {
  const { data, format } = stored;
  for (let at = 0; at < data.length; at++) data[at] = TOP_LEVEL[format] - (data[at] ?? 0);
  const inks = memoryRaster({ ...stored, frames: 1 }, data);
  const raster = await throughProfile(inks, 'cmyk', icc, undefined);
  const pixels = await raster
    .read({ rect: rectOf(stored), frame: 0, step: 1 })
    .finally(() => raster.close());
  for (let at = 3; alpha && at < data.length; at += 4) pixels.data[at] = alpha.data[at] ?? 0;
  return pixels;
}

/**
 * The library converts CMYK by a formula of its own. To get the inks from it, they are passed off
 * as RGB, with black for the alpha.
 */
export async function layerPixels(layer: Layer, inks: Inks | undefined): Promise<Pixels> {
  const read = (given: Layer): Pixels => pixelsOf(parsing(() => getLayerImageData(given)));
  const { rawData } = layer;
  if (!inks || !rawData) return read(layer);
  const asRgb = (channels: typeof rawData.channels): Pixels =>
    read({ ...layer, rawData: { ...rawData, colorMode: MODE.rgb, channels } });
  const colors = rawData.channels
    .filter(({ id }) => id >= 0 && id <= BLACK)
    .map((channel) => (channel.id === BLACK ? { ...channel, id: TRANSPARENCY } : channel));
  const alpha = rawData.channels.filter(({ id }) => id === TRANSPARENCY);
  return fromInks(asRgb(colors), asRgb(alpha), inks);
}

/** Photoshop lays a merged picture over white, and keeps its alpha. `white` is from 0 to 1. */
function removeMatte({ data, format }: Pixels, alpha: Pixels, white: readonly number[]): void {
  const top = TOP_LEVEL[format];
  for (let at = 0; at < data.length; at += 4) {
    const cover = (alpha.data[at + 3] ?? 0) / top;
    if (cover === 0 || cover === 1) continue;
    white.forEach((share, channel) => {
      const own = ((data[at + channel] ?? 0) - share * top * (1 - cover)) / cover;
      data[at + channel] = clamp(Math.round(own), 0, top);
    });
  }
}

export async function mergedPixels(
  psd: Psd,
  mode: number,
  inks: Inks | undefined,
): Promise<Pixels> {
  const read = (given: Psd): Pixels => pixelsOf(parsing(() => getCompositeImageData(given)));
  const { large = false, globalAlpha = false } = psd.rawCompositeDataInfo ?? {};
  if (!inks && !(mode === MODE.lab && globalAlpha)) return read(psd);
  // A fourth channel with no name is taken for the alpha. The library knows only RGB's white.
  const rawCompositeDataInfo = { large, globalAlpha: false };
  const stored = read({ ...psd, colorMode: MODE.rgb, imageResources: {}, rawCompositeDataInfo });
  if (!inks) {
    removeMatte(stored, stored, WHITE_IN_LAB);
    return stored;
  }
  const alpha = (psd.channels ?? 0) > 4 ? read(psd) : undefined;
  if (alpha && globalAlpha) removeMatte(stored, alpha, WHITE_IN_INKS);
  return fromInks(stored, alpha, inks);
}
