import { MAX_SIDE } from '../../pixels/pixels';
import { extensionOf } from '../../base/strings/extension';

export const OUTPUT_FORMAT_NAMES = [
  'png',
  'jpeg',
  'webp',
  'avif',
  'tiff',
  'gif',
  'bmp',
  'ico',
] as const;
export type OutputFormatName = (typeof OUTPUT_FORMAT_NAMES)[number];

export type Depth = 8 | 16 | 32;

export type FormatOption =
  | 'depth'
  | 'palette'
  | 'progressive'
  | 'numbered'
  | 'quality'
  | 'maxBytes'
  | 'chroma'
  | 'matte'
  | 'lossless'
  | 'fps'
  | 'loop';

export interface OutputFormat {
  readonly name: OutputFormatName;
  readonly title: string;
  /** The usual one first, without the dot. */
  readonly extensions: readonly [string, ...string[]];
  readonly alpha: boolean;
  /** From least to most. 32 is floating point. */
  readonly depths: readonly Depth[];
  readonly frames: 'one' | 'animation' | 'pages';
  readonly maxSide: number;
  /** Whether it carries a colour profile, EXIF and XMP. */
  readonly metadata: boolean;
  /** The options that make a difference to this format and not to all. */
  readonly options: readonly FormatOption[];
}

const STILL = { alpha: true, depths: [8], frames: 'one', metadata: true } as const;

export const OUTPUT_FORMATS: Readonly<Record<OutputFormatName, OutputFormat>> = {
  png: {
    ...STILL,
    name: 'png',
    title: 'PNG',
    extensions: ['png'],
    depths: [8, 16],
    maxSide: MAX_SIDE,
    options: ['depth', 'palette', 'progressive', 'numbered'],
  },
  jpeg: {
    ...STILL,
    name: 'jpeg',
    title: 'JPEG',
    extensions: ['jpg', 'jpeg', 'jpe', 'jfif'],
    alpha: false,
    // The format allows 65,535, but libjpeg neither writes nor reads that much.
    maxSide: 65_500,
    options: ['quality', 'maxBytes', 'progressive', 'chroma', 'matte'],
  },
  webp: {
    ...STILL,
    name: 'webp',
    title: 'WebP',
    extensions: ['webp'],
    frames: 'animation',
    maxSide: 16_383,
    options: ['quality', 'maxBytes', 'lossless', 'fps', 'loop'],
  },
  avif: {
    ...STILL,
    name: 'avif',
    title: 'AVIF',
    extensions: ['avif'],
    depths: [8, 16],
    maxSide: 16_384,
    options: ['quality', 'maxBytes', 'lossless', 'depth', 'chroma'],
  },
  tiff: {
    ...STILL,
    name: 'tiff',
    title: 'TIFF',
    extensions: ['tif', 'tiff'],
    depths: [8, 16, 32],
    frames: 'pages',
    maxSide: MAX_SIDE,
    options: ['depth'],
  },
  gif: {
    ...STILL,
    name: 'gif',
    title: 'GIF',
    extensions: ['gif'],
    frames: 'animation',
    maxSide: 65_535,
    metadata: false,
    options: ['fps', 'loop'],
  },
  bmp: {
    ...STILL,
    name: 'bmp',
    title: 'BMP',
    extensions: ['bmp'],
    alpha: false,
    maxSide: MAX_SIDE,
    metadata: false,
    options: ['matte'],
  },
  ico: {
    ...STILL,
    name: 'ico',
    title: 'ICO',
    extensions: ['ico'],
    maxSide: 256,
    metadata: false,
    options: [],
  },
};

export const WRITABLE_EXTENSIONS: readonly string[] = Object.values(OUTPUT_FORMATS).flatMap(
  ({ extensions }) => extensions,
);

/** Takes a name or an extension in any case, with or without its dot. */
export function outputFormatNamed(name: string): OutputFormat | undefined {
  const extension = name.replace(/^\./, '').toLowerCase();
  return Object.values(OUTPUT_FORMATS).find((format) => format.extensions.includes(extension));
}

export function outputFormatOfPath(path: string): OutputFormat | undefined {
  return outputFormatNamed(extensionOf(path));
}
