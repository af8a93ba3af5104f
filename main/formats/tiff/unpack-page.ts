import { clamp, type Size } from '@shared/base/geometry/rect';
import { allocatePixels, type Samples } from '@shared/pixels/pixels';
import type { ByteSource } from '../common/bytes/byte-source';
import { damaged, unsupported } from '../common/bytes/decode-error';
import { toLevel } from '../common/rasters/map-samples';
import { blankRaster, buildRaster, type Raster } from '../common/rasters/raster';
import { decompress } from './decompress';
import { numberOf, numbersOf, TAG } from '../common/directories/fields';
import { labWriter } from './lab';
import { EXTRA_SAMPLE, pageHasAlpha, PHOTOMETRIC, type Page } from './page';
import { rowUnpacker } from './samples';

const BAND_PIXELS = 2 ** 19;
const MAX_CHUNK_BYTES = 2 ** 31;
const MAX_TILE_SIDE = 8192;
/** For red, green and blue, by Rec. 601. */
const CHROMA_WEIGHTS = [
  [0, 1.402],
  [-0.344136, -0.714136],
  [1.772, 0],
];
const NO_CHROMA = 128 / 255;

/** The size of a strip or tile. */
function chunkSize({ directory, tiled, width, height }: Page): Size {
  const side = (tag: number, whole: number): number => {
    const value = numberOf(directory, tag) ?? whole;
    if (
      !Number.isInteger(value) ||
      value < 1 ||
      (tiled && value > Math.max(MAX_TILE_SIDE, whole * 2))
    ) {
      throw damaged('its strips or tiles have an impossible size');
    }
    return value;
  };
  if (!tiled) return { width, height: Math.min(side(TAG.rowsPerStrip, height), height) };
  return { width: side(TAG.tileWidth, width), height: side(TAG.tileHeight, height) };
}

function fromYCbCr(samples: Float64Array, at: number, channel: number): number {
  const [ofBlue = 0, ofRed = 0] = CHROMA_WEIGHTS[channel] ?? [];
  const [luma, blue, red] = [samples[at] ?? 0, samples[at + 1] ?? 0, samples[at + 2] ?? 0];
  return luma + ofBlue * (blue - NO_CHROMA) + ofRed * (red - NO_CHROMA);
}

/** Turns one row of interleaved samples into RGBA. CMYK keeps its four inks. */
function colorWriter(page: Page): (samples: Float64Array, target: Samples) => void {
  if (page.colorModel === 'lab') return labWriter(page);
  const { channels, colorChannels, photometric, format, directory } = page;
  const colorMap =
    photometric === PHOTOMETRIC.palette ? numbersOf(directory, TAG.colorMap) : undefined;
  const entries = 2 ** page.bits;
  if (colorMap && colorMap.length !== entries * 3)
    throw damaged('its palette has the wrong length');
  const premultiplied = numberOf(directory, TAG.extraSamples) === EXTRA_SAMPLE.premultipliedAlpha;
  const color = (samples: Float64Array, at: number, channel: number): number => {
    if (photometric === PHOTOMETRIC.yCbCr) return fromYCbCr(samples, at, channel);
    const value = samples[at + (colorChannels === 1 ? 0 : channel)] ?? 0;
    if (colorMap)
      return (colorMap[channel * entries + Math.round(value * (entries - 1))] ?? 0) / 65535;
    return photometric === PHOTOMETRIC.whiteIsZero ? 1 - value : value;
  };
  return (samples, target) => {
    for (let at = 0, to = 0; to < target.length; at += channels, to += 4) {
      const fourth =
        channels > colorChannels || colorChannels === 4
          ? (samples[at + Math.min(colorChannels, 3)] ?? 0)
          : 1;
      const weight = premultiplied && fourth > 0 && colorChannels < 4 ? fourth : 1;
      for (let channel = 0; channel < 3; channel++)
        target[to + channel] = toLevel(color(samples, at, channel) / weight, format);
      target[to + 3] = toLevel(clamp(fourth, 0, 1), format);
    }
  };
}

/** Decodes any arrangement of samples: any depth, signed or float, in strips, tiles or planes. */
export async function unpackPage(
  source: ByteSource,
  page: Page,
  littleEndian: boolean,
  signal: AbortSignal | undefined,
): Promise<Raster> {
  const { width, height, channels, format } = page;
  if (page.colorModel === 'cmyk' && (format === 'f32' || pageHasAlpha(page))) {
    throw unsupported('CMYK TIFF in this layout');
  }
  const chunk = chunkSize(page);
  const [across, down] = [Math.ceil(width / chunk.width), Math.ceil(height / chunk.height)];
  const [planes, stride] = page.planar ? [channels, 1] : [1, channels];
  const rowBytes = Math.ceil((chunk.width * stride * page.bits) / 8);
  if (across * down * planes > page.offsets.length)
    throw damaged('some of its strips or tiles are missing');
  if (rowBytes * chunk.height * across * planes > MAX_CHUNK_BYTES)
    throw unsupported('TIFF with strips this large');
  const [unpack, writeColors] = [rowUnpacker(page, chunk.width, littleEndian), colorWriter(page)];
  const samples = new Float64Array(across * chunk.width * channels);

  /** `count` rows of chunks, each of `rows` rows of pixels. */
  const decodeBand = async (
    raster: Raster,
    first: number,
    count: number,
    rows: number,
  ): Promise<void> => {
    const perRow = across * planes;
    const chunks = Array.from({ length: count * perRow }, (_, index) => {
      const [row, plane] = [
        first + Math.floor(index / perRow),
        Math.floor((index % perRow) / across),
      ];
      return (plane * down + row) * across + (index % across);
    });
    const bytes = await decompress(source, page, chunks, { rows, rowBytes });
    const top = first * chunk.height;
    const band = allocatePixels({ width, height: Math.min(count * rows, height - top) }, format);
    for (let y = 0; y < band.height; y++) {
      for (let part = 0; part < perRow; part++) {
        const start = ((Math.floor(y / rows) * perRow + part) * rows + (y % rows)) * rowBytes;
        const values = unpack(bytes.subarray(start, start + rowBytes));
        const to = (part % across) * chunk.width * channels + Math.floor(part / across);
        for (let index = 0; index < values.length; index++)
          samples[to + index * planes] = values[index] ?? 0;
      }
      writeColors(samples, band.data.subarray(y * width * 4, (y + 1) * width * 4));
    }
    await raster.write(top, band.data);
  };

  return buildRaster(blankRaster({ width, height, format, frames: 1 }), async (raster) => {
    // Tiles are padded to full size, but the last strip is not.
    const full = page.tiled ? down : Math.floor(height / chunk.height);
    const step = Math.ceil(BAND_PIXELS / (width * chunk.height));
    for (let first = 0; first < full; first += step) {
      signal?.throwIfAborted();
      await decodeBand(raster, first, Math.min(step, full - first), chunk.height);
    }
    if (full < down) await decodeBand(raster, full, 1, height % chunk.height);
  });
}
