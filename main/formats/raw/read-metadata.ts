import {
  childOf,
  fieldOf,
  numberOf,
  ratio,
  shorts,
  longs,
  textOf,
} from '../common/directories/fields';
import { TAG, TYPE, type Directory, type Field } from '../common/directories/fields';
import type { ByteSource } from '../common/bytes/byte-source';
import { opaqueField, writeExif } from '../common/metadata/exif';
import type { Metadata } from '../common/metadata/metadata';
import { readContents, type Contents } from './containers';
import type { Facts } from './libraw';
import { containerOf, type Container } from './recognise';

const [SOFTWARE, DATE_CHANGED, RATING, EXIF_VERSION] = [305, 306, 18246, 36864];
/** The first directory's other tags describe the sensor or a thumbnail. */
const CARRIED: readonly number[] = [
  ...[TAG.description, TAG.make, TAG.model, TAG.artist, TAG.copyright, TAG.gps],
  ...[SOFTWARE, DATE_CHANGED, RATING],
];
/** The maker's note points all over the RAW file, and the filters' pattern is not the picture's. */
const LEFT_OUT: readonly number[] = [TAG.makerNote, TAG.interop, 41730];
const SRGB_CODE = 1;

function text(value: string | undefined): Field | undefined {
  const trimmed = value?.trim();
  return trimmed ? opaqueField(Buffer.from(`${trimmed}\0`), TYPE.ascii) : undefined;
}

function measure(value: number): Field | undefined {
  if (!(value > 0 && value < 1e6)) return undefined;
  if (value > 0.3) return ratio(value);
  return { type: TYPE.rational, bytes: longs(1, Math.min(Math.round(1 / value), 1e9)).bytes };
}

/** LibRaw takes a written date for local time. A CRW has a count of seconds, by the camera's clock. */
function dateOf(facts: Facts, container: Container): string | undefined {
  const date = new Date(Number(facts.timestamp) * 1000);
  if (!(date.getTime() > 0)) return undefined;
  if (container !== 'crw') date.setTime(date.getTime() - date.getTimezoneOffset() * 60_000);
  return date.toISOString().slice(0, 19).replaceAll('-', ':').replace('T', ' ');
}

/** Sets the fields that the directory has no value for. */
function fillIn(directory: Directory, fields: Readonly<Record<number, Field | undefined>>): void {
  for (const [key, field] of Object.entries(fields)) {
    const tag = Number(key);
    const present = field?.type === TYPE.ascii ? textOf(directory, tag) : numberOf(directory, tag);
    if (field && !present) directory.set(tag, field);
  }
}

function carriedFields(contents: Contents): { root: Directory; details: Directory } {
  const own = childOf(contents.root, TAG.exif);
  return {
    root: new Map([...(contents.root ?? [])].filter(([tag]) => CARRIED.includes(tag))),
    details: new Map([...(own ?? [])].filter(([tag]) => !LEFT_OUT.includes(tag))),
  };
}

/** What can be had without giving LibRaw the whole file. */
export function outerMetadata(source: ByteSource): Metadata {
  const contents = readContents(source, containerOf(source));
  const { root, details } = carriedFields(contents);
  const exif = writeExif({ root: root.set(TAG.exif, details), littleEndian: true });
  return { exif, xmp: contents.xmp };
}

/** The file's own EXIF, with what LibRaw has found in the maker's note, such as the lens. */
export function metadataFromRaw(contents: Contents, facts: Facts, container: Container): Metadata {
  const { root, details } = carriedFields(contents);
  const own = childOf(contents.root, TAG.exif);
  const { lens, iso_speed: iso } = facts;
  fillIn(root, {
    [TAG.make]: text(facts.camera_make),
    [TAG.model]: text(facts.camera_model),
    [TAG.artist]: text(facts.artist),
  });
  fillIn(details, {
    [EXIF_VERSION]: opaqueField(Buffer.from('0230')),
    [TAG.lens]: text(lens?.Lens) ?? text(lens?.makernotes.Lens),
    [TAG.iso]: iso >= 1 ? shorts(Math.min(Math.round(iso), 65_535)) : undefined,
    [TAG.focalLength]: measure(facts.focal_len),
    [TAG.dateTaken]: text(dateOf(facts, container)),
    // LibRaw makes 1 second at f/1 of zeros.
    ...(!own && {
      [TAG.exposureTime]: measure(facts.shutter),
      [TAG.fNumber]: measure(facts.aperture),
    }),
  });
  root.set(TAG.exif, details.set(TAG.colorSpace, shorts(SRGB_CODE)));
  return {
    exif: writeExif({ root, littleEndian: true }),
    xmp: contents.xmp,
    iptc: fieldOf(contents.root, TAG.iptc)?.bytes,
  };
}
