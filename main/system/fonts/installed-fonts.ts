import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { readVipsFailure } from '../vips-failure';
import { SRGB } from '@shared/pixels/color/color-space';
import { UserError } from '@shared/base/errors';
import { samplePixels, type PixelSource } from '@shared/pixels/pixel-source';
import type { Pixels } from '@shared/pixels/pixels';
import { onlyLettering, type Fonts, type Lettering } from '@shared/imaging/lettering/lettering';
import { loadSharp } from '../vips';
import { listFamilies } from './families';
import { markupFor, pangoAlignment } from './markup';

/** At this resolution a point is a pixel. */
const DOTS_PER_INCH = 72;
const MAX_PIXELS = 100e6;
const DRAWINGS_KEPT = 16;

async function rasterise(lettering: Lettering, color: string): Promise<Pixels> {
  const sharp = await loadSharp();
  const text = {
    text: markupFor(lettering, color),
    font: `sans-serif ${lettering.size.toFixed(2)}`,
    align: pangoAlignment(lettering),
    dpi: DOTS_PER_INCH,
    rgba: true,
  };
  try {
    const { data, info } = await sharp({ text, limitInputPixels: MAX_PIXELS })
      .raw()
      .toBuffer({ resolveWithObject: true });
    return { width: info.width, height: info.height, format: 'u8', data };
  } catch (error) {
    if (readVipsFailure(error).kind !== 'too-large') throw error;
    const nextStep = 'Make it smaller, or break it into more lines.';
    throw new UserError('too-large', 'The text is too large to draw.', { nextStep, cause: error });
  }
}

async function drawGlyphs(id: string, lettering: Lettering): Promise<PixelSource> {
  const black = await rasterise(lettering, 'black');
  const hasColors = black.data.some((value, index) => value > 0 && index % 4 !== 3);
  const white = hasColors ? await rasterise(lettering, 'white') : black;
  return {
    id,
    width: black.width,
    height: black.height,
    format: 'u8',
    space: SRGB,
    opaque: false,
    frames: hasColors ? 2 : 1,
    read: async ({ rect, frame, step }) => samplePixels(frame === 0 ? black : white, rect, step),
  };
}

const drawings = new LRUCache<string, Promise<PixelSource>, Lettering>({
  max: DRAWINGS_KEPT,
  memoMethod: (id, _stale, { context }) => drawGlyphs(id, context),
});
let families: Promise<string[]> | undefined;

/** Draws with Pango, for the editor and the command line alike. */
export const installedFonts: Fonts = {
  families: () => (families ??= listFamilies()),
  draw(lettering) {
    const hash = createHash('sha256').update(JSON.stringify(onlyLettering(lettering)));
    const id = `text-${hash.digest('hex')}`;
    return drawings.memo(id, { context: lettering });
  },
};
