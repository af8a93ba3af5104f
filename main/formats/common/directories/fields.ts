/** The tags of TIFF, which EXIF shares. */
export const TAG = {
  interopIndex: 1,
  subfileType: 254,
  width: 256,
  height: 257,
  bitsPerSample: 258,
  compression: 259,
  photometric: 262,
  fillOrder: 266,
  description: 270,
  make: 271,
  model: 272,
  stripOffsets: 273,
  orientation: 274,
  samplesPerPixel: 277,
  rowsPerStrip: 278,
  stripByteCounts: 279,
  xResolution: 282,
  yResolution: 283,
  planarConfiguration: 284,
  resolutionUnit: 296,
  artist: 315,
  predictor: 317,
  whitePoint: 318,
  colorMap: 320,
  tileWidth: 322,
  tileHeight: 323,
  tileOffsets: 324,
  tileByteCounts: 325,
  subDirectories: 330,
  extraSamples: 338,
  sampleFormat: 339,
  jpegTables: 347,
  oldJpegStart: 513,
  oldJpegLength: 514,
  oldJpegRestartInterval: 515,
  oldJpegQuantisation: 519,
  oldJpegDcTables: 520,
  oldJpegAcTables: 521,
  subsampling: 530,
  xmp: 700,
  copyright: 33432,
  exposureTime: 33434,
  fNumber: 33437,
  iptc: 33723,
  photoshop: 34377,
  exif: 34665,
  icc: 34675,
  gps: 34853,
  iso: 34855,
  dateTaken: 36867,
  dateDigitised: 36868,
  zoneTaken: 36881,
  focalLength: 37386,
  makerNote: 37500,
  fractionTaken: 37521,
  photoshopLayers: 37724,
  colorSpace: 40961,
  pixelWidth: 40962,
  pixelHeight: 40963,
  interop: 40965,
  lens: 42036,
  dngVersion: 50706,
} as const;

export const TYPE = {
  byte: 1,
  ascii: 2,
  short: 3,
  long: 4,
  rational: 5,
  opaque: 7,
  long8: 16,
} as const;

const VALUE_BYTES = [0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8];

export interface Field {
  readonly type: number;
  /** Little-endian, whatever the file's order. */
  readonly bytes: Buffer;
  /** Where it stood in its file. */
  readonly offset?: number;
}

export type Directory = Map<number, Field | Directory>;

/** 0 for a type that does not exist. */
export function bytesPerValue(type: number): number {
  return VALUE_BYTES[type] ?? 0;
}

function isRatio(type: number): boolean {
  return type === TYPE.rational || type === 10;
}

/** The same values in the other byte order. */
export function swapped({ type, bytes }: Field): Buffer {
  const unit = isRatio(type) ? 4 : bytesPerValue(type);
  if (unit === 1) return bytes;
  const copy = Buffer.from(bytes);
  return unit === 2 ? copy.swap16() : unit === 4 ? copy.swap32() : copy.swap64();
}

export function fieldOf(directory: Directory | undefined, tag: number): Field | undefined {
  const entry = directory?.get(tag);
  return entry instanceof Map ? undefined : entry;
}

export function childOf(directory: Directory | undefined, tag: number): Directory | undefined {
  const entry = directory?.get(tag);
  return entry instanceof Map ? entry : undefined;
}

/** Unsigned integers and ratios. */
export function numbersOf(directory: Directory | undefined, tag: number): number[] {
  const field = fieldOf(directory, tag);
  if (!field) return [];
  const { type, bytes } = field;
  const size = bytesPerValue(type);
  return Array.from({ length: bytes.length / size }, (_, index) => {
    const at = index * size;
    if (isRatio(type)) return bytes.readUInt32LE(at) / bytes.readUInt32LE(at + 4);
    return size === 8 ? Number(bytes.readBigUInt64LE(at)) : bytes.readUIntLE(at, size);
  });
}

export function numberOf(directory: Directory | undefined, tag: number): number | undefined {
  const [first] = numbersOf(directory, tag);
  return Number.isFinite(first) ? first : undefined;
}

export function textOf(directory: Directory | undefined, tag: number): string | undefined {
  const text = fieldOf(directory, tag)?.bytes.toString('utf8', 0, 256);
  return text?.replace(/\p{Cc}.*/su, '').trim() || undefined;
}

export function integers(type: number, values: readonly number[]): Field {
  const size = bytesPerValue(type);
  const bytes = Buffer.alloc(values.length * size);
  values.forEach((value, index) => bytes.writeUIntLE(value, index * size, Math.min(size, 6)));
  return { type, bytes };
}

export const shorts = (...values: number[]): Field => integers(TYPE.short, values);
export const longs = (...values: number[]): Field => integers(TYPE.long, values);

export function ratio(value: number): Field {
  const scale = Number.isInteger(value) ? 1 : 1000;
  return { type: TYPE.rational, bytes: longs(Math.round(value * scale), scale).bytes };
}
