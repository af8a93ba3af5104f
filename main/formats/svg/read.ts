import type { ReadOptions } from '@shared/files/formats/read-options';
import type { Size } from '@shared/base/geometry/rect';
import { buildHeader } from '../common/codec/build-header';
import type { ByteSource } from '../common/bytes/byte-source';
import { checkClaimedSize, DecodeError } from '../common/bytes/decode-error';
import type { Header, InnerReader, ProjectReading } from '../common/codec/header';
import { decodeWithVips, vipsMetadata } from '../common/rasters/vips-decode';
import { Drawing } from './drawing';
import { PIXELS_PER_INCH } from './lengths';
import { Omissions } from './omissions';

const MAX_RENDERED_SIDE = 32_767;
/** The text has no entities left, and its pictures may be longer than libxml2's usual limit. */
const INPUT = { density: PIXELS_PER_INCH, unlimited: true };
/** Besides measuring units by the density, libvips enlarges the whole drawing by this much. */
const ENLARGEMENT = PIXELS_PER_INCH / 72;

function beforeEnlargement({ width, height }: Size): Size {
  return { width: width / ENLARGEMENT, height: height / ENLARGEMENT };
}

function chosenSize(own: Size, { svgWidth = Infinity, svgHeight = Infinity }: ReadOptions): Size {
  const wanted = Math.min(svgWidth / own.width, svgHeight / own.height);
  const side = (length: number): number =>
    length > 0 ? Math.max(1, Math.round(length * (wanted === Infinity ? 1 : wanted))) : length;
  return { width: side(own.width), height: side(own.height) };
}

async function readAt72Dpi(source: ByteSource): Promise<Header> {
  // Given bytes rather than a path, librsvg has no base address and loads nothing from outside.
  const bytes = source.read(0, source.size);
  const { width, height } = await vipsMetadata(bytes);
  const shape = { width, height, format: 'u8', frames: 1, colorModel: 'rgb' } as const;
  return buildHeader({
    ...shape,
    hasAlpha: true,
    decode: (signal) => decodeWithVips(bytes, { ...shape, input: { unlimited: false } }, signal),
  });
}

export async function readSvg(
  source: ByteSource,
  options: ReadOptions & ProjectReading,
  readInner: InnerReader,
): Promise<Header> {
  if (options.svgAt72Dpi) return readAt72Dpi(source);
  const omissions = new Omissions();
  const drawing = new Drawing(source, omissions);
  const own = drawing.size ?? beforeEnlargement(await vipsMetadata(drawing.bytes(), INPUT));
  const size = options.svgSize ?? chosenSize(own, options);
  checkClaimedSize(size);
  if (Math.max(size.width, size.height) > MAX_RENDERED_SIDE) {
    throw new DecodeError(
      `it is too large at ${size.width} × ${size.height} pixels. The limit for SVG is ${MAX_RENDERED_SIDE} a side`,
      'too-large',
    );
  }
  const shape = { ...size, format: 'u8', frames: 1, colorModel: 'rgb' } as const;
  return buildHeader({
    ...shape,
    hasAlpha: true,
    async decode(signal, notices) {
      drawing.fill(own, beforeEnlargement(size));
      await drawing.convertPictures(readInner, signal);
      notices.push(...omissions.notices());
      return decodeWithVips(drawing.bytes(), { ...shape, input: INPUT }, signal);
    },
  });
}
