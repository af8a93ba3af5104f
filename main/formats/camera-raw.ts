import { peek, type ByteSource } from './common/bytes/byte-source';
import { DecodeError } from './common/bytes/decode-error';
import { numberOf, numbersOf, TAG, textOf, type Directory } from './common/directories/fields';
import { DirectoryReader } from './common/directories/read-directories';

const EXTENSIONS_BY_MAKER = {
  Adobe: ['dng'],
  Canon: ['cr2', 'cr3', 'crw'],
  Epson: ['erf'],
  Fujifilm: ['raf'],
  GoPro: ['gpr'],
  Hasselblad: ['3fr', 'fff'],
  Kodak: ['dcr', 'kdc'],
  Leaf: ['mos'],
  Leica: ['rwl'],
  Mamiya: ['mef'],
  Minolta: ['mrw'],
  Nikon: ['nef', 'nrw'],
  Olympus: ['orf'],
  Panasonic: ['rw2'],
  Pentax: ['pef'],
  'Phase One': ['iiq'],
  Samsung: ['srw'],
  Sigma: ['x3f'],
  Sony: ['arw', 'sr2', 'srf'],
};

const SIGNATURES = Object.entries({
  cr2: /^II\*\0.{4}CR/s,
  cr3: /^.{4}ftypcrx /s,
  crw: /^II.{4}HEAPCCDR/s,
  raf: /^FUJIFILMCCD-RAW/,
  orf: /^(IIRO|IIRS|MMOR)/,
  rw2: /^IIU\0/,
  mrw: /^\0MRM/,
  x3f: /^FOVb/,
});

/** A colour filter array, and linear sensor values. */
const SENSOR_PHOTOMETRICS = [32803, 34892];
const MAX_SUB_DIRECTORIES = 16;

export function rawNameOfExtension(extension: string): string | undefined {
  const [maker] =
    Object.entries(EXTENSIONS_BY_MAKER).find(([, all]) => all.includes(extension)) ?? [];
  return maker && `${maker} ${extension.toUpperCase()}`;
}

function holdsSensorData(directory: Directory): boolean {
  return SENSOR_PHOTOMETRICS.includes(numberOf(directory, TAG.photometric) ?? 0);
}

function rawInsideTiff(source: ByteSource): string | undefined {
  try {
    const reader = new DirectoryReader(source);
    const first = reader.first();
    if (first.has(TAG.dngVersion)) return rawNameOfExtension('dng');
    const children = numbersOf(first, TAG.subDirectories).slice(0, MAX_SUB_DIRECTORIES);
    const isRaw = holdsSensorData(first) || children.some((at) => holdsSensorData(reader.at(at)));
    return isRaw ? (textOf(first, TAG.make) ?? 'sensor data') : undefined;
  } catch (error) {
    // The TIFF reader will say what is wrong.
    if (error instanceof DecodeError) return undefined;
    throw error;
  }
}

/** Most RAW files are TIFFs whose first page is a thumbnail, which must not pass for the picture. */
export function cameraRawName(source: ByteSource, extension: string): string | undefined {
  const start = peek(source, 0, 16).toString('latin1');
  const [signed] = SIGNATURES.find(([, signature]) => signature.test(start)) ?? [];
  if (signed) return rawNameOfExtension(signed);
  if (!/^(II\*\0|MM\0\*)/.test(start)) return undefined;
  return rawNameOfExtension(extension) ?? rawInsideTiff(source);
}
