import { readingOf, type ReadOptions } from '@shared/files/formats/read-options';
import type { FormatName } from '@shared/files/formats/formats';
import { FORMATS } from '@shared/files/formats/table';
import type { ImageInfo } from '@shared/files/formats/image-info';
import { BITS_PER_SAMPLE } from '@shared/pixels/pixels';
import type { ByteSource } from './common/bytes/byte-source';
import { checkClaimedSize, DecodeError } from './common/bytes/decode-error';
import type { GpuReading, Header, ProjectReading } from './common/codec/header';
import type { Sharp } from 'sharp';
import { vipsImage } from '../system/vips';
import { turnUpright } from './common/rasters/orientation';
import { identify, type Identity } from './identify';
import { sha256, withInputFile } from './common/bytes/input-file';
import type { Metadata } from './common/metadata/metadata';
import { describeExif } from './common/metadata/describe-exif';
import { openedImage, type OpenedImage } from './common/codec/opened-image';
import { encodingOf, glanceAt, previewIn, readFlat } from './read-flat';

export interface OpenOptions extends ReadOptions, ProjectReading, GpuReading {
  readonly signal?: AbortSignal | undefined;
}

/** What is known of a file without its pixels. */
export type FileFacts = Pick<OpenedImage, 'id' | 'info' | 'metadata'>;

/** Files up to these sizes are read in one go. */
const WHOLE_FOR_HEADERS = 2 ** 18;
const WHOLE_FOR_DECODING = 2 ** 26;

/** Whether opening a file gives its `sha256`. */
export function isOpenedWhole(format: FormatName, bytes: number): boolean {
  return FORMATS[format].kind === 'flat' && bytes <= WHOLE_FOR_DECODING;
}

async function infoOf(header: Header, format: FormatName, source: ByteSource): Promise<ImageInfo> {
  const { width, height, colorModel, hasAlpha, frames, unreadFrames = 0, metadata } = header;
  return {
    format,
    bytes: source.size,
    width,
    height,
    depth: BITS_PER_SAMPLE[header.format],
    colorModel,
    hasAlpha,
    encoding: header.encoding ?? (await encodingOf(source, format)),
    frames,
    unreadFrames,
    profile: header.profileName,
    resolution: metadata.resolution ?? null,
    ...describeExif(metadata),
  };
}

async function readHeader(
  source: ByteSource,
  path: string,
  options: ReadOptions,
): Promise<{ header: Header; info: ImageInfo }> {
  const identity = identify(source, path);
  if (identity.kind === 'refused') throw new DecodeError(identity.reason);
  if (identity.kind === 'other') {
    throw new DecodeError(
      source.size ? 'it is not a picture in a known format' : 'the file is empty',
    );
  }
  const header = await readFlat(source, identity.format, options);
  checkClaimedSize(header, header.frames);
  return { header, info: await infoOf(header, identity.format, source) };
}

/** Says what a file is, from its first bytes. Throws a `UserError` if it cannot be read at all. */
export function identifyFile(path: string): Promise<Identity> {
  return withInputFile(path, 0, (source) => identify(source, path));
}

/** Decodes no pixels. */
export function readImageInfo(path: string, options: ReadOptions = {}): Promise<ImageInfo> {
  return withInputFile(path, WHOLE_FOR_HEADERS, async (source) => {
    return (await readHeader(source, path, options)).info;
  });
}

/**
 * The camera's own picture in a RAW file, upright, as the start of a libvips pipeline. It is quick,
 * and only for thumbnails. Undefined if the file has none.
 */
export async function readEmbeddedPreview(path: string): Promise<Sharp | undefined> {
  const preview = await withInputFile(path, 0, (source) => {
    const identity = identify(source, path);
    return identity.kind === 'image' ? previewIn(source, identity.format) : undefined;
  });
  return preview && turnUpright(await vipsImage(preview.jpeg), preview.orientation);
}

/** Most of the metadata, if that is much quicker to read than the file's header. */
export function glanceAtMetadata(path: string): Promise<Metadata | undefined> {
  return withInputFile(path, 0, (source) => {
    const identity = identify(source, path);
    return identity.kind === 'image' ? glanceAt(source, identity.format) : undefined;
  });
}

/** For what `ImageInfo` leaves out. The file is closed, so the header cannot decode it. */
export function readImageHeader(
  path: string,
): Promise<{ header: Omit<Header, 'decode'>; info: ImageInfo }> {
  return withInputFile(path, WHOLE_FOR_HEADERS, (source) => readHeader(source, path, {}));
}

export function readFileFacts(path: string, signal?: AbortSignal): Promise<FileFacts> {
  return withInputFile(path, WHOLE_FOR_HEADERS, async (source) => {
    const { header, info } = await readHeader(source, path, {});
    return { id: await sha256(source, signal), info, metadata: header.metadata };
  });
}

/** Decodes the whole file, so that damage anywhere in it is found now. */
export function openImage(path: string, options: OpenOptions = {}): Promise<OpenedImage> {
  const { signal } = options;
  return withInputFile(path, WHOLE_FOR_DECODING, async (source) => {
    signal?.throwIfAborted();
    const { header, info } = await readHeader(source, path, options);
    const hash = await sha256(source, signal);
    const format = FORMATS[info.format];
    // Equal ids promise equal pixels.
    const { svgAt72Dpi, svgSize } = options;
    const drawing = svgAt72Dpi ? '-72dpi' : svgSize ? `-${svgSize.width}x${svgSize.height}` : '';
    const id = hash + readingOf(format, options) + drawing;
    const copied = 'keepsCompression' in format && format.keepsCompression;
    const compressed = copied ? source.read(0, source.size) : undefined;
    const rasters = await header.decode(signal);
    await Promise.all(rasters.map((raster) => raster.seal()));
    const whole = typeof source.location !== 'string' && { sha256: hash };
    return openedImage({ id, path, info, compressed, ...whole }, header, rasters);
  });
}
