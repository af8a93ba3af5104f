import type { Size } from '@shared/base/geometry/rect';
import type { Resolution } from '@shared/files/formats/image-info';
import { bufferOf, memoryBytes, startsWith } from '../bytes/byte-source';
import { unlessDamaged } from '../bytes/decode-error';
import { childOf, fieldOf, longs, numberOf, ratio, shorts, TAG, TYPE } from '../directories/fields';
import type { Directory, Field } from '../directories/fields';
import { DirectoryReader } from '../directories/read-directories';
import { writeDirectories } from '../directories/write-directories';
import { withoutPreviews } from './maker-note';

export const EXIF_PREFIX = 'Exif\0\0';

/** The first directory and its children. The second, which is the thumbnail, is never read. */
export interface Exif {
  readonly root: Directory;
  readonly littleEndian: boolean;
}

/** What the metadata has to say of the picture that is written. */
export interface PictureFacts extends Size {
  readonly orientation: number;
  /** Undefined when the values mean what they did in the original. */
  readonly newSpace: 'srgb' | 'other' | undefined;
  readonly resolution: Resolution | undefined;
}

/** GeoTIFF's scale, tie points, matrix and keys, and what Intergraph and satellites add to them. */
export const GEOTIFF_TAGS = [33550, 33920, 33922, 34264, 34735, 34736, 34737, 50844];

/** Ranges of tags that tell how pixels are stored, point into the file, or are kept elsewhere. */
const STORAGE_TAGS: readonly (readonly [number, number?])[] = [
  ...([[0, 266], [273, 284], [288, 293], [296, 301], [317], [320, 347], [400, 700]] as const),
  ...([[TAG.iptc], [TAG.photoshop], [TAG.icc], [TAG.photoshopLayers], [59932]] as const),
  // Those of Windows for thumbnails and palettes, then those of SGI, Kodak, Office and DNG.
  ...([[20480, 20767], [32995, 32998], [33421, 33424], [34732], [37680], [50674, 50837]] as const),
  // Those of slide scanners.
  [65420, 65535],
];
/** The orientation, the resolution, the transfer function, and what says how YCbCr is meant. */
const LAYOUT_TAGS = [
  TAG.orientation,
  TAG.xResolution,
  TAG.yResolution,
  TAG.resolutionUnit,
  301,
  529,
  531,
  532,
];
const DIRECTORY_TYPES = [13, 18];
/** The white point and the primaries. */
const COLOR_TAGS = [318, 319];
const UNITS_PER_INCH: Readonly<Record<number, number>> = { 2: 1, 3: 2.54 };

/** Containers disagree on whether the block has a prefix. */
export function withoutExifPrefix(block: Buffer): Buffer {
  return startsWith(block, 'Exif\0') ? block.subarray(EXIF_PREFIX.length) : block;
}

/** Undefined if there is none or it cannot be read, which is no reason to refuse a picture. */
export function readExif(bytes: Uint8Array | undefined): Exif | undefined {
  if (!bytes) return undefined;
  return unlessDamaged(() => {
    const reader = new DirectoryReader(memoryBytes(bytes));
    return { root: reader.first(), littleEndian: reader.littleEndian };
  });
}

export function writeExif({ root, littleEndian }: Exif): Buffer {
  return writeDirectories([root], { littleEndian, bigTiff: false });
}

function isDescriptive([tag, entry]: readonly [number, Field | Directory]): boolean {
  if (entry instanceof Map) return true;
  return (
    !STORAGE_TAGS.some(([first, last = first]) => tag >= first && tag <= last) &&
    !DIRECTORY_TYPES.includes(entry.type) &&
    !startsWith(entry.bytes, '\xff\xd8\xff')
  );
}

export function descriptivePart(directory: Directory): Directory {
  return new Map([...directory].filter(isDescriptive));
}

/** For a picture that stays as it is stored: less only what points to previews, which are not read. */
export function withoutPictures(directory: Directory): Directory {
  const layout = [...directory].filter(([tag]) => LAYOUT_TAGS.includes(tag));
  return new Map([...descriptivePart(directory), ...layout]);
}

export function orientationOf(directory: Directory | undefined): number {
  const orientation = numberOf(directory, TAG.orientation) ?? 1;
  return Number.isInteger(orientation) && orientation >= 1 && orientation <= 8 ? orientation : 1;
}

/** Undefined for numbers that cannot be a resolution. */
export function resolutionFrom(x: number, y: number, unitsPerInch: number): Resolution | undefined {
  const perInch = (value: number): number => {
    const exact = value * unitsPerInch;
    // Pixels per metre are whole numbers, which 300 per inch is not.
    return Math.abs(exact - Math.round(exact)) < 0.03
      ? Math.round(exact)
      : Math.round(exact * 1000) / 1000;
  };
  const resolution = { x: perInch(x), y: perInch(y) };
  return Object.values(resolution).every((value) => value > 0 && value < 4e6)
    ? resolution
    : undefined;
}

export function resolutionOf(directory: Directory | undefined): Resolution | undefined {
  const x = numberOf(directory, TAG.xResolution) ?? 0;
  const unit = UNITS_PER_INCH[numberOf(directory, TAG.resolutionUnit) ?? 2] ?? 0;
  return resolutionFrom(x, numberOf(directory, TAG.yResolution) ?? x, unit);
}

export function resolutionFields(resolution: Resolution | undefined): [number, Field][] {
  if (!resolution) return [];
  return [
    [TAG.xResolution, ratio(resolution.x)],
    [TAG.yResolution, ratio(resolution.y)],
    [TAG.resolutionUnit, shorts(2)],
  ];
}

function updatedDetails(original: Directory, facts: PictureFacts): Directory {
  const details = new Map(original);
  details.delete(TAG.gps);
  details.set(TAG.pixelWidth, longs(facts.width)).set(TAG.pixelHeight, longs(facts.height));
  const note = fieldOf(details, TAG.makerNote);
  if (note) details.set(TAG.makerNote, withoutPreviews(note));
  if (facts.newSpace) {
    details.set(TAG.colorSpace, shorts(facts.newSpace === 'srgb' ? 1 : 0xffff));
    // It may say that the picture is Adobe RGB.
    details.delete(TAG.interop);
  }
  return details;
}

export function updateExif(exif: Exif, facts: PictureFacts): Exif {
  const root = new Map([...descriptivePart(exif.root), ...resolutionFields(facts.resolution)]);
  root.set(TAG.orientation, shorts(facts.orientation));
  if (facts.newSpace) for (const tag of COLOR_TAGS) root.delete(tag);
  const details = childOf(root, TAG.exif);
  if (details) root.set(TAG.exif, updatedDetails(details, facts));
  return { ...exif, root };
}

/** Without its longest value, or undefined if it has none. */
export function withoutLongest(exif: Exif): { exif: Exif; tag: number } | undefined {
  const [root, details] = [new Map(exif.root), new Map(childOf(exif.root, TAG.exif))];
  if (root.has(TAG.exif)) root.set(TAG.exif, details);
  const [longest] = [root, details]
    .flatMap((directory) => [...directory.keys()].map((tag) => ({ directory, tag })))
    .map((entry) => ({ ...entry, length: fieldOf(entry.directory, entry.tag)?.bytes.length ?? 0 }))
    .sort((a, b) => b.length - a.length);
  if (!longest?.length) return undefined;
  longest.directory.delete(longest.tag);
  return { exif: { ...exif, root }, tag: longest.tag };
}

export function opaqueField(bytes: Uint8Array, type: number = TYPE.opaque): Field {
  return { type, bytes: bufferOf(bytes) };
}
