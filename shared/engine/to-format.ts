import code from '@shaders/passes/copy.wgsl?raw';
import { pass, type Picture } from './picture';
import type { SampleFormat } from '../pixels/pixels';

/** The one rounding, at the sink. */
export function toFormat(source: Picture, format: SampleFormat): Picture {
  if (source.format === format) return source;
  return pass({ kernel: { code }, inputs: { source }, result: format });
}
