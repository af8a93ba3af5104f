import type { Notice } from '../../base/notices';
import { READABLE_FORMATS, type ImageInfo } from './image-info';
import { OUTPUT_FORMATS, outputFormatNamed, type OutputFormat } from './formats';
import { layeredFormatNamed } from './layered-formats';

interface SourceFormat {
  readonly format: OutputFormat;
  /** Present when it is not the source's own. */
  readonly notice?: Notice;
}

/** The format to write when none is asked for: the source's, or the nearest that can be written. */
export function formatForSource(
  source: Pick<ImageInfo, 'format' | 'hasAlpha' | 'depth'>,
): SourceFormat {
  const own = outputFormatNamed(source.format);
  if (own) return { format: own };
  const format = source.hasAlpha || source.depth > 8 ? OUTPUT_FORMATS.png : OUTPUT_FORMATS.jpeg;
  const { title } = READABLE_FORMATS[source.format];
  const unwritable = layeredFormatNamed(source.format)
    ? 'It has layers'
    : `${title} cannot be written`;
  const reason = source.format === 'lozenge' ? 'It is a project' : unwritable;
  return {
    format,
    notice: { code: 'format-changed', message: `${reason}, so the output is ${format.title}.` },
  };
}
