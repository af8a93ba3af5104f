import code from '@shaders/passes/clear-hidden.wgsl?raw';
import { mapInputs, pass, type Picture } from '../../engine/picture';
import { BITS_PER_SAMPLE, type SampleFormat } from '../../pixels/pixels';

/**
 * The picture as a flat file may hold it: no colour wherever its alpha, once rounded to `samples`,
 * is at most `cutoff`. The one exception is a source's colour under its own transparency, where
 * only passes that declare `onlyMoves` lie between. Opaque pictures come back as they are.
 */
export function clearHidden(
  picture: Picture,
  samples: SampleFormat = picture.depth,
  cutoff = 0,
): Picture {
  const bits = BITS_PER_SAMPLE[samples];
  const cleared = new Map<string, Picture>();

  const clear = (part: Picture): Picture => {
    if (part.opaque) return part;
    // Clearing before the move tells apart the pixels of a source from those of an edited picture.
    if (part.kind === 'pass' && part.onlyMoves) return mapInputs(part, clearOnce);
    const isSource = part.kind === 'source';
    if (isSource && cutoff === 0 && BITS_PER_SAMPLE[part.format] <= bits) return part;
    return pass({
      kernel: { code, params: { cutoff }, constants: { BITS: bits, IS_SOURCE: isSource } },
      inputs: { source: part },
      result: 'moved',
      trivial: true,
    });
  };
  const clearOnce = (part: Picture): Picture => {
    const key = part.key + (part.headroom?.key ?? '');
    const result = cleared.get(key) ?? clear(part);
    cleared.set(key, result);
    return result;
  };
  return clear(picture);
}
