import { z } from 'zod';
import { parseBytes } from '../../base/strings/quantities';
import type { Option, OptionTable, OptionValues } from '../options/declaration';
import { shapeOf } from '../options/schemas';
import type { Carrier } from '../formats/declaration';
import { CHROMA_CHOICES } from '../formats/image-info';
import {
  WRITABLE_FORMATS,
  FLAT_OUTPUTS,
  writableFormatNamed,
  type OutputFormat,
} from '../formats/formats';
import { pageSize, PAPER_NAMES } from './page-size';
import { ICON_SIZES } from './icon-sizes';

/** All that `apply` and a batch can write: pictures, layered files and projects. */
export const OUTPUT_EXTENSIONS: readonly string[] = WRITABLE_FORMATS.flatMap(
  ({ extensions }) => extensions,
);

/** What decides whether an option's field is worth showing. */
export interface Situation {
  /** Undefined in a batch that keeps each source's format. */
  readonly format: OutputFormat | undefined;
  readonly values: Readonly<Record<string, unknown>>;
  /** The one that is exported. A batch has none. */
  readonly picture?: { readonly frames: number; readonly opaque: boolean; readonly srgb: boolean };
}

export type OutputOption = Option & {
  /** Left out, it is as in a source of the same format, and `default` for any other. */
  readonly followsSource?: boolean;
  /** A switch that makes it pointless, in a format that has that switch. */
  readonly unless?: string;
  /** An option without which it is pointless. */
  readonly onlyWith?: string;
  /** It has a field even while a batch keeps each source's format. */
  readonly common?: boolean;
  /** Whether it has a field, given that the format takes it. By default, it has. */
  offered?(situation: Situation): boolean;
  /** Where its field is in the Export dialog. By default, with the encoding. */
  readonly section?: 'metadata';
  choicesIn?(format: OutputFormat | undefined): readonly (string | number)[];
  /** Values that the Export dialog does not carry over to the next picture. */
  readonly neverRemembered?: readonly unknown[];
  /** It is true of one picture, so the Export dialog never carries it over to the next. */
  readonly forOnePicture?: boolean;
  /** It makes a difference only to the formats that carry this. */
  readonly carriedAs?: keyof Carrier;
  /** Its text may hold fields, such as {name}. */
  readonly takesFields?: boolean;
};

export const DEFAULT_QUALITY = 85;
export const DEFAULT_MATTE = 'white';

/** IPTC allows a caption this much. */
export const MAX_CREDIT_LENGTH = 2000;

const CREDIT = {
  section: 'metadata',
  takesFields: true,
  blank: 'As the source',
  see: '[Credits](metadata.md#credits)',
  carriedAs: 'xmp',
} as const;

const FROM_SOURCE = { followsSource: true, byDefault: 'as the source' } as const;

/** Such as "WebP and AVIF". `Intl.ListFormat` is slow to start, and every command needs these. */
function formatsTaking(option: string): string {
  const titles = FLAT_OUTPUTS.flatMap(({ title, options }) =>
    options.includes(option) ? title : [],
  );
  return titles.join(', ').replace(/, (?=[^,]*$)/, ' and ');
}

function animates({ format, values, picture }: Situation): boolean {
  return !picture && (values.frames !== undefined || format?.usuallyAnimated === true);
}

/**
 * How a file is written. Every option may be left out, and that differs from giving its default: see
 * docs/formats.md. One that some format lists among its `options` is for those formats alone.
 */
export const OUTPUT_OPTIONS = {
  /** A name or an extension. By default, the extension of the path. */
  format: {
    type: 'notation',
    description: 'The format to write.',
    byDefault: "the source's",
    see: '[Formats](formats.md#what-is-read-and-written)',
    argument: 'EXT',
    legal: `one of ${OUTPUT_EXTENSIONS.join(', ')}`,
    suggestions: OUTPUT_EXTENSIONS,
    schema: z.string().refine((name) => writableFormatNamed(name) !== undefined, {
      error: `must be one of ${OUTPUT_EXTENSIONS.join(', ')}`,
    }),
    parse: (text: string) => text.replace(/^\./, ''),
  },
  lossless: {
    ...FROM_SOURCE,
    type: 'switch',
    label: 'Lossless',
    description: `Writes ${formatsTaking('lossless')} without loss.`,
    opposite: 'Writes them with loss, even if the source has none.',
    default: false,
  },
  palette: {
    ...FROM_SOURCE,
    type: 'switch',
    label: 'At most 256 colours',
    asChoice: { label: 'Colours', on: 'At most 256', off: 'All' },
    description: `Writes ${formatsTaking('palette')} with at most 256 colours.`,
    opposite: 'Writes no palette, even if the source has one.',
    default: false,
  },
  quality: {
    type: 'number',
    label: 'Quality',
    description: `${formatsTaking('quality')} quality, from 1 to 100.`,
    integer: true,
    min: 1,
    max: 100,
    default: DEFAULT_QUALITY,
    followsSource: true,
    byDefault: `the source's if the format stays, or ${DEFAULT_QUALITY}`,
    blank: `As the source, or ${DEFAULT_QUALITY}`,
    unless: 'lossless',
    common: true,
  },
  maxBytes: {
    type: 'notation',
    label: 'Largest file',
    control: 'largest-file',
    description:
      'The largest file size, such as 200kB, 1.5MB or 64KiB, met by lowering the quality.',
    argument: 'SIZE',
    legal: 'a size such as 200000, 200kB or 1.5MB',
    schema: z.int().min(1),
    parse: parseBytes,
    jsonType: ['integer', 'string'],
    unless: 'lossless',
    common: true,
  },
  neverLarger: {
    type: 'switch',
    label: 'No larger than the source',
    description: 'Makes no file larger than its source, and says what that took.',
    see: '[Never larger](websites.md#never-larger-than-the-source)',
  },
  iconSizes: ICON_SIZES,
  chroma: {
    ...FROM_SOURCE,
    type: 'choice',
    label: 'Chroma',
    control: 'segmented',
    description: `The chroma subsampling of ${formatsTaking('chroma')}. 4:4:4 keeps fine colour detail, and 4:2:0 makes a smaller file.`,
    choices: CHROMA_CHOICES,
    default: '4:2:0',
    unless: 'lossless',
  },
  depth: {
    type: 'choice',
    label: 'Depth',
    description:
      'Bits per channel. 1 is black and white, for PNG, TIFF and PDF. 32 is floating point, for TIFF.',
    choices: [1, 8, 16, 32],
    labels: { 1: '1 bit, black and white', 8: '8 bits', 16: '16 bits', 32: '32 bits, float' },
    choicesIn: (format) =>
      format ? [...(format.oneBit ? [1] : []), ...format.depths] : [1, 8, 16],
    byDefault: "the source's",
    blank: 'As the picture',
    neverRemembered: [1],
    unless: 'palette',
  },
  matte: {
    type: 'color',
    label: 'Matte',
    description: 'What shows through transparency in a format without it.',
    default: DEFAULT_MATTE,
    offered: ({ picture }) => !picture?.opaque,
  },
  progressive: {
    ...FROM_SOURCE,
    type: 'switch',
    label: 'Progressive',
    description: 'Writes progressive JPEG or interlaced PNG.',
    opposite: 'Writes neither, even if the source is.',
    default: false,
    unless: 'lossless',
  },
  page: {
    type: 'notation',
    label: 'Page size',
    description:
      'The paper of a PDF or a contact sheet, such as a4, letter, a4-landscape or 10x15cm. Each picture fits on it.',
    see: '[PDF](pdf.md#page-size)',
    argument: 'SIZE',
    legal: `${PAPER_NAMES.join(', ')}, or a size of up to 200 inches a side such as 210x297mm or 8x10in`,
    suggestions: PAPER_NAMES,
    schema: z.string().refine((text) => pageSize(text) !== undefined),
    parse: (text: string) => text,
    byDefault: 'the size at which the picture prints',
    blank: 'As the picture, or A4…',
  },
  frames: {
    type: 'number',
    label: 'Frames',
    description: 'Makes an animation of N frames, in which a parameter may be from..to.',
    integer: true,
    min: 1,
    max: 100_000,
    byDefault: "the source's",
    blank: 'Same as the source',
    offered: animates,
  },
  fps: {
    type: 'number',
    label: 'Frame rate',
    description: 'Frames a second.',
    min: 0.02,
    max: 1000,
    byDefault: "the source's timing, or 25",
    blank: 'Same as the source',
    common: true,
    offered: animates,
  },
  loop: {
    type: 'number',
    description: 'How many times an animation plays; 0 is for ever.',
    integer: true,
    min: 0,
    max: 65_535,
    byDefault: 'as the source',
  },
  numbered: {
    type: 'switch',
    label: 'A file for each frame',
    description: 'Writes a file for each frame or page, as name-0001.png.',
    control: 'checkbox',
    opposite: 'Writes only the first frame or page, in a format that holds one.',
    byDefault: 'for pages and for --frames, in a format that holds one',
    offered: ({ picture }) => (picture?.frames ?? 1) > 1,
  },
  metadata: {
    type: 'choice',
    label: 'Metadata',
    section: 'metadata',
    description: 'How much metadata to keep.',
    see: '[Metadata](metadata.md)',
    choices: ['keep', 'no-gps', 'copyright', 'strip'],
    labels: {
      keep: 'Keep all',
      'no-gps': 'Remove the location',
      copyright: 'Keep only the copyright',
      strip: 'Remove all but the profile',
    },
    byDefault: 'no-gps for a copy and keep in place',
    blank: 'No location in a copy',
    // It would give away the place of every later picture.
    neverRemembered: ['keep'],
    offered: ({ format, picture }) => !picture || !format || format.carries.xmp === true,
  },
  title: {
    ...CREDIT,
    type: 'text',
    label: 'Title',
    description: 'Writes the title of a PDF.',
    forOnePicture: true,
  },
  creator: {
    ...CREDIT,
    type: 'text',
    label: 'Creator',
    description: 'Writes who made the picture. A semicolon parts several people.',
  },
  copyright: {
    ...CREDIT,
    type: 'text',
    label: 'Copyright',
    description: 'Writes a copyright notice, such as "© {date:yyyy} Ann Lee".',
  },
  caption: {
    ...CREDIT,
    type: 'text',
    label: 'Caption',
    description: 'Writes a caption into the metadata.',
    forOnePicture: true,
  },
  keywords: {
    ...CREDIT,
    type: 'patterns',
    label: 'Keywords',
    description: 'Adds keywords, with commas between them.',
    argument: 'WORDS',
    legal: 'words with commas between them, or a list of words',
    forOnePicture: true,
  },
  dpi: {
    type: 'number',
    label: 'Resolution',
    section: 'metadata',
    description:
      'Writes the pixels per inch for printing. The pixels stay as they are, but a PDF is read at it.',
    min: 1,
    max: 65_535,
    byDefault: "the source's",
    blank: 'As the source, in dpi',
    carriedAs: 'resolution',
  },
  keepDates: {
    type: 'switch',
    label: 'Keep the file’s date',
    section: 'metadata',
    description: 'Gives the output its source’s modification time.',
  },
  toSrgb: {
    type: 'switch',
    label: 'Convert to sRGB',
    section: 'metadata',
    description: 'Converts the colours to sRGB.',
    default: false,
    unless: 'profile',
    offered: ({ format, picture }) => !picture || (!picture.srgb && format?.profile !== false),
  },
  profile: {
    type: 'file',
    label: 'Printer profile',
    section: 'metadata',
    description:
      'Converts the colours to an ICC profile, and embeds it. CMYK and grey are for JPEG, TIFF and PDF.',
    see: '[Printing](printing.md)',
    extensions: ['icc', 'icm'],
    forOnePicture: true,
    common: true,
  },
  intent: {
    type: 'choice',
    label: 'Intent',
    section: 'metadata',
    description: 'What becomes of colours that the profile cannot hold.',
    see: '[Intents](printing.md#intents)',
    argument: 'CHOICE',
    choices: ['perceptual', 'relative', 'saturation', 'absolute'],
    labels: {
      perceptual: 'Perceptual',
      relative: 'Relative colorimetric',
      saturation: 'Saturation',
      absolute: 'Absolute colorimetric',
    },
    default: 'perceptual',
    onlyWith: 'profile',
  },
  allowLoss: {
    type: 'switch',
    label: 'Replace despite losses',
    description: 'Replaces an original even if the new file cannot keep all that it has.',
    see: '[Replacing an original](keeping.md#replacing-an-original)',
    offered: () => false,
  },
} as const satisfies OptionTable<OutputOption>;

export type OutputOptions = OptionValues<typeof OUTPUT_OPTIONS>;
export const OutputOptions = z.strictObject(shapeOf(OUTPUT_OPTIONS));

export type MetadataPolicy = NonNullable<OutputOptions['metadata']>;
