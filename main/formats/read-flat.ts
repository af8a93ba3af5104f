import type { ReadOptions } from '@shared/files/formats/read-options';
import type { FormatName } from '@shared/files/formats/formats';
import type { FileEncoding } from '@shared/files/formats/image-info';
import { FORMATS } from '@shared/files/formats/table';
import { codecOf } from './codecs';
import type { ByteSource } from './common/bytes/byte-source';
import { DecodeError } from './common/bytes/decode-error';
import type { Header } from './common/codec/header';
import type { EmbeddedPreview, FlatCodec } from './common/declaration';
import type { Metadata } from './common/metadata/metadata';
import { identify } from './identify';

const NOT_FLAT = {
  layered:
    'it has layers, and a flat picture is needed here. Open it as .psd or .ora and export it first',
  project: 'it is a project, and a flat picture is needed here. Export it first',
};

function flatCodec(name: FormatName): FlatCodec {
  const format = FORMATS[name];
  if (format.kind !== 'flat') throw new DecodeError(NOT_FLAT[format.kind]);
  return codecOf(format);
}

async function readInner(source: ByteSource): Promise<Header> {
  const identity = identify(source, '');
  if (identity.kind !== 'image')
    throw new DecodeError(identity.kind === 'refused' ? identity.reason : 'its format is unknown');
  if (FORMATS[identity.format].fromSensor) throw new DecodeError('it is a camera RAW file');
  return readFlat(source, identity.format);
}

export async function readFlat(
  source: ByteSource,
  format: FormatName,
  options: ReadOptions = {},
): Promise<Header> {
  return flatCodec(format).read(source, options, readInner);
}

/** For a file whose header has been checked. */
export async function encodingOf(source: ByteSource, format: FormatName): Promise<FileEncoding> {
  return (await flatCodec(format).encoding?.(source)) ?? {};
}

export async function previewIn(
  source: ByteSource,
  format: FormatName,
): Promise<EmbeddedPreview | undefined> {
  return FORMATS[format].kind === 'flat' ? flatCodec(format).preview?.(source) : undefined;
}

export function glanceAt(source: ByteSource, format: FormatName): Promise<Metadata> | undefined {
  return flatCodec(format).glance?.(source);
}
