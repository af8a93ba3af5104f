import { piecesOf } from '../common/bytes/byte-source';
import { appendAll, type Sink } from '../common/bytes/sink';
import type { EncoderInput } from '../common/codec/encoder';
import { gifEnd } from './write-metadata';
import { encodeExactGif } from './write-exact';
import { withEncoded } from '../common/codec/vips-encode';

/** The most that sharp takes, in milliseconds. */
const LONGEST_DELAY = 65_530;

export async function encodeGif(encoding: EncoderInput, sink: Sink): Promise<void> {
  if (await encodeExactGif(encoding, sink)) return;
  const { raster, timing, notices } = encoding;
  if (timing?.delays.some((delay) => delay > LONGEST_DELAY)) {
    notices.add(
      'timing-changed',
      `Frames were shortened to ${LONGEST_DELAY / 1000} seconds, the longest that can be written.`,
    );
  }
  const image = (await raster.toVips()).gif({
    keepDuplicateFrames: true,
    // Otherwise a frame may borrow the palette of the last, and its colours shift.
    interPaletteMaxError: 0,
    ...(timing && {
      loop: timing.loop,
      delay: timing.delays.map((delay) => Math.min(delay, LONGEST_DELAY)),
    }),
  });
  await withEncoded(image, encoding, async (bytes) => {
    await appendAll(sink, piecesOf(bytes, 0, bytes.size - 1));
    await sink.append(gifEnd(encoding.metadata));
  });
}
