import type { ReadOptions } from '@shared/files/formats/read-options';
import type { Notices } from '@shared/base/notices';
import type { Rect } from '@shared/base/geometry/rect';
import type { Document } from '@shared/document/document';
import type { FormatName, LayeredFormat, OutputFormatName } from '@shared/files/formats/formats';
import type { FileEncoding } from '@shared/files/formats/image-info';
import type { ByteSource } from './bytes/byte-source';
import type { Sink } from './bytes/sink';
import type { Binder } from './codec/book';
import type { Encoder, GpuEncoder } from './codec/encoder';
import type { GpuReading, Header, InnerReader } from './codec/header';
import type { Metadata } from './metadata/metadata';
import type { OpenedImage } from './codec/opened-image';
import type { OutputMetadata, WantedMetadata } from './codec/output-metadata';
import type { Findings, Importing } from './layers/importing';
import type { AdjustmentMaker } from './layers/adjusting';
import type { LocationRemover } from './metadata/file-cleaner';
import type { Restoring, Restorer, Writing } from './layers/writing';

interface Recognised {
  /** By the content, which no two formats may both accept. The extension is in lower case. */
  recognises(source: ByteSource, extension: string): boolean;
  /** For a file within another: the same pixels with no location. By default it is blanked in place. */
  withoutLocation?: LocationRemover;
}

/** The JPEG that a camera put in a RAW file. */
export interface EmbeddedPreview {
  readonly jpeg: Uint8Array;
  /** EXIF's number for how it lies. Whatever the JPEG itself says is to be ignored. */
  readonly orientation: number;
}

export interface FlatCodec extends Recognised {
  read(
    source: ByteSource,
    options: ReadOptions & GpuReading,
    readInner: InnerReader,
  ): Promise<Header>;
  /** For a file whose header has been read. */
  encoding?(source: ByteSource): Promise<FileEncoding>;
  /** For a format whose header takes the whole file to read: the metadata that takes less. */
  glance?(source: ByteSource): Promise<Metadata>;
  preview?(source: ByteSource): Promise<EmbeddedPreview | undefined>;
}

interface OutputCodec extends FlatCodec {
  readonly write: Encoder;
  /** Gives the same picture as `write`, without the pixels leaving the GPU. */
  readonly writerOnGpu?: GpuEncoder;
  /** For a format whose frames are pages. */
  readonly bind?: Binder;
  /** With `embedsJpeg`: whether this one can go in as it is. */
  canEmbed?(jpeg: Buffer): Promise<boolean>;
  /** With `keepsCompression`: the same compressed pixels, and the metadata that is wanted. */
  copy?(
    bytes: Buffer,
    original: OpenedImage,
    wanted: WantedMetadata,
    notices: Notices,
  ): Promise<Buffer>;
  /** For an upright file: its compressed pixels, with the metadata that a new file would get. */
  rewrap?(
    bytes: Buffer,
    original: OpenedImage,
    metadata: OutputMetadata,
    sink: Sink,
  ): Promise<void>;
}

interface LayeredCodec extends Recognised {
  read(path: string, importing: Importing): Promise<Findings>;
  write(path: string, writing: Writing): Promise<void>;
  readonly adjustment?: AdjustmentMaker;
  restorer?(document: Document, canvas: Rect, restoring: Restoring): Promise<Restorer | undefined>;
}

/**
 * What a format's `index.ts` exports as `codec`, which its entry in the table decides. Every one of
 * those files is loaded at the start, so each imports its reader and writer only when it is called.
 */
export type Codec<Name extends FormatName> = Name extends LayeredFormat['name']
  ? LayeredCodec
  : Name extends OutputFormatName
    ? OutputCodec
    : FlatCodec;
