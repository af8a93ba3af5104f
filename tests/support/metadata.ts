import { memoryBytes } from '@main/formats/common/bytes/byte-source';
import { segmentBytes, XMP_PREFIX } from '@main/formats/jpeg/segments';
import { pngChunk } from '@main/formats/png/chunks';
import { identify } from '@main/formats/identify';
import { writeExif } from '@main/formats/common/metadata/exif';
import { readFlat } from '@main/formats/read-flat';
import { longs, TAG } from '@main/formats/common/directories/fields';
import { toSharp } from './codecs';
import { randomPixels } from './pictures';

export const picture = () => toSharp(randomPixels(16, 12)).removeAlpha();
export const PLAIN_JPEG = await picture().jpeg().toBuffer();
export const PLAIN_PNG = await picture().png().toBuffer();

/** Strings are taken a byte a character. */
export const bytesOf = (...parts) =>
  Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1')));

export function u32(...values) {
  return Buffer.from(Uint32Array.from(values).buffer).swap32();
}

export async function metadataOf(bytes) {
  const source = memoryBytes(bytes);
  return (await readFlat(source, identify(source, 'file').format)).metadata;
}

export const segment = (marker, ...parts) => segmentBytes({ marker, data: bytesOf(...parts) });
export const jpegWith = (...segments) =>
  bytesOf(PLAIN_JPEG.subarray(0, 2), ...segments, PLAIN_JPEG.subarray(2));
export const chunk = (type, ...parts) => pngChunk(type, bytesOf(...parts));
export const pngWith = (...chunks) =>
  bytesOf(PLAIN_PNG.subarray(0, 33), ...chunks, PLAIN_PNG.subarray(33));

export const ascii = (text) => ({ type: 2, bytes: Buffer.from(`${text}\0`) });
export const exifOf = (...entries) => writeExif({ root: new Map(entries), littleEndian: true });
export const exifSegment = (...entries) => segment(0xe1, 'Exif\0\0', exifOf(...entries));
export const gpsAt = (degrees) => [
  TAG.gps,
  new Map([
    [0, { type: 1, bytes: Buffer.of(2, 3, 0, 0) }],
    [2, { type: 5, bytes: longs(degrees, 1, 0, 1, 0, 1).bytes }],
  ]),
];

const NAMESPACES = {
  rdf: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#',
  dc: 'http://purl.org/dc/elements/1.1/',
  e: 'http://ns.adobe.com/exif/1.0/',
  app: 'https://example.org/app/',
};
export function packet(body, attributes = '') {
  const declared = Object.entries(NAMESPACES).map(([prefix, uri]) => `xmlns:${prefix}="${uri}"`);
  return `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF ${declared.join(' ')}><rdf:Description rdf:about="" ${attributes}>${body}</rdf:Description></rdf:RDF></x:xmpmeta>`;
}
export const xmpSegment = (text) => segment(0xe1, XMP_PREFIX, Buffer.from(text));

export const dataset = (id, text) => bytesOf([0x1c, id >> 8, id & 255, 0, text.length], text);
export const resource = (id, data) =>
  bytesOf('8BIM', [id >> 8, id & 255, 0, 0], u32(data.length), data, Buffer.alloc(data.length % 2));
export const photoshopSegment = (...resources) => segment(0xed, 'Photoshop 3.0\0', ...resources);

export function box(type, ...parts) {
  const contents = bytesOf(...parts);
  return bytesOf(u32(contents.length + 8), type, contents);
}
export const FRAMES = Buffer.alloc(2000, 'frames');
export const videoWith = (...boxes) =>
  bytesOf(box('ftyp', 'mp42', u32(0)), box('mdat', FRAMES), box('moov', ...boxes));

/** A JPEG with these segments, and an index of the picture that follows it. */
export function listing(segments, second, type = 0) {
  const build = (size, offset) => {
    const entries = longs(0x30000, size, 0, 0, type, second.length, offset, 0).bytes;
    return jpegWith(
      segment(0xe2, 'MPF\0', exifOf([0xb002, { type: 7, bytes: entries }])),
      ...segments,
    );
  };
  const { length } = build(0, 0);
  return bytesOf(build(length, length - 10), second);
}

/** Each record is a type, a name and data. */
export function samsungTrailer(...records) {
  const blocks = records.map(([type, name, data]) =>
    bytesOf(longs(type << 16, name.length).bytes, name, data),
  );
  const entries = records.flatMap(([type], index) => [
    type << 16,
    bytesOf(...blocks.slice(index)).length,
    blocks[index].length,
  ]);
  const directory = bytesOf('SEFH', longs(107, records.length, ...entries).bytes);
  return bytesOf(...blocks, directory, longs(directory.length).bytes, 'SEFT');
}
