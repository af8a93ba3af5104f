import type { Notice } from '@shared/base/notices';
import { SRGB } from '@shared/pixels/color/color-space';
import { area } from '@shared/base/geometry/rect';
import { widestFormat } from '@shared/pixels/pixels';
import type { ByteSource } from '../common/bytes/byte-source';
import { planColor, throughProfile, type ColorPlan } from '../common/rasters/color-plan';
import { checkClaimedSize, damaged, truncated } from '../common/bytes/decode-error';
import type { Header } from '../common/codec/header';
import { mapSamples } from '../common/rasters/map-samples';
import { isPage, metadataFromTiff } from './read-metadata';
import { turnRaster, uprightSize } from '../common/rasters/orientation';
import {
  bytesOfRaster,
  closeAll,
  moveToDisk,
  rasterLimits,
  type Raster,
} from '../common/rasters/raster';
import { decodeWithVips } from '../common/rasters/vips-decode';
import { fieldOf, TAG, type Directory } from '../common/directories/fields';
import { decodeOldJpeg } from './old-jpeg';
import {
  cmykProfileOf,
  isOldJpeg,
  pageHasAlpha,
  readPage,
  SAMPLE_KIND,
  suitsVips,
  type Page,
} from './page';
import { DirectoryReader } from '../common/directories/read-directories';
import { unpackPage } from './unpack-page';

/** Pages that follow one another and are stored alike, which libvips reads in one go. */
interface Run {
  readonly page: Page;
  readonly first: number;
  count: number;
}

const LAYOUT_TAGS = [
  ...[TAG.width, TAG.height, TAG.bitsPerSample, TAG.compression, TAG.photometric, TAG.orientation],
  ...[
    TAG.samplesPerPixel,
    TAG.planarConfiguration,
    TAG.rowsPerStrip,
    TAG.tileWidth,
    TAG.tileHeight,
  ],
  ...[TAG.sampleFormat, TAG.extraSamples, TAG.colorMap, TAG.icc],
];
const NOTHING = Buffer.alloc(0);

function continues(run: Run, page: Page, index: number): boolean {
  const value = ({ directory }: Page, tag: number): Buffer =>
    fieldOf(directory, tag)?.bytes ?? NOTHING;
  const together = run.first + run.count === index && suitsVips(page) && page.orientation === 1;
  return together && LAYOUT_TAGS.every((tag) => value(page, tag).equals(value(run.page, tag)));
}

function readRuns(directories: readonly Directory[], fileBytes: number): Run[] {
  const all = [...directories.entries()];
  const proper = all.filter(([, directory]) => isPage(directory));
  const runs: Run[] = [];
  for (const [index, directory] of proper.length > 0 ? proper : all) {
    const [page, last] = [readPage(directory, fileBytes), runs.at(-1)];
    if (last && continues(last, page, index)) last.count++;
    else runs.push({ page, first: index, count: 1 });
  }
  return runs;
}

function planPage(page: Page, toSrgb: boolean): ColorPlan {
  const wideIntegers = page.format === 'f32' && page.kind !== SAMPLE_KIND.float;
  return planColor({ ...page, bits: undefined, assumed: wideIntegers ? SRGB : undefined }, toSrgb);
}

async function decodeRun(
  source: ByteSource,
  { page, first, count }: Run,
  littleEndian: boolean,
  signal: AbortSignal | undefined,
  notices: Notice[],
): Promise<Raster> {
  const { format, colorModel, orientation } = page;
  const inks = cmykProfileOf(page);
  if (suitsVips(page)) {
    const shape = { ...uprightSize(page, orientation), format, frames: count };
    const decoding = { ...shape, colorModel, orientation, applyProfile: inks !== undefined };
    return decodeWithVips(source.location, { ...decoding, input: { page: first } }, signal);
  }
  if (isOldJpeg(page)) return decodeOldJpeg(source, page, signal, notices);
  const unpacked = await unpackPage(source, page, littleEndian, signal);
  return turnRaster(
    colorModel === 'cmyk' ? await throughProfile(unpacked, 'cmyk', inks, signal) : unpacked,
    orientation,
  );
}

export function readTiff(source: ByteSource): Header {
  const reader = new DirectoryReader(source);
  const directories = reader.all();
  if (reader.cutShort) throw truncated();
  const runs = readRuns(directories, source.size);
  const first = runs[0]?.page;
  if (!first) throw damaged('it has no pages');
  const frames = runs.reduce((sum, { count }) => sum + count, 0);
  const largest = runs.reduce((most, { page }) => (area(page) > area(most) ? page : most), first);
  checkClaimedSize(largest, frames);

  // A document has one space and one depth.
  const own = planPage(first, false);
  const mixed = runs.some(({ page }) => planPage(page, false).space.id !== own.space.id);
  const color = mixed ? planPage(first, true) : own;
  const format = widestFormat(runs.map(({ page }) => page.format));
  const notices = [...color.notices];
  const size = uprightSize(first, first.orientation);

  return {
    ...size,
    format,
    frames,
    colorModel: first.colorModel,
    hasAlpha: runs.some(({ page }) => pageHasAlpha(page)),
    space: color.space,
    profileName: color.profileName,
    metadata: {
      ...metadataFromTiff(first, directories, reader),
      icc: color.icc,
      convertedFrom: color.convertedFrom,
    },
    notices,
    async decode(signal) {
      const rasters: Raster[] = [];
      let held = 0;
      try {
        for (const run of runs) {
          const decoded = await decodeRun(source, run, reader.littleEndian, signal, notices);
          let raster = await planPage(run.page, mixed).apply(decoded, signal);
          if (raster.format !== format) raster = await mapSamples(raster, { format }, signal);
          held += bytesOfRaster(raster);
          rasters.push(held > rasterLimits.memoryBytes ? await moveToDisk(raster) : raster);
        }
        return rasters;
      } catch (error) {
        await closeAll(rasters);
        throw error;
      }
    },
  };
}
