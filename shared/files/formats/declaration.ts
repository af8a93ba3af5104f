import type { FrameClock } from './frame-timing';

export type Depth = 8 | 16 | 32;

/** One picture or its frames; layers for other programs; or a whole document with its history. */
export type FormatKind = 'flat' | 'layered' | 'project';

/** What every format declares. All of them can be read. */
export interface Declaration {
  readonly kind: FormatKind;
  readonly title: string;
  /** The usual one first, without the dot. */
  readonly extensions: readonly [string, ...string[]];
  /** Those that are opened, and never given to a new file. */
  readonly readOnlyExtensions?: readonly string[];
  /** The usual one first, and then what else a Linux desktop may call such files. */
  readonly mediaTypes: readonly [string, ...string[]];
  /** A Linux desktop does not know the usual media type until it is told. */
  readonly uncommon?: boolean;
  /** It has no pixels of its own, and is rendered at whatever size is asked for. */
  readonly drawing?: boolean;
  /** It holds a sensor's readings, which are developed into a picture. Such a file is never replaced. */
  readonly fromSensor?: boolean;
  /** Its pages are paper, and may hold text. It is not taken for a photo among the files of a folder. */
  readonly document?: boolean;
  /** libvips decodes it at a fraction of its size, which makes a list of photos quick to show. */
  readonly shrinksOnLoad?: boolean;
}

/** The kinds of metadata that a format has a place for. */
export interface Carrier {
  /** The most that it takes. */
  readonly exifBytes?: number;
  readonly xmp?: boolean;
  /** XMP that outgrows 64 KiB goes on in a second packet. */
  readonly splitsXmp?: boolean;
  readonly iptc?: boolean;
  /** Photoshop's, such as paths. */
  readonly resources?: boolean;
  /** Few programs look for its IPTC and resources, so they are only put back where they were. */
  readonly putsBackIptc?: boolean;
  /** Most programs read only its XMP, so that repeats the credits in its EXIF and IPTC. */
  readonly prefersXmp?: boolean;
  readonly comments?: boolean;
  readonly pngExtras?: boolean;
  readonly resolution?: 'own' | 'in EXIF';
}

/** What a format that can be written declares too: what it holds, and which options it takes. */
export interface Capacity {
  readonly alpha: boolean;
  /** Where a pixel either shows or does not, the alpha up to which it does not. */
  readonly alphaCutoff?: number;
  /** From least to most. 32 is floating point. */
  readonly depths: readonly Depth[];
  /** It can store black and white in one bit a pixel. */
  readonly oneBit?: boolean;
  /** The depths at which grey can be stored as grey beside alpha. */
  readonly greyWithAlpha?: readonly Depth[];
  /** A clock stands for an animation, and says which delays it can have. */
  readonly frames: 'one' | 'pages' | FrameClock;
  /** People choose it to make an animation. */
  readonly usuallyAnimated?: boolean;
  readonly maxSide: number;
  /** For an encoder that cannot take as much as the sides allow. */
  readonly maxMegapixels?: number;
  /** Whether it carries a colour profile. If not, its pixels are sRGB. */
  readonly profile: boolean;
  /** It can be in a printer's CMYK or grey. */
  readonly inks?: boolean;
  readonly carries: Carrier;
  /** Its layers can have masks, and be clipped. */
  readonly richLayers?: boolean;
  /** Its metadata can be changed without compressing its pixels again. */
  readonly keepsCompression?: boolean;
  /** An untouched JPEG goes into it as it is. */
  readonly embedsJpeg?: boolean;
  /** By name, the output options that make a difference to this format and not to all. */
  readonly options: readonly string[];
  /** Its users' own words for some of those. */
  readonly optionLabels?: Readonly<Record<string, string>>;
  /** Said wherever it is offered for saving: after its title, and in full. */
  readonly caution?: { readonly brief: string; readonly full: string };
}

/** An entry of the table, with its name, and with no more detail in its type than callers need. */
type Declared<Name, Entry extends Declaration> = Declaration &
  (Entry extends Capacity ? Capacity : unknown) & {
    readonly name: Name;
    readonly kind: Entry['kind'];
  };

export function declareFormats<
  const Table extends Record<string, Declaration | (Declaration & Capacity)>,
>(table: Table): { readonly [Name in keyof Table]: Declared<Name, Table[Name]> } {
  return Object.fromEntries(
    Object.entries(table).map(([name, entry]) => [name, { ...entry, name }]),
  ) as never;
}
