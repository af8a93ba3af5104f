import { z } from 'zod';
import type { Size } from '../../base/geometry/rect';
import type { ImageInfo } from '../formats/image-info';
import { formatForSource } from '../formats/fallback-format';
import {
  hasPages,
  OUTPUT_FORMAT_NAMES,
  type OutputFormat,
  type OutputFormatName,
} from '../formats/formats';
import { FORMATS } from '../formats/table';
import { withDefaults, type SettledValues } from '../options/declaration';
import { schemaOf } from '../options/schemas';
import { forFormat, isOffered, matters, OUTPUT_FIELDS, type OutputField } from './fields';
import { OUTPUT_OPTIONS, type OutputOptions, type Situation } from './options';

function orNothing<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined);
}

const rememberedOptions = OUTPUT_FIELDS.filter(({ option }) => !option.forOnePicture).map(
  ({ name, option }) => {
    const schema = schemaOf(option).refine((value) => !option.neverRemembered?.includes(value));
    return [name, orNothing(schema)] as const;
  },
);

export type Remembered = Omit<OutputOptions, 'format'> & {
  readonly format?: OutputFormatName | undefined;
  readonly scale?: number | undefined;
};

/** What the export dialog remembers from one picture to the next: only what the user chose. */
export const exportSettingsSchema: z.ZodType<Remembered> = z.object({
  ...Object.fromEntries(rememberedOptions),
  format: orNothing(z.enum(OUTPUT_FORMAT_NAMES)),
  scale: orNothing(z.number().positive()),
});

/** A choice is kept while a format that lacks it is chosen. */
export type ExportSettings = SettledValues<typeof OUTPUT_OPTIONS> & {
  readonly format: OutputFormatName;
  /** Copies an unedited JPEG's data, which loses nothing. */
  readonly keepCompression: boolean;
  readonly scale: number;
};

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

/** Undefined at the picture's own size. */
export function exportSize(picture: Size, scale: number): Size | undefined {
  const [width = 1, height = 1] = [picture.width, picture.height].map((side) =>
    Math.max(1, Math.round(side * scale)),
  );
  return width === picture.width && height === picture.height ? undefined : { width, height };
}

/** Whether the source leaves nothing for the option to decide. */
function isSettledBySource(
  { name, option }: OutputField,
  { settings, canKeepCompression, keepsAlpha }: Omit<ExportSetup, 'options'>,
): boolean {
  if (name === 'matte') return keepsAlpha;
  // What a lossless file has no use for, a copy has none for either.
  return option.unless === 'lossless' && canKeepCompression && settings.keepCompression;
}

export function exportFields(
  setup: ExportSetup,
  picture: NonNullable<Situation['picture']>,
): OutputField[] {
  const format = FORMATS[setup.settings.format];
  const situation = { format, values: setup.settings, picture };
  return OUTPUT_FIELDS.filter(
    (field) => isOffered(field, situation) && !isSettledBySource(field, setup),
  ).map((field) => forFormat(field, format));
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

export function given<Fields extends object>(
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
  const encoding: Readonly<Record<string, unknown>> = { ...subject.info?.encoding };
  const own = OUTPUT_FIELDS.filter(({ option }) => option.followsSource).map(
    ({ name }) => [name, encoding[name]] as const,
  );
  const settings: ExportSettings = withDefaults(OUTPUT_OPTIONS, {
    keepCompression: true,
    scale: 1,
    ...given(remembered),
    ...(sameFormat && { ...Object.fromEntries(own), depth: undefined }),
    ...(subject.frames > 1 && hasPages(subject.info?.format) && { numbered: true }),
    ...chosen,
    format,
  });
  const size = exportSize(subject, settings.scale);
  const { keepsCompression, embedsJpeg } = FORMATS[format];
  const copies = sameFormat ? keepsCompression : embedsJpeg && subject.info?.format === 'jpeg';
  const canKeepCompression = copies === true && subject.unedited && !size && !settings.profile;
  const keepsAlpha = sameFormat && subject.info?.hasAlpha === true;
  const setup = { settings, size, canKeepCompression, keepsAlpha };
  const values: Situation['values'] = settings;

  function isStated(field: OutputField): boolean {
    const { name, option } = forFormat(field, FORMATS[format]);
    const value = values[name];
    if (!matters(field, { format: FORMATS[format], values })) return false;
    if (value === undefined || isSettledBySource(field, setup)) return false;
    if (option.type === 'choice' && !option.choices.some((one) => one === value)) return false;
    if (!option.followsSource) return value !== false || option.default !== undefined;
    // The writer knows the source's encoding better than these few values tell it. But with no
    // quality at all, it would copy a JPEG that it is asked to compress again.
    return !sameFormat || name in chosen || (name === 'quality' && canKeepCompression);
  }

  const stated = OUTPUT_FIELDS.filter(isStated).map(({ name }) => [name, values[name]] as const);
  return { ...setup, options: { ...Object.fromEntries(stated), format } };
}
