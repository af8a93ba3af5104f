import { FORMATS } from '@shared/files/formats/table';
import { peek, type ByteSource } from '../common/bytes/byte-source';
import { unlessDamaged } from '../common/bytes/decode-error';
import { numberOf, numbersOf, TAG, type Directory } from '../common/directories/fields';
import { DirectoryReader } from '../common/directories/read-directories';

/** How a RAW file is laid out. `other` is left wholly to LibRaw. */
export type Container = 'tiff' | 'cr3' | 'crw' | 'raf' | 'other';

const SIGNATURES: readonly (readonly [RegExp, Container])[] = [
  // Canon's CR2, Olympus, Panasonic and Phase One.
  [/^(II\*\0.{4}CR|IIRO|IIRS|MMOR|IIU\0|II\*\0.{4}IIII|MM\0\*.{4}MMMM)/s, 'tiff'],
  [/^.{4}ftypcrx /s, 'cr3'],
  [/^II.{4}HEAPCCDR/s, 'crw'],
  [/^FUJIFILMCCD-RAW/, 'raf'],
  // Minolta, Sigma, Phase One and ARRI.
  [/^(\0MRM|FOVb|IIII.waR|MMMMRaw|ARRI.4Vx)/s, 'other'],
];
const TIFF = /^(II[*+]\0|MM\0[*+])/;

/** A colour filter array, and linear sensor values. */
const SENSOR_PHOTOMETRICS = [32803, 34892];
/** Those of Sony, Epson, Samsung, Kodak, Nikon and Pentax. */
const SENSOR_COMPRESSIONS = [32767, 32769, 32770, 32772, 32867, 34713, 65000, 65535];
const MAX_DIRECTORIES = 16;

export function holdsSensorData(directory: Directory): boolean {
  return (
    SENSOR_PHOTOMETRICS.includes(numberOf(directory, TAG.photometric) ?? 0) ||
    SENSOR_COMPRESSIONS.includes(numberOf(directory, TAG.compression) ?? 0)
  );
}

/** The first directory, and then the others that can be read: a RAW has one for each picture. */
export function directoriesOf(source: ByteSource): Directory[] {
  const reader = unlessDamaged(() => new DirectoryReader(source));
  const first = unlessDamaged(() => reader?.first());
  if (!first) return [];
  // Only cameras' files are worth reading through.
  const chain = first.has(TAG.make) ? unlessDamaged(() => reader?.all()) : undefined;
  const children = numbersOf(first, TAG.subDirectories)
    .slice(0, MAX_DIRECTORIES)
    .flatMap((offset) => unlessDamaged(() => reader?.at(offset)) ?? []);
  return [first, ...children, ...(chain?.slice(1, MAX_DIRECTORIES) ?? [])];
}

function startOf(source: ByteSource): string {
  return peek(source, 0, 16).toString('latin1');
}

export function containerOf(source: ByteSource): Container {
  const start = startOf(source);
  const [, container] = SIGNATURES.find(([signature]) => signature.test(start)) ?? [];
  return container ?? (TIFF.test(start) ? 'tiff' : 'other');
}

export function hasRawExtension(extension: string): boolean {
  return FORMATS.raw.extensions.includes(extension);
}

/** Most RAW files are TIFFs whose first page is a thumbnail, which must not pass for the picture. */
export function isCameraRaw(source: ByteSource, extension: string): boolean {
  const start = startOf(source);
  if (SIGNATURES.some(([signature]) => signature.test(start))) return true;
  if (!TIFF.test(start)) return false;
  return (
    hasRawExtension(extension) ||
    directoriesOf(source).some((one) => one.has(TAG.dngVersion) || holdsSensorData(one))
  );
}
