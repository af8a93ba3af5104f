import { boxBytes as box, boxesIn } from '../common/bytes/boxes';
import { fileBytes, memoryBytes, piecesOf, type ByteSource } from '../common/bytes/byte-source';
import { createScratchFile } from '../common/bytes/scratch';
import { appendAll, type Sink } from '../common/bytes/sink';
import type { EncoderInput } from '../common/codec/encoder';
import type { OpenedImage } from '../common/codec/opened-image';
import type { OutputMetadata } from '../common/codec/output-metadata';
import { encoded } from '../common/codec/vips-encode';
import { writeExif } from '../common/metadata/exif';
import { moveToDisk } from '../common/rasters/raster';
import { isBoxed } from './container';
import { compress } from './libjxl';
import { PICTURE_BOXES } from './read-metadata';

function boxHead(type: string, length: number): Buffer {
  const head = Buffer.from(`....${type}`);
  head.writeUInt32BE(head.length + length);
  return head;
}

const OPENING = [
  box('JXL ', Buffer.from('\r\n\x87\n', 'latin1')),
  box('ftyp', Buffer.from('jxl \0\0\0\0jxl ')),
];

/** libvips would rebuild the EXIF data and break its maker note, so the boxes are added here. */
async function appendWithMetadata(
  picture: ByteSource,
  { exif, xmp }: OutputMetadata,
  sink: Sink,
): Promise<void> {
  const extras = [
    // EXIF begins with the offset of its header.
    ...(exif ? [box('Exif', Buffer.alloc(4), writeExif(exif))] : []),
    ...(xmp ? [box('xml ', Buffer.from(xmp))] : []),
  ];
  let start = 0;
  if (isBoxed(picture)) {
    start = boxesIn(picture, 0, picture.size).find(({ type }) => /^jxl[cp]$/.test(type))?.head ?? 0;
    await appendAll(sink, [picture.read(0, start), ...extras]);
  } else if (extras.length > 0) {
    await appendAll(sink, [...OPENING, ...extras, boxHead('jxlc', picture.size)]);
  }
  await appendAll(sink, piecesOf(picture, start));
}

export async function encodeJpegXl(encoding: EncoderInput, sink: Sink): Promise<void> {
  const { raster, channels, quality, lossless, metadata, signal } = encoding;
  // The encoder has little memory, so the pixels come and go by way of disk.
  const file = await createScratchFile();
  let onDisk;
  try {
    onDisk = await moveToDisk(raster);
    const from = await onDisk.finish({ 'icc-profile-data': metadata.icc });
    await encoded(compress({ from, to: file.path, channels, quality, lossless }, signal), signal);
    const { size } = await file.handle.stat();
    await appendWithMetadata(fileBytes(file.path, file.handle.fd, size), metadata, sink);
  } finally {
    await file.close();
    if (onDisk !== raster) await onDisk?.close();
  }
}

/** The file's own codestream, with other metadata. Writes nothing for one that holds more. */
export async function rewrapJpegXl(
  file: Buffer,
  { metadata: own }: OpenedImage,
  metadata: OutputMetadata,
  sink: Sink,
): Promise<void> {
  const source = memoryBytes(file);
  if (own.attachments?.length) return;
  if (!isBoxed(source)) return appendWithMetadata(source, metadata, sink);
  const boxes = boxesIn(source, 0, file.length).filter(({ type }) => PICTURE_BOXES.includes(type));
  const bare = Buffer.concat(boxes.map(({ head, end }) => file.subarray(head, end)));
  return appendWithMetadata(memoryBytes(bare), metadata, sink);
}
