import { z } from 'zod';
import type { Size } from '../../base/geometry/rect';
import type { ImageInfo } from '../formats/image-info';
import { formatForSource } from '../formats/fallback-format';
import type { FormatOption } from '../formats/declaration';
import { OUTPUT_FORMAT_NAMES, type OutputFormat, type OutputFormatName } from '../formats/formats';
import { FORMATS } from '../formats/table';
import { DEFAULT_MATTE, DEFAULT_QUALITY, OutputOptions } from './options';

const option = OutputOptions.shape;

function orNothing<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined);
}

/** What the export dialog remembers from one picture to the next: only what the user chose. */
export const exportSettingsSchema = z.object({
  format: orNothing(z.enum(OUTPUT_FORMAT_NAMES)),
  quality: orNothing(option.quality),
  maxBytes: orNothing(option.maxBytes),
  numbered: orNothing(option.numbered),
  lossless: orNothing(option.lossless),
  depth: orNothing(option.depth),
  palette: orNothing(option.palette),
  progressive: orNothing(option.progressive),
  chroma: orNothing(option.chroma),
  matte: orNothing(option.matte),
  toSrgb: orNothing(option.toSrgb),
  /** Never `keep`, which would give away the place of every later picture. */
  metadata: orNothing(z.enum(['no-gps', 'strip'])),
  scale: orNothing(z.number().positive()),
});

export type Remembered = z.output<typeof exportSettingsSchema>;

/** A choice is kept while a format that lacks it is chosen. */
export interface ExportSettings extends Pick<OutputOptions, 'maxBytes' | 'depth' | 'metadata'> {
  readonly format: OutputFormatName;
  readonly quality: number;
  readonly numbered: boolean;
  readonly lossless: boolean;
  readonly palette: boolean;
  readonly progressive: boolean;
  readonly chroma: NonNullable<OutputOptions['chroma']>;
  readonly matte: string;
  readonly toSrgb: boolean;
  /** Copies an unedited JPEG's data, which loses nothing. */
  readonly keepCompression: boolean;
  readonly scale: number;
}

export type ExportChoices = Partial<ExportSettings>;

/** The picture that is to be exported. */
export interface ExportSubject extends Size {
  /** Of the file that it was made from. */
  readonly info: Pick<ImageInfo, 'format' | 'hasAlpha' | 'depth' | 'encoding'> | undefined;
  /** Its pixels are exactly that file's. */
  readonly unedited: boolean;
  readonly opaque: boolean;
  readonly frames: number;
}

/** Everything that follows from the choices: what the dialog shows, and what is to be written. */
export interface ExportSetup {
  readonly settings: ExportSettings;
  /** Undefined at the picture's own size. */
  readonly size: Size | undefined;
  readonly canKeepCompression: boolean;
  /** The source has transparency in this very format, as a few BMP files do. */
  readonly keepsAlpha: boolean;
  readonly options: OutputOptions;
}

const USUAL_ENCODING = {
  quality: DEFAULT_QUALITY,
  lossless: false,
  palette: false,
  progressive: false,
  chroma: '4:2:0',
} as const;

const USUAL_SETTINGS = {
  ...USUAL_ENCODING,
  numbered: false,
  matte: DEFAULT_MATTE,
  toSrgb: false,
  keepCompression: true,
  scale: 1,
};

const ENCODING = ['quality', 'lossless', 'palette', 'progressive', 'chroma'] as const;
const COMPRESSION = ['quality', 'maxBytes', 'progressive', 'chroma'];

/** Undefined at the picture's own size. */
export function exportSize(picture: Size, scale: number): Size | undefined {
  const [width = 1, height = 1] = [picture.width, picture.height].map((side) =>
    Math.max(1, Math.round(side * scale)),
  );
  return width === picture.width && height === picture.height ? undefined : { width, height };
}

/** Whether the choice makes a difference, given the others. */
export function applies(
  name: FormatOption,
  { settings, canKeepCompression, keepsAlpha }: Omit<ExportSetup, 'options'>,
): boolean {
  const { options } = FORMATS[settings.format];
  if (!options.includes(name)) return false;
  if (name === 'matte') return !keepsAlpha;
  if (name === 'depth') return !(settings.palette && options.includes('palette'));
  if (!COMPRESSION.includes(name)) return true;
  const kept = canKeepCompression && settings.keepCompression;
  return !kept && !(settings.lossless && options.includes('lossless'));
}

/** The format that was used last, unless that would cost this picture its frames or transparency. */
function startingFormat(
  subject: ExportSubject,
  { format, numbered }: Remembered,
): OutputFormatName {
  const { info, opaque, frames } = subject;
  const holdsFrames = (one: OutputFormat): boolean =>
    frames === 1 || one.frames !== 'one' || (numbered === true && one.options.includes('numbered'));
  const last = format && FORMATS[format];
  const transparent = !opaque && info?.hasAlpha !== false;
  if (last && holdsFrames(last) && (last.alpha || !transparent)) return last.name;
  const usual = info ? formatForSource(info).format : FORMATS.png;
  return holdsFrames(usual) ? usual.name : 'webp';
}

function given<Fields extends object>(
  fields: Fields,
): { [Name in keyof Fields]?: Exclude<Fields[Name], undefined> } {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as never;
}

/**
 * `chosen` was chosen for this picture, and `remembered` for others. In the source's own format the
 * encoding is the source's, whatever is remembered, until the user chooses otherwise.
 */
export function setUpExport(
  subject: ExportSubject,
  remembered: Remembered,
  chosen: ExportChoices,
): ExportSetup {
  const format = chosen.format ?? startingFormat(subject, remembered);
  const sameFormat = format === subject.info?.format;
  const { quality, lossless, palette, progressive, chroma } = subject.info?.encoding ?? {};
  const own = { ...USUAL_ENCODING, ...given({ quality, lossless, palette, progressive, chroma }) };
  const settings: ExportSettings = {
    ...USUAL_SETTINGS,
    ...given(remembered),
    ...(sameFormat && { ...own, depth: undefined }),
    ...chosen,
    format,
  };
  const size = exportSize(subject, settings.scale);
  const canKeepCompression =
    sameFormat && FORMATS[format].keepsCompression === true && subject.unedited && !size;
  const keepsAlpha = sameFormat && subject.info?.hasAlpha === true;
  const setup = { settings, size, canKeepCompression, keepsAlpha };
  const counts = (name: FormatOption): boolean => applies(name, setup);

  // The writer knows the source's encoding better than these few values tell it. But with no
  // quality at all, it would copy a JPEG that it is asked to compress again.
  const stated = ENCODING.filter(
    (name) => !sameFormat || name in chosen || (name === 'quality' && canKeepCompression),
  );
  const switchedOn = (['maxBytes', 'numbered'] as const).filter((name) => settings[name]);
  const names = [...stated, ...switchedOn, 'matte' as const].filter(counts);
  const { toSrgb, metadata, depth } = settings;
  const depthIsLegal = depth && counts('depth') && FORMATS[format].depths.includes(depth);
  const options = {
    format,
    toSrgb,
    ...(metadata && { metadata }),
    ...Object.fromEntries(names.map((name) => [name, settings[name]])),
    ...(depthIsLegal && { depth }),
  };
  return { ...setup, options };
}
