import { extensionOf } from '../../base/strings/extension';
import type { Capacity, FormatKind } from './declaration';
import { FORMATS } from './table';

export type FormatName = keyof typeof FORMATS;
export type Format = (typeof FORMATS)[FormatName];

/** Of any kind. */
export type WritableFormat = Extract<Format, Capacity>;
/** A flat format that can be written. */
export type OutputFormat = Extract<WritableFormat, { kind: 'flat' }>;
export type OutputFormatName = OutputFormat['name'];
export type LayeredFormat = Extract<WritableFormat, { kind: 'layered' }>;

export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];

export const WRITABLE_FORMATS = Object.values(FORMATS).filter((format) => 'depths' in format);
export const FLAT_OUTPUTS = WRITABLE_FORMATS.filter((format) => format.kind === 'flat');
export const OUTPUT_FORMAT_NAMES = FLAT_OUTPUTS.map(({ name }) => name);

export function readableExtensions({ extensions, readOnlyExtensions = [] }: Format): string[] {
  return [...extensions, ...readOnlyExtensions];
}

export const READABLE_EXTENSIONS: readonly string[] =
  Object.values(FORMATS).flatMap(readableExtensions);

/** Those of the flat formats. */
export const WRITABLE_EXTENSIONS: readonly string[] = FLAT_OUTPUTS.flatMap(
  ({ extensions }) => extensions,
);

/** Takes a name or an extension in any case, with or without its dot. */
export function writableFormatNamed(name: string): WritableFormat | undefined {
  const extension = name.replace(/^\./, '').toLowerCase();
  return WRITABLE_FORMATS.find((format) => format.extensions.includes(extension));
}

export function writableFormatOfPath(path: string): WritableFormat | undefined {
  return writableFormatNamed(extensionOf(path));
}

export function outputFormatNamed(name: string): OutputFormat | undefined {
  const format = writableFormatNamed(name);
  return format?.kind === 'flat' ? format : undefined;
}

export function outputFormatOfPath(path: string): OutputFormat | undefined {
  return outputFormatNamed(extensionOf(path));
}

/** Layers and projects are known by their names. Any other file is taken for a flat picture. */
export function kindOfPath(path: string): FormatKind {
  const extension = extensionOf(path).slice(1).toLowerCase();
  return (
    Object.values(FORMATS).find((one) => readableExtensions(one).includes(extension))?.kind ??
    'flat'
  );
}

function isNamedAs(format: Format, path: string): boolean {
  return readableExtensions(format).includes(extensionOf(path).slice(1).toLowerCase());
}

export function isNamedAsDocument(path: string): boolean {
  return Object.values(FORMATS).some((format) => format.document && isNamedAs(format, path));
}

/** Whether such a file's frames are pages, and no animation. */
export function hasPages(name: FormatName | undefined): boolean {
  const format = outputFormatNamed(name ?? '');
  return format?.frames === 'pages';
}

export function isNamedAsRaw(path: string): boolean {
  return isNamedAs(FORMATS.raw, path);
}
