import type { OutputFormat } from '@shared/files/formats/formats';
import { resolutionOf } from '@shared/files/output/resolution';
import type { OpenedImage } from '../../formats/common/codec/opened-image';
import type { OutputMetadata } from '../../formats/common/codec/output-metadata';
import type { EncodeRequest, Frame } from './request';

/** The file as one of its pages would describe it, for a page that is written by itself. */
export function atPage(original: OpenedImage | undefined, page: number): OpenedImage | undefined {
  const resolution = original?.metadata.laterPages?.[page - 1]?.resolution;
  return resolution ? { ...original, metadata: { ...original.metadata, resolution } } : original;
}

/** Pages may differ in resolution. In a document that is the size of the paper, and no metadata to strip. */
export function withOwnResolutions(
  metadata: OutputMetadata,
  frames: readonly Pick<Frame, 'axes' | 'width' | 'height'>[],
  { original, options }: EncodeRequest,
  format: OutputFormat,
): OutputMetadata {
  if (format.frames !== 'pages' || !(metadata.resolution ?? format.document)) return metadata;
  if (options.dpi !== undefined) return metadata;
  const [first, ...later] = frames.map((frame, page) =>
    resolutionOf(frame, atPage(original, page)?.metadata.resolution),
  );
  return {
    ...metadata,
    resolution: metadata.resolution ?? first,
    laterPages: later.map((resolution, page) => ({ ...metadata.laterPages?.[page], resolution })),
  };
}
