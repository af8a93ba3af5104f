import { memoryBytes, peek, type ByteSource } from '../common/bytes/byte-source';
import { unlessDamaged } from '../common/bytes/decode-error';
import type { EmbeddedPreview } from '../common/declaration';
import { orientationOf } from '../common/metadata/exif';
import { readJpegHead } from '../jpeg/segments';
import { readContents, type Span } from './containers';
import { flipOf } from './layout';
import { withLibRaw } from './libraw';
import { containerOf } from './recognise';

const ORIENTATIONS_BY_FLIP = [1, 2, 4, 3, 5, 8, 6, 7];
/** Baseline, extended and progressive. A lossless JPEG is the sensor's data. */
const VIEWABLE_FRAMES = [0xc0, 0xc1, 0xc2];
const HEAD_BYTES = 2 ** 17;
/** A smaller one is a stamp of about 160 × 120, and the maker's note may hold a better. */
const LEAST_GOOD_BYTES = 2 ** 15;

function isViewable(bytes: Uint8Array): boolean {
  if (bytes[0] !== 0xff || bytes[1] !== 0xd8) return false;
  const head = unlessDamaged(() => readJpegHead(memoryBytes(bytes)));
  return head?.segments.some(({ marker }) => VIEWABLE_FRAMES.includes(marker)) ?? false;
}

/** The smallest that is more than a stamp: the quickest to read from a card, and to decode. */
function goodPreview(source: ByteSource, previews: readonly Span[]): Span | undefined {
  return previews
    .filter(({ start, length }) => length >= LEAST_GOOD_BYTES && start + length <= source.size)
    .sort((a, b) => a.length - b.length)
    .find(({ start }) => isViewable(peek(source, start, HEAD_BYTES)));
}

export async function embeddedPreview(source: ByteSource): Promise<EmbeddedPreview | undefined> {
  const { root, previews } = readContents(source, containerOf(source));
  const span = goodPreview(source, previews);
  if (span) return { jpeg: source.read(span.start, span.length), orientation: orientationOf(root) };
  return withLibRaw(source.read(0, source.size), (file) => {
    const facts = file.facts();
    const jpeg = facts.thumb_width > 0 ? file.thumbnailData()?.data : undefined;
    const orientation = ORIENTATIONS_BY_FLIP[flipOf(facts)] ?? 1;
    return jpeg && isViewable(jpeg) ? { jpeg, orientation } : undefined;
  });
}
