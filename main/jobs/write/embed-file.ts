import { sizeOf } from '@shared/base/geometry/rect';
import { Notices } from '@shared/base/notices';
import { FORMATS } from '@shared/files/formats/table';
import type { MetadataPolicy } from '@shared/files/output/options';
import { SOURCE_AXES } from '@shared/imaging/plans/axes';
import { codecOf } from '../../formats/codecs';
import { memoryBytes } from '../../formats/common/bytes/byte-source';
import type { Book } from '../../formats/common/codec/book';
import { outputMetadata } from '../../formats/common/codec/output-metadata';
import { orientationOf, readExif } from '../../formats/common/metadata/exif';
import { endOfJpeg, MARKER, readJpegHead } from '../../formats/jpeg/segments';
import { asksForOriginal } from './copy-file';
import { attachmentLosses } from './losses';
import { isOneBit } from './one-bit';
import { withOwnResolutions } from './pages';
import type { PreparedFile, Target } from './prepare-file';
import type { EncodeRequest } from './request';

/** What an embedded file may add, at most, to its own length and its metadata's. */
const WRAPPING_BYTES = 4096;

const END_MARKER = Buffer.of(0xff, MARKER.endOfImage);

/** With the end marker that viewers need. Nobody would think to look for a video after it, and so that goes. */
function pictureAlone(jpeg: Buffer, hasAttachments: boolean): Buffer {
  const picture = jpeg.subarray(0, endOfJpeg(jpeg, readJpegHead(memoryBytes(jpeg)).scanStart));
  if (!picture.subarray(-2).equals(END_MARKER)) return Buffer.concat([picture, END_MARKER]);
  return hasAttachments ? picture : jpeg;
}

/** An untouched JPEG, with the metadata that the policy leaves, as the page of a format that can hold it. */
export async function prepareEmbedding(
  request: EncodeRequest,
  { format, book }: Target,
  policy: MetadataPolicy,
): Promise<PreparedFile | undefined> {
  const { original, options } = request;
  const { bind, canEmbed } = codecOf(format);
  if (!format.embedsJpeg || !original?.compressed || isOneBit(format, options)) return undefined;
  const mended = original.notices.some(({ code }) => code === 'maybe-damaged');
  if (mended || !asksForOriginal(request, FORMATS.jpeg)) return undefined;
  if (!bind || !(await canEmbed?.(original.compressed))) return undefined;

  const copy = await codecOf(FORMATS.jpeg).copy?.(
    original.compressed,
    original,
    // The credits go on the document.
    { policy, credits: {}, resolution: undefined },
    new Notices(),
  );
  if (!copy) return undefined;
  const losses = attachmentLosses(original);
  const bytes = pictureAlone(copy, losses.length > 0);
  const frame = { ...sizeOf(original), axes: SOURCE_AXES };
  // What the format has no place for is still in the JPEG.
  const described = outputMetadata(
    { ...frame, space: original.space, format, samples: 'u8', original, policy, options },
    new Notices(),
  );
  const metadata = withOwnResolutions(described, [frame], request, format);
  const { xmp = '', icc = [] } = metadata;
  const length = bytes.length + 4 * Buffer.byteLength(xmp) + icc.length + WRAPPING_BYTES;
  if (length > (options.maxBytes ?? Infinity)) return undefined;

  const orientation = orientationOf(readExif(original.metadata.exif)?.root);
  const fill = async (into: Book): Promise<void> =>
    into.embed?.({ bytes, orientation, metadata, options });
  return {
    size: sizeOf(original),
    losses,
    write: (sink) => (book ? fill(book) : bind(sink, fill)),
  };
}
