import type { Element } from '@xmldom/xmldom';
import { SRGB } from '@shared/pixels/color/color-space';
import { writeIccProfile } from '@shared/pixels/color/icc-write';
import { rectOf } from '@shared/base/geometry/rect';
import { memoryBytes } from '../common/bytes/byte-source';
import { throughProfile } from '../common/rasters/color-plan';
import { checkClaimedSize, DecodeError, unsupported } from '../common/bytes/decode-error';
import type { Header, InnerReader } from '../common/codec/header';
import { closeAll, memoryRaster, type Raster } from '../common/rasters/raster';
import { codec as jpeg } from '../jpeg';
import { allElements, linkOf, remove, setLink } from './dom';
import type { Omissions } from './omissions';
import { looksLikeSvg } from './text';

/** Makes the text of a drawing that lies within another ready for librsvg. */
type DrawingPreparer = (bytes: Buffer) => Promise<Buffer>;

function bytesOfDataUrl(url: string): Buffer {
  const comma = url.indexOf(',');
  const data = Buffer.from(url.slice(comma + 1))
    .toString('latin1')
    .replace(/%([\da-f]{2})/gi, (_, digits: string) => String.fromCharCode(parseInt(digits, 16)));
  return Buffer.from(data, /;\s*base64\s*$/i.test(url.slice(0, comma)) ? 'base64' : 'latin1');
}

function dataUrl(type: string, bytes: Buffer): string {
  return `data:image/${type};base64,${bytes.toString('base64')}`;
}

async function firstFrameAsPng(
  raster: Raster,
  { space }: Header,
  signal: AbortSignal | undefined,
): Promise<Buffer> {
  if (raster.format === 'f32') throw unsupported('high dynamic range');
  const pixels = await raster.read({ rect: rectOf(raster), frame: 0, step: 1 });
  const stored = memoryRaster({ ...pixels, frames: 1 }, pixels.data);
  const shown =
    space.id === SRGB.id
      ? stored
      : await throughProfile(stored, 'rgb', writeIccProfile(space), signal);
  try {
    return await (await shown.toVips()).png({ compressionLevel: 1 }).toBuffer();
  } finally {
    await shown.close();
  }
}

async function drawableUrl(
  bytes: Buffer,
  prepare: DrawingPreparer,
  readInner: InnerReader,
  omissions: Omissions,
  signal: AbortSignal | undefined,
): Promise<string> {
  const source = memoryBytes(bytes);
  if (looksLikeSvg(source)) return dataUrl('svg+xml', await prepare(bytes));
  const header = await readInner(source);
  checkClaimedSize(header, header.frames);
  if (header.frames > 1 || header.unreadFrames) omissions.add('animation');
  // Even one that librsvg can read is decoded, since librsvg leaves a damaged one out in silence.
  const rasters = await header.decode(signal);
  try {
    const [first] = rasters;
    const plain =
      header.profileName === null && header.colorModel !== 'cmyk' && !header.metadata.exif;
    if (!first || (plain && jpeg.recognises(source, ''))) return dataUrl('jpeg', bytes);
    return dataUrl('png', await firstFrameAsPng(first, header, signal));
  } finally {
    await closeAll(rasters);
  }
}

/** librsvg reads only PNG and JPEG, and neither their profiles nor their orientation. */
export async function convertPictures(
  root: Element,
  prepare: DrawingPreparer,
  readInner: InnerReader,
  omissions: Omissions,
  signal: AbortSignal | undefined,
): Promise<void> {
  const converted = new Map<string, string>();
  for (const element of allElements(root)) {
    const link = ['image', 'feImage'].includes(element.localName ?? '') ? linkOf(element) : '';
    if (!/^data:/i.test(link)) continue;
    try {
      const url =
        converted.get(link) ??
        (await drawableUrl(bytesOfDataUrl(link), prepare, readInner, omissions, signal));
      converted.set(link, url);
      setLink(element, url);
    } catch (error) {
      if (!(error instanceof DecodeError)) throw error;
      omissions.add('pictures', error.message);
      remove(element);
    }
  }
}
