import { startsWith } from '../common/bytes/byte-source';
import type { Metadata } from '../common/metadata/metadata';
import { bytesHoldLocation } from '../common/metadata/location-scan';
import { xmpText } from '../common/metadata/xmp';

export const GIF_COMMENT = '\x21\xfe';
export const GIF_XMP = '\x21\xff\x0bXMP DataXMP';
/** XMP is not cut into sub-blocks. Wherever a reader lands in this, it is led to the end. */
export const GIF_XMP_END = Buffer.of(1, ...Array.from({ length: 256 }, (_, at) => 255 - at), 0);

function joinSubBlocks(extension: Buffer): Buffer {
  const blocks: Buffer[] = [];
  for (let at = 2, length; (length = extension[at]); at += 1 + length) {
    blocks.push(extension.subarray(at + 1, at + 1 + length));
  }
  return Buffer.concat(blocks);
}

/** Each extension runs from its introducer to its terminator. `rest` follows the last block. */
export function metadataFromGif(extensions: readonly Buffer[], rest: Buffer): Metadata {
  const xmp = extensions.find((extension) => startsWith(extension, GIF_XMP));
  const others = extensions.filter((extension) => extension !== xmp);
  const packet = xmp?.subarray(-GIF_XMP_END.length).equals(GIF_XMP_END)
    ? xmp.subarray(GIF_XMP.length, -GIF_XMP_END.length)
    : xmp && joinSubBlocks(xmp).subarray(GIF_XMP.length - 3);
  return {
    xmp: xmpText(packet),
    comments: others.filter((other) => startsWith(other, GIF_COMMENT)).map(joinSubBlocks),
    locationElsewhere: [rest, ...others, ...others.map(joinSubBlocks)].some(bytesHoldLocation),
  };
}
