import type { Metadata as VipsMetadata } from 'sharp';
import { peek, type ByteSource } from '../common/bytes/byte-source';
import type { Metadata } from '../common/metadata/metadata';
import { metadataFromVips } from '../common/metadata/from-vips';
import { bytesHoldLocation } from '../common/metadata/location-scan';

const PIXEL_CHUNKS = ['VP8X', 'VP8 ', 'VP8L', 'ALPH', 'ANIM', 'ANMF', 'ICCP'];
const MAX_CHUNKS = 100_000;

/** libvips tells only of the first EXIF and XMP chunks, and only if the header announces them. */
export function metadataFromWebp(source: ByteSource, found: VipsMetadata): Metadata {
  const end = source.read(4, 4).readUInt32LE() + 8;
  const others = [peek(source, end, Infinity)];
  for (let at = 12; at + 8 <= end && others.length < MAX_CHUNKS;) {
    const head = source.read(at, 8);
    const length = head.readUInt32LE(4);
    if (!PIXEL_CHUNKS.includes(head.toString('latin1', 0, 4)))
      others.push(peek(source, at + 8, length));
    at += 8 + length + (length % 2);
  }
  const carried = (data: Buffer): boolean =>
    [found.exif, found.xmp].some((own) => own?.equals(data));
  return {
    ...metadataFromVips(found),
    locationElsewhere: others.some((data) => !carried(data) && bytesHoldLocation(data)),
  };
}
