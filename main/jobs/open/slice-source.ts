import {
  samplePixels,
  type PixelSource,
  type SourceDescription,
} from '@shared/pixels/pixel-source';
import type { Pixels } from '@shared/pixels/pixels';

/** A source whose frames are loaded as they are asked for. It holds only the latest. */
export function sliceSource(
  description: SourceDescription,
  load: (index: number) => Promise<Pixels>,
): PixelSource {
  let held: { index: number; pixels: Promise<Pixels> } | undefined;
  return {
    ...description,
    async read({ rect, frame, step }) {
      if (held?.index !== frame) held = { index: frame, pixels: load(frame) };
      return samplePixels(await held.pixels, rect, step);
    },
  };
}
