import {
  SRGB_CURVE_CODE,
  TELEVISION_CURVE_CODES,
  type CodePoints,
} from '@shared/pixels/color/cicp';
import { memoryBytes, peek, startsWith, type ByteSource } from '../common/bytes/byte-source';
import { checkClaimedSize, damaged, truncated, unsupported } from '../common/bytes/decode-error';
import { boxBytes, boxesIn, contentsOf, descend, unsigned, type Box } from '../common/bytes/boxes';
import { heifFormat } from './brands';
import { associationsBytes, propertyAt, readItems, type Items } from './items';

/** What libvips does not tell of a HEIF or AVIF file, or tells wrongly. */
interface HeifStructure {
  readonly codePoints: CodePoints | undefined;
  readonly premultiplied: boolean;
  /** The rest of its animation, or its other pictures. */
  readonly unreadFrames: number;
  /** The file, or a copy that is put so that libheif reads its main picture rightly. */
  readonly still: ByteSource;
}

const TRANSFORMS = ['clap', 'irot', 'imir'];
const BRANDS_OF_STILLS = ['avif', 'heic', 'heix', 'mif1'];

function readCodePoints(source: ByteSource, properties: readonly Box[]): CodePoints | undefined {
  const color = properties.find(
    ({ type, start }) => type === 'colr' && startsWith(peek(source, start, 4), 'nclx'),
  );
  if (!color) return undefined;
  const transfer = unsigned(source, color.start + 6, 2);
  return {
    primaries: unsigned(source, color.start + 4, 2),
    // Encoders put television's curve on sRGB pictures, and browsers show them as sRGB.
    transfer: TELEVISION_CURVE_CODES.includes(transfer) ? SRGB_CURVE_CODE : transfer,
  };
}

/**
 * Older encoders crop, turn and mirror the colour and not its alpha, and repeat it on each tile.
 * They mean it once, for the whole. Undefined if there is nothing to put right.
 */
function withTransformsMended(items: Items): Items['associations'] | undefined {
  const { primary, references, associations } = items;
  const moves = (position: number): boolean =>
    TRANSFORMS.includes(propertyAt(items, position)?.type ?? '');
  const wanted = associations.get(primary)?.filter(moves) ?? [];
  if (wanted.length === 0) return undefined;
  const changes = new Map<number, number[]>();
  const give = (item: number, transforms: number[]): void => {
    const own = associations.get(item) ?? [];
    if (own.filter(moves).length === transforms.length) return;
    changes.set(item, [...own.filter((at) => !moves(at)), ...transforms]);
  };
  for (const { type, from, to } of references) {
    if (type === 'auxl' && to.includes(primary)) give(from, wanted);
    if (type === 'dimg' && from === primary && to.length > 1) to.forEach((tile) => give(tile, []));
  }
  return changes.size > 0 ? new Map([...associations, ...changes]) : undefined;
}

/** The box, with other contents in the one that the path leads to. */
function rewritten(source: ByteSource, box: Box, path: string[], contents: Buffer): Buffer {
  const [next, ...rest] = path;
  if (!next) return boxBytes(box.type, contents);
  const children = descend(source, [box], box.type);
  const parts = children.map((child) =>
    child.type === next
      ? rewritten(source, child, rest, contents)
      : source.read(child.head, child.end - child.head),
  );
  const opening = source.read(box.start, (children[0]?.head ?? box.start) - box.start);
  return boxBytes(box.type, opening, ...parts);
}

function asStill(source: ByteSource, top: readonly Box[], items: Items): ByteSource {
  const associations = withTransformsMended(items);
  const brand = source.read(8, 4).toString('latin1');
  const film = top.some(({ type }) => type === 'moov');
  if (!associations && !film && BRANDS_OF_STILLS.includes(brand)) return source;

  const copy = Buffer.from(source.read(0, top.at(-1)?.end ?? 0));
  // The compatible brands must not promise a film either.
  copy.fill('mif1', 16, Math.max(top[0]?.end ?? 0, 16)).write(heifFormat(source) ?? brand, 8);
  const appended: Buffer[] = [];
  for (const box of top) {
    // Items are found by their place in the file, so a box that grows goes to the end.
    const grows = associations && box.type === 'meta';
    if (grows)
      appended.push(rewritten(source, box, ['iprp', 'ipma'], associationsBytes(associations)));
    if (grows || box.type === 'moov') copy.write('free', box.head + 4, 'latin1');
    if (copy.readUInt32BE(box.head) === 0) copy.writeUInt32BE(box.end - box.head, box.head);
  }
  return memoryBytes(Buffer.concat([copy, ...appended]));
}

export function readHeifStructure(source: ByteSource): HeifStructure {
  const top = boxesIn(source, 0, source.size);
  const items = readItems(source, descend(source, top, 'meta'));
  const samples = descend(source, top, 'moov', 'trak', 'mdia', 'minf', 'stbl');
  const sizes = contentsOf(source, samples, 'stsz');
  if (!items) {
    if (sizes) throw unsupported('a HEIF or AVIF animation with no still picture');
    throw top.some(({ type }) => type === 'meta') ? damaged('it has no main picture') : truncated();
  }
  const { primary, associations, references, otherPictures } = items;
  const properties = (associations.get(primary) ?? []).flatMap((at) => propertyAt(items, at) ?? []);
  const extent = contentsOf(source, properties, 'ispe');
  if (extent) checkClaimedSize({ width: unsigned(extent, 4, 4), height: unsigned(extent, 8, 4) });
  return {
    codePoints: readCodePoints(source, properties),
    premultiplied: references.some(({ type, from }) => type === 'prem' && from === primary),
    unreadFrames: Math.max(otherPictures, sizes ? unsigned(sizes, 8, 4) - 1 : 0),
    still: asStill(source, top, items),
  };
}
