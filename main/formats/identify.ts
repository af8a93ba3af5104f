import { extname } from 'node:path';
import {
  READABLE_EXTENSIONS,
  writableFormatNamed,
  type FormatName,
  type Format,
} from '@shared/files/formats/formats';
import { FORMATS } from '@shared/files/formats/table';
import type { ByteSource } from './common/bytes/byte-source';
import { codecOf } from './codecs';
import { signature } from './common/codec/signature';
import { hasRawExtension } from './raw/recognise';

export type Identity =
  | { readonly kind: 'image'; readonly format: FormatName }
  /** A picture that cannot be read, or a file named like one. `reason` follows "Cannot open X: ". */
  | { readonly kind: 'refused'; readonly reason: string }
  | { readonly kind: 'other' };

/** Pictures that cannot be read, and are worth naming. */
const UNSUPPORTED = Object.entries({
  'a JPEG 2000 picture': signature(/^(ff4fff51|0000000c6a502020)/),
  'a Netpbm picture': signature(/^50(3[1-7]|46|66)0a/),
  'a QOI picture': signature(/^716f6966/),
  'a DirectDraw texture': signature(/^444453207c000000/),
  'an OpenEXR picture': signature(/^762f3101/),
  'a GIMP document': signature(/^67696d7020786366/),
});

function formatOf(source: ByteSource, extension: string): Format | undefined {
  const named = writableFormatNamed(extension);
  if (named?.kind === 'project') return named;
  // Many RAW files are TIFFs too.
  return [FORMATS.raw, ...Object.values(FORMATS)].find(
    (format) => format.kind !== 'project' && codecOf(format).recognises(source, extension),
  );
}

/** The content decides. The name matters only for archives, camera RAW and what is no picture. */
export function identify(source: ByteSource, path: string): Identity {
  const extension = extname(path).slice(1).toLowerCase();
  const format = formatOf(source, extension);
  if (format) return { kind: 'image', format: format.name };
  const [title] = UNSUPPORTED.find(([, recognises]) => recognises(source)) ?? [];
  if (title) return { kind: 'refused', reason: `it is ${title}, which is not supported` };

  // LibRaw knows some files only by their length.
  if (hasRawExtension(extension) && source.size > 0) return { kind: 'image', format: 'raw' };
  if (!READABLE_EXTENSIONS.includes(extension)) return { kind: 'other' };
  const reason = `the file is damaged, or is not the ${extension.toUpperCase()} picture that its name suggests`;
  return { kind: 'refused', reason: source.size === 0 ? 'the file is empty' : reason };
}
