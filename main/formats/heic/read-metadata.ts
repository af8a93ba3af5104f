import type { Metadata as VipsMetadata } from 'sharp';
import { memoryBytes, peek, type ByteSource } from '../common/bytes/byte-source';
import { unlessDamaged } from '../common/bytes/decode-error';
import { boxesIn, type Box } from '../common/bytes/boxes';
import type { Attachment, Metadata } from '../common/metadata/metadata';
import { metadataFromVips } from '../common/metadata/from-vips';
import { bytesHoldLocation } from '../common/metadata/location-scan';
import { videoHoldsLocation } from '../common/metadata/mp4-location';
import { partHoldsLocation, trailerParts } from '../jpeg/trailer';

/** Items that are not pictures. */
export const DESCRIBING_ITEMS = ['Exif', 'mime', 'uri '];
const AUXILIARY_PICTURES: readonly (readonly [RegExp, Attachment])[] = [
  [/aux:hdrgainmap/, 'gain map'],
  [/auxiliary:depth|hevc:2015:auxid:2/, 'depth map'],
];

function contentsOf(source: ByteSource, box: Box | undefined): Buffer {
  return box ? source.read(box.start, box.end - box.start) : Buffer.alloc(0);
}

/** Reads one unsigned number after another. */
function numbersIn(bytes: Buffer): (length: number) => number {
  const source = memoryBytes(bytes);
  let at = 0;
  return (length) =>
    source.read((at += length) - length, length).reduce((sum, byte) => sum * 256 + byte, 0);
}

/** By the id of the item. */
export function itemTypes(list: Buffer): Map<number, string> {
  const entries = boxesIn(memoryBytes(list), list[0] === 0 ? 6 : 8, list.length);
  return new Map(
    entries.map(({ start, end }) => {
      const entry = list.subarray(start, end);
      const idBytes = entry[0] === 3 ? 4 : 2;
      return [
        numbersIn(entry.subarray(4))(idBytes),
        entry.toString('latin1', 6 + idBytes, 10 + idBytes),
      ];
    }),
  );
}

export function* itemsData(
  source: ByteSource,
  locations: Buffer,
  inline: ByteSource,
  wanted: (id: number) => boolean,
): Generator<[id: number, data: Buffer]> {
  const next = numbersIn(locations);
  const [version, , sizes] = [next(1), next(3), next(2)];
  const [offsetBytes, lengthBytes, baseBytes] = [sizes >> 12, (sizes >> 8) & 15, (sizes >> 4) & 15];
  const [idBytes, indexBytes] = [version < 2 ? 2 : 4, version > 0 ? sizes & 15 : 0];
  if (lengthBytes === 0) return;
  for (let count = next(idBytes); count > 0; count--) {
    const [id, method, , base] = [
      next(idBytes),
      next(version > 0 ? 2 : 0),
      next(2),
      next(baseBytes),
    ];
    const extents = Array.from({ length: next(2) }, () => {
      next(indexBytes);
      return [base + next(offsetBytes), next(lengthBytes)] as const;
    });
    const within = method === 1 ? inline : source;
    if (wanted(id) && extents.reduce((sum, [, length]) => sum + length, 0) <= within.size)
      yield [id, Buffer.concat(extents.map((extent) => peek(within, ...extent)))];
  }
}

function readExtras(source: ByteSource): Pick<Metadata, 'attachments' | 'locationElsewhere'> {
  const top = boxesIn(source, 0, source.size);
  const meta = top.find(({ type }) => type === 'meta');
  const within = meta ? boxesIn(source, meta.start + 4, meta.end) : [];
  const part = (name: string): Buffer =>
    contentsOf(
      source,
      within.find(({ type }) => type === name),
    );
  const types = itemTypes(part('iinf'));
  const properties = part('iprp').toString('latin1');

  const attachments = new Set(
    AUXILIARY_PICTURES.flatMap(([urn, name]) => (urn.test(properties) ? [name] : [])),
  );
  if ([...types.values()].includes('tmap')) attachments.add('gain map');
  // Phones put a motion photo's video in a box of their own, or after the last.
  const parts = [
    ...top
      .filter(({ type }) => !['ftyp', 'meta', 'mdat', 'moov'].includes(type))
      .map((box) => contentsOf(source, box)),
    peek(source, top.at(-1)?.end ?? source.size, Infinity),
  ].flatMap(trailerParts);
  if (parts.some(({ kind }) => kind === 'video')) attachments.add('video');

  const describes = (id: number): boolean => DESCRIBING_ITEMS.includes(types.get(id) ?? '');
  const items =
    types.size > 0 ? itemsData(source, part('iloc'), memoryBytes(part('idat')), describes) : [];
  let locationElsewhere =
    parts.some(partHoldsLocation) ||
    videoHoldsLocation(
      contentsOf(
        source,
        top.find(({ type }) => type === 'moov'),
      ),
    );
  for (const [, item] of items) locationElsewhere ||= bytesHoldLocation(item);
  return { attachments: [...attachments], locationElsewhere };
}

/** libvips tells only of the main picture's EXIF and XMP. */
export function metadataFromHeif(source: ByteSource, found: VipsMetadata): Metadata {
  return { ...metadataFromVips(found), ...unlessDamaged(() => readExtras(source)) };
}
