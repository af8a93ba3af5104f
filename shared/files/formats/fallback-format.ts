import type { Notice } from '../../base/notices';
import { outputFormatNamed, type OutputFormat } from './formats';
import { FORMATS } from './table';
import type { ImageInfo } from './image-info';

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
  const { title, kind, fromSensor } = FORMATS[source.format];
  // A RAW file stays as the master, so what is made from it is for looking at.
  const format = source.hasAlpha || (source.depth > 8 && !fromSensor) ? FORMATS.png : FORMATS.jpeg;
  const reason = {
    flat: `${title} cannot be written`,
    layered: 'It has layers',
    project: 'It is a project',
  }[kind];
  return {
    format,
    notice: { code: 'format-changed', message: `${reason}, so the output is ${format.title}.` },
  };
}
