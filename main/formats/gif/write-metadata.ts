import { GIF_COMMENT, GIF_XMP, GIF_XMP_END } from './read-metadata';
import type { OutputMetadata } from '../common/codec/output-metadata';

const SUB_BLOCK_BYTES = 255;
const TRAILER = 0x3b;

function commentBlock(comment: Uint8Array): Buffer {
  const pieces = Array.from({ length: Math.ceil(comment.length / SUB_BLOCK_BYTES) }, (_, index) => {
    const piece = comment.subarray(index * SUB_BLOCK_BYTES, (index + 1) * SUB_BLOCK_BYTES);
    return Buffer.of(piece.length, ...piece);
  });
  return Buffer.concat([Buffer.from(GIF_COMMENT, 'latin1'), ...pieces, Buffer.of(0)]);
}

/** What follows the last frame. */
export function gifEnd({ xmp, comments = [] }: OutputMetadata): Buffer {
  return Buffer.concat([
    ...comments.map(commentBlock),
    ...(xmp ? [Buffer.from(GIF_XMP, 'latin1'), Buffer.from(xmp), GIF_XMP_END] : []),
    Buffer.of(TRAILER),
  ]);
}
