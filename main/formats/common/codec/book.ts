import type { OutputOptions } from '@shared/files/output/options';
import type { Sink } from '../bytes/sink';
import type { EncoderInput } from './encoder';
import type { OutputMetadata } from './output-metadata';

/** A file that goes into another as it is. */
export interface EmbeddedFile {
  readonly bytes: Buffer;
  /** EXIF's number for how it lies. */
  readonly orientation: number;
  readonly metadata: OutputMetadata;
  readonly options: OutputOptions;
}

/** A file that takes its pages one after another, and keeps none of their pixels. */
export interface Book {
  add(pages: EncoderInput): Promise<void>;
  /** For a format that `embeds` another. */
  embed?(file: EmbeddedFile): Promise<void>;
}

/** Writes one file of all the pages that `fill` adds. */
export type Binder = (sink: Sink, fill: (book: Book) => Promise<void>) => Promise<void>;

/** Each page with its own metadata. They share the profile, and by default the resolution. */
export function pagesOf({ rasters, metadata }: EncoderInput): {
  raster: EncoderInput['raster'];
  frame: number;
  metadata: OutputMetadata;
}[] {
  const { icc, laterPages = [] } = metadata;
  return rasters
    .flatMap((raster) => Array.from({ length: raster.frames }, (_, frame) => ({ raster, frame })))
    .map((page, index) => {
      const own = index === 0 ? metadata : laterPages[index - 1];
      const resolution = own?.resolution ?? metadata.resolution;
      return { ...page, metadata: { ...own, icc, resolution } };
    });
}
