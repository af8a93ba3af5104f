import { sizeOf, type Size } from '@shared/base/geometry/rect';
import { Notices, type Notice } from '@shared/base/notices';
import type { OutputFormat } from '@shared/files/formats/formats';
import type { MetadataPolicy, OutputOptions } from '@shared/files/output/options';
import { codecOf } from '../../formats/codecs';
import { writeToMemory, type Sink } from '../../formats/common/bytes/sink';
import type { OpenedImage } from '../../formats/common/codec/opened-image';
import { outputMetadata } from '../../formats/common/codec/output-metadata';
import { orientationOf, readExif } from '../../formats/common/metadata/exif';
import { copyFile } from './copy-file';

interface Wanted {
  readonly format: OutputFormat;
  readonly options: OutputOptions;
  readonly policy: MetadataPolicy;
  /** Without it, a lossless file is compressed again, which costs nothing but bytes. */
  readonly prefersOriginal?: boolean | undefined;
}

/** Changes the metadata of a lossy file without compressing it again. Undefined if that cannot be. */
export async function prepareRewrapped(
  original: OpenedImage,
  wanted: Wanted,
): Promise<{ size: Size; losses: Notice[]; write(sink: Sink): Promise<void> } | undefined> {
  const { info, metadata: own, space, format: samples } = original;
  const { format, options, policy } = wanted;
  const { rewrap } = codecOf(format);
  const upright = orientationOf(readExif(own.exif)?.root) === 1;
  const worthwhile = wanted.prefersOriginal ?? info.encoding?.lossless === false;
  if (!rewrap || !worthwhile || !upright || own.convertedFrom) return undefined;
  const [size, losses] = [sizeOf(original), new Notices()];
  const metadata = outputMetadata(
    { format, options, policy, ...size, space, samples, original },
    losses,
  );
  const bytes = await writeToMemory((sink) => copyFile(original, sink));
  const file = await writeToMemory((sink) => rewrap(bytes, original, metadata, sink));
  if (file.length > (options.maxBytes ?? Infinity)) return undefined;
  return { size, losses: [...losses], write: (sink) => sink.append(file) };
}
